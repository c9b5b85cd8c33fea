package io.tamis.cuckoo;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;

/**
 * Buckets of a few entries each, packed end to end. A bucket is a multiset: its order may change with any write.
 *
 * <p>Invariants: zeroed words are empty buckets; an entry's core is not zero; entries take the first slots of their
 * bucket. Lookups stay in bounds and end whatever the words hold, since they may race with a writer.
 */
abstract sealed class BucketTable permits WordBuckets, WideBuckets, SortedBuckets {
    /** What {@link #countEntries} returns for words that break an invariant. */
    static final long DAMAGED = -1;

    final PackedBits bits;
    final long buckets;
    final int slots;
    final int entryBits;
    final int bucketBits;
    private final int tailBits;

    BucketTable(PackedBits bits, Geometry geometry) {
        this.bits = bits;
        this.buckets = geometry.buckets();
        this.slots = geometry.bucketSlots();
        this.entryBits = geometry.fingerprintBits();
        this.bucketBits = geometry.bucketBits();
        this.tailBits = geometry.tailBits();
    }

    static BucketTable empty(Geometry geometry) {
        long words = geometry.bucketWords();
        return of(geometry.suitsBytes() ? PackedBits.allocate(words) : PackedBits.of(Words.allocate(words)), geometry);
    }

    static BucketTable of(PackedBits bits, Geometry geometry) {
        if (geometry.semiSorted()) {
            return new SortedBuckets(bits, geometry);
        }
        return geometry.bucketBits() <= Long.SIZE ? new WordBuckets(bits, geometry) : new WideBuckets(bits, geometry);
    }

    /** The entry in a slot, or zero if it is empty. */
    abstract long get(long bucket, int slot);

    /** Not zero if the bucket holds the entry. Not a boolean, so that two answers combine without a branch. */
    abstract long matches(long bucket, long entry);

    /** How many entries the bucket holds. */
    abstract int size(long bucket);

    /** Adds an entry to a bucket that is not full. */
    abstract void add(long bucket, long entry);

    /** Adds an entry to a bucket whose size is known. Plain buckets take it in the next slot. */
    void append(long bucket, int size, long entry) {
        bits.flip((bucket * slots + size) * entryBits, entryBits, entry);
    }

    /** Removes one copy of the entry, if there is one. */
    abstract boolean remove(long bucket, long entry);

    /** Checks the invariants of every bucket, and returns the number of entries or {@link #DAMAGED}. */
    long countEntries() {
        return SlotCensus.count(bits.words(), slots, entryBits, tailBits);
    }

    /** Adds to the emptier of two buckets, which spares evictions later. False if both are full. */
    boolean addToEither(long bucket, long entry, long otherBucket, long otherEntry) {
        int size = size(bucket);
        if (size(otherBucket) < size) {
            add(otherBucket, otherEntry);
            return true;
        }
        if (size < slots) {
            add(bucket, entry);
            return true;
        }
        return false;
    }

    boolean isFull(long bucket) {
        return get(bucket, slots - 1) != 0;
    }

    /** Answers for a batch that {@link BatchKernel#locate} left in the scratch, and returns how many were found. */
    int containsEach(Scratch located, int count, boolean[] answers, int from) {
        touchEach(located, count);
        long[] first = located.longs(BatchKernel.BUCKETS);
        long[] entries = located.longs(BatchKernel.ENTRIES);
        long[] second = located.longs(BatchKernel.OTHER_BUCKETS);
        long[] otherEntries = located.longs(BatchKernel.OTHER_ENTRIES);
        int found = 0;
        for (int i = 0; i < count; i++) {
            long matches = matches(first[i], entries[i]) | matches(second[i], otherEntries[i]);
            int present = (int) ((matches | -matches) >>> 63);
            answers[from + i] = present != 0;
            found += present;
        }
        return found;
    }

    /** Reads the field at this offset in each bucket, as {@link PackedBits#window(long, int)} does. */
    final void windowEach(long[] numbers, int count, int offset, int width, long[] into) {
        byte[] bytes = bits.paddedArray();
        if (bytes == null) {
            for (int i = 0; i < count; i++) {
                into[i] = bits.window(numbers[i] * bucketBits + offset, width);
            }
        } else if ((bucketBits | offset) % Byte.SIZE == 0) {
            for (int i = 0; i < count; i++) {
                into[i] = PackedBits.longAt(bytes, (int) numbers[i] * (bucketBits >>> 3) + (offset >>> 3));
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = PackedBits.window(bytes, numbers[i] * bucketBits + offset);
            }
        }
    }

    /** Brings the buckets of a located batch into the cache, many misses at a time. */
    final void touchEach(Scratch located, int count) {
        if (Kernels.staysInCache(bits.words())) {
            return;
        }
        long[] first = located.longs(BatchKernel.BUCKETS);
        long[] second = located.longs(BatchKernel.OTHER_BUCKETS);
        long[] sink = located.longs(BatchKernel.SPARE); // without a store, the compiler drops the loads
        for (int i = 0; i < count; i++) {
            sink[i] = touch(first[i]) + touch(second[i]);
        }
    }

    private long touch(long bucket) {
        long bit = bucket * bucketBits;
        return bits.byteAt(bit >>> 3) + bits.byteAt((bit + bucketBits - 1) >>> 3);
    }
}
