package io.tamis.cuckoo;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Scratch;
import java.util.Arrays;

/** Buckets of more than 64 bits, read in equal parts of as many slots as fit a word. */
final class WideBuckets extends BucketTable {
    private final int partBits;
    private final Lanes lanes;

    WideBuckets(PackedBits bits, Geometry geometry) {
        super(bits, geometry);
        int partSlots = geometry.partSlots();
        this.partBits = partSlots * entryBits;
        this.lanes = new Lanes(partSlots, entryBits, geometry.tailBits());
    }

    @Override
    long get(long bucket, int slot) {
        return bits.window((bucket * slots + slot) * entryBits, entryBits) & BitFields.mask(entryBits);
    }

    private void flip(long bucket, int slot, long difference) {
        bits.flip((bucket * slots + slot) * entryBits, entryBits, difference);
    }

    private long part(long bucket, int offset) {
        return bits.window(bucket * bucketBits + offset, partBits);
    }

    @Override
    long matches(long bucket, long entry) {
        // Most wide buckets have just two parts, and a loop costs more than they do.
        long matches = lanes.matches(part(bucket, 0), entry) | lanes.matches(part(bucket, partBits), entry);
        for (int offset = 2 * partBits; offset < bucketBits; offset += partBits) {
            matches |= lanes.matches(part(bucket, offset), entry);
        }
        return matches;
    }

    @Override
    int containsEach(Scratch located, int count, boolean[] answers, int from) {
        if (bits.paddedArray() == null) {
            touchEach(located, count); // an array's own loop is short enough for its misses to overlap
        }
        long[] matches = located.longs(BatchKernel.MATCHES);
        Arrays.fill(matches, 0, count, 0);
        matchEach(located, BatchKernel.BUCKETS, BatchKernel.ENTRIES, count);
        matchEach(located, BatchKernel.OTHER_BUCKETS, BatchKernel.OTHER_ENTRIES, count);
        int found = 0;
        for (int i = 0; i < count; i++) {
            int present = (int) ((matches[i] | -matches[i]) >>> 63);
            answers[from + i] = present != 0;
            found += present;
        }
        return found;
    }

    /** Loads one part of all buckets at a time, and tests them in a loop that the compiler can vectorize. */
    private void matchEach(Scratch located, int bucketArray, int entryArray, int count) {
        long[] entries = located.longs(entryArray);
        long[] parts = located.longs(BatchKernel.SPARE);
        long[] matches = located.longs(BatchKernel.MATCHES);
        for (int offset = 0; offset < bucketBits; offset += partBits) {
            windowEach(located.longs(bucketArray), count, offset, partBits, parts);
            lanes.matchEach(parts, entries, count, matches);
        }
    }

    @Override
    int size(long bucket) {
        int size =
                Long.bitCount(lanes.occupied(part(bucket, 0))) + Long.bitCount(lanes.occupied(part(bucket, partBits)));
        for (int offset = 2 * partBits; offset < bucketBits; offset += partBits) {
            size += Long.bitCount(lanes.occupied(part(bucket, offset)));
        }
        return size;
    }

    @Override
    void add(long bucket, long entry) {
        flip(bucket, size(bucket), entry);
    }

    @Override
    boolean remove(long bucket, long entry) {
        for (int slot = 0; slot < slots; slot++) {
            if (get(bucket, slot) == entry) {
                int last = size(bucket) - 1;
                long moved = get(bucket, last);
                flip(bucket, slot, entry ^ moved);
                flip(bucket, last, moved);
                return true;
            }
        }
        return false;
    }
}
