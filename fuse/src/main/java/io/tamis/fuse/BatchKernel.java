package io.tamis.fuse;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import java.lang.invoke.MethodHandles;

/** Looks up batches. This is the scalar kernel; its vector subclass gives the same answers. */
class BatchKernel {
    static final BatchKernel INSTANCE = Kernels.load(MethodHandles.lookup(), "VectorBatchKernel", new BatchKernel());

    /** {@link Slots#difference} for a batch, in stages that are small enough for the compiler to vectorize. */
    int testEach(Slots slots, long[] hashes, int from, int to, long seed, boolean[] answers) {
        int size = to - from;
        try (Scratch scratch = Scratch.open()) {
            long[] keys = scratch.longs(0);
            long[] firsts = scratch.longs(1);
            long[] seconds = scratch.longs(2);
            long[] thirds = scratch.longs(3);
            System.arraycopy(hashes, from, keys, 0, size);
            mixEach(keys, size, seed);
            locateEach(slots, keys, size, firsts, seconds, thirds);
            if (!Kernels.staysInCache(slots.words)) {
                // Without a store, the compiler drops the loads.
                scratch.longs(4)[0] =
                        touch(slots, firsts, size) | touch(slots, seconds, size) | touch(slots, thirds, size);
            }
            return compareEach(slots, keys, size, firsts, seconds, thirds, answers, from);
        }
    }

    private static void mixEach(long[] keys, int size, long seed) {
        for (int i = 0; i < size; i++) {
            keys[i] = HashLog.mix(keys[i], seed);
        }
    }

    /** Finds the bits at which each key's slots start, and replaces its mixed hash with its fingerprint. */
    private static void locateEach(Slots slots, long[] keys, int size, long[] firsts, long[] seconds, long[] thirds) {
        long count = slots.count;
        int lengthBits = slots.lengthBits;
        long length = 1L << lengthBits;
        int width = slots.width;
        for (int i = 0; i < size; i++) {
            firsts[i] = Segments.first(keys[i], count, lengthBits);
        }
        for (int i = 0; i < size; i++) {
            seconds[i] = Segments.second(keys[i], firsts[i], length) * width;
        }
        for (int i = 0; i < size; i++) {
            thirds[i] = Segments.third(keys[i], firsts[i], length) * width;
        }
        for (int i = 0; i < size; i++) {
            firsts[i] *= width;
            keys[i] = Slots.fingerprint(keys[i], width);
        }
    }

    /** Brings slots into the cache, in a loop so short that its misses overlap. */
    private static long touch(Slots slots, long[] bits, int size) {
        long loaded = 0;
        for (int i = 0; i < size; i++) {
            loaded |= slots.words.get((int) (bits[i] >>> 6));
        }
        return loaded;
    }

    private static int compareEach(
            Slots slots,
            long[] fingerprints,
            int size,
            long[] firsts,
            long[] seconds,
            long[] thirds,
            boolean[] answers,
            int offset) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            long difference = (fingerprints[i] ^ slots.from(firsts[i]) ^ slots.from(seconds[i]) ^ slots.from(thirds[i]))
                    & slots.mask;
            int hit = (int) ((difference - 1) >>> 63);
            answers[offset + i] = hit != 0;
            found += hit;
        }
        return found;
    }
}
