package io.tamis.cuckoo;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import java.lang.invoke.MethodHandles;

/**
 * The arithmetic of a batch, kept apart from its loads so that those can overlap. This is the scalar kernel; its vector
 * twin extends it and gives the same bits. The steps hand their results on in the scratch arrays numbered here.
 */
class BatchKernel {
    static final int BUCKETS = 0;
    static final int ENTRIES = 1;
    static final int OTHER_BUCKETS = 2;
    static final int OTHER_ENTRIES = 3;
    static final int SPARE = 4;
    static final int MATCHES = 5;

    static final BatchKernel ACTIVE = Kernels.load(MethodHandles.lookup(), "VectorBatchKernel", new BatchKernel());

    /** Computes both buckets of each hash, and its entry in each. */
    void locate(Addressing addressing, long[] hashes, int from, int count, Scratch scratch) {
        locate(addressing, hashes, from, 0, count, scratch);
    }

    static void locate(Addressing addressing, long[] hashes, int from, int start, int end, Scratch scratch) {
        long[] buckets = scratch.longs(BUCKETS);
        long[] entries = scratch.longs(ENTRIES);
        long[] otherBuckets = scratch.longs(OTHER_BUCKETS);
        long[] otherEntries = scratch.longs(OTHER_ENTRIES);
        for (int i = start; i < end; i++) {
            long hash = hashes[from + i];
            long position = addressing.position(hash);
            long core = addressing.core(hash);
            long alternate = addressing.alternate(position, core);
            buckets[i] = addressing.bucket(position);
            entries[i] = addressing.entry(position, core);
            otherBuckets[i] = addressing.bucket(alternate);
            otherEntries[i] = addressing.entry(alternate, core);
        }
    }

    /**
     * Replaces each loaded first bucket by all ones if it holds the entry, and else by zero. A key that is found needs
     * no second cache miss, so its other bucket becomes bucket 0.
     */
    void matchFirst(Lanes lanes, Scratch scratch, int count) {
        matchFirst(lanes, scratch, 0, count);
    }

    static void matchFirst(Lanes lanes, Scratch scratch, int start, int end) {
        long[] loaded = scratch.longs(BUCKETS);
        long[] entries = scratch.longs(ENTRIES);
        long[] otherBuckets = scratch.longs(OTHER_BUCKETS);
        for (int i = start; i < end; i++) {
            long matches = lanes.matches(loaded[i], entries[i]);
            long found = (matches | -matches) >> 63;
            loaded[i] = found;
            otherBuckets[i] &= ~found;
        }
    }

    /** Tests the loaded other buckets, stores the answers and returns how many are true. */
    int matchSecond(Lanes lanes, Scratch scratch, int count, boolean[] answers, int from) {
        return matchSecond(lanes, scratch, 0, count, answers, from);
    }

    static int matchSecond(Lanes lanes, Scratch scratch, int start, int end, boolean[] answers, int from) {
        long[] foundFirst = scratch.longs(BUCKETS);
        long[] loaded = scratch.longs(OTHER_BUCKETS);
        long[] entries = scratch.longs(OTHER_ENTRIES);
        int found = 0;
        for (int i = start; i < end; i++) {
            long matches = foundFirst[i] | lanes.matches(loaded[i], entries[i]);
            int present = (int) ((matches | -matches) >>> 63);
            answers[from + i] = present != 0;
            found += present;
        }
        return found;
    }
}
