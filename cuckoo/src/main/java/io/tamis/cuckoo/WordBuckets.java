package io.tamis.cuckoo;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Scratch;

/**
 * Buckets of at most 64 bits, each handled as one number. An add shifts the new entry in from below, so of two buckets
 * the smaller number is never the fuller one.
 */
final class WordBuckets extends BucketTable {
    private final Lanes lanes;
    private final long bucketMask;

    WordBuckets(PackedBits bits, Geometry geometry) {
        super(bits, geometry);
        this.lanes = new Lanes(slots, entryBits, geometry.tailBits());
        this.bucketMask = BitFields.mask(bucketBits);
    }

    /** The bucket in the low bits of a word, with arbitrary bits above. */
    private long load(long bucket) {
        return bits.window(bucket * bucketBits, bucketBits);
    }

    @Override
    int containsEach(Scratch located, int count, boolean[] answers, int from) {
        loadEach(located, BatchKernel.BUCKETS, count);
        BatchKernel.ACTIVE.matchFirst(lanes, located, count);
        loadEach(located, BatchKernel.OTHER_BUCKETS, count);
        return BatchKernel.ACTIVE.matchSecond(lanes, located, count, answers, from);
    }

    /** Replaces the bucket numbers in one of the arrays by what {@link #load} returns. */
    private void loadEach(Scratch located, int array, int count) {
        long[] buckets = located.longs(array);
        if (bits.paddedArray() == null && !Kernels.staysInCache(bits.words())) {
            // Only an array's loop is short enough for its misses to overlap. Without a store, the loads are dropped.
            long[] sink = located.longs(BatchKernel.SPARE);
            for (int i = 0; i < count; i++) {
                sink[i] = bits.byteAt((buckets[i] * bucketBits) >>> 3);
            }
        }
        windowEach(buckets, count, 0, bucketBits, buckets);
    }

    @Override
    long get(long bucket, int slot) {
        return (load(bucket) >>> (slot * entryBits)) & BitFields.mask(entryBits);
    }

    @Override
    long matches(long bucket, long entry) {
        return lanes.matches(load(bucket), entry);
    }

    @Override
    int size(long bucket) {
        return Long.bitCount(lanes.occupied(load(bucket)));
    }

    @Override
    void add(long bucket, long entry) {
        long content = load(bucket) & bucketMask;
        replace(bucket, content, (content << entryBits) | entry);
    }

    @Override
    boolean addToEither(long bucket, long entry, long otherBucket, long otherEntry) {
        long content = load(bucket) & bucketMask;
        long otherContent = load(otherBucket) & bucketMask;
        // All ones if the other bucket is the emptier. The choice is a coin toss, so it must not be a branch.
        long other = ((otherContent >>> 1) - (content >>> 1)) >> 63;
        content ^= (content ^ otherContent) & other;
        if (content >>> (bucketBits - entryBits) != 0) {
            return false;
        }
        bucket ^= (bucket ^ otherBucket) & other;
        entry ^= (entry ^ otherEntry) & other;
        replace(bucket, content, (content << entryBits) | entry);
        return true;
    }

    @Override
    boolean remove(long bucket, long entry) {
        return remove(bucket, load(bucket) & bucketMask, entry);
    }

    /** Removes one copy of a key, from its first bucket if that has one. */
    boolean removeFromEither(long bucket, long entry, long otherBucket, long otherEntry) {
        long content = load(bucket);
        long otherContent = load(otherBucket);
        long matches = lanes.matches(content, entry);
        // All ones unless the first bucket has the entry. That is a coin toss, so it must not be a branch.
        long other = ~(matches | -matches) >> 63;
        return remove(
                bucket ^ ((bucket ^ otherBucket) & other),
                (content ^ ((content ^ otherContent) & other)) & bucketMask,
                entry ^ ((entry ^ otherEntry) & other));
    }

    private boolean remove(long bucket, long content, long entry) {
        long matches = lanes.matches(content, entry);
        if (matches == 0) {
            return false;
        }
        long below = (Long.lowestOneBit(matches) >>> (entryBits - 1)) - 1;
        replace(bucket, content, (content & below) | ((content >>> entryBits) & ~below));
        return true;
    }

    /** Fills empty buckets of twice the number: the top bit of an entry's tail leaves it, and picks one of two. */
    void splitInto(BucketTable larger, int tailBits) {
        long entryMask = BitFields.mask(entryBits);
        long sideBit = 1L << (tailBits - 1);
        long newWidth = 1L << larger.entryBits;
        for (long bucket = 0; bucket < buckets; bucket++) {
            long low = 0;
            long high = 0;
            for (long rest = load(bucket) & bucketMask; rest != 0; rest >>>= entryBits) {
                long entry = rest & entryMask;
                long shorter = (entry >>> 1 & -sideBit) | (entry & (sideBit - 1));
                // All ones for the second bucket. The side is a coin toss, so it must not be a branch.
                long second = -(entry & sideBit) >> 63;
                low ^= (low ^ (low * newWidth | shorter)) & ~second;
                high ^= (high ^ (high * newWidth | shorter)) & second;
            }
            larger.bits.flip(2 * bucket * larger.bucketBits, larger.bucketBits, low);
            larger.bits.flip((2 * bucket + 1) * larger.bucketBits, larger.bucketBits, high);
        }
    }

    private void replace(long bucket, long before, long after) {
        bits.flip(bucket * bucketBits, bucketBits, before ^ after);
    }
}
