package io.tamis.fuse;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Scratch;

/** {@link Slots#difference} for a batch, in stages that are small enough for the compiler to vectorize. */
final class BatchLookup {
    private BatchLookup() {}

    static int containsEach(Slots slots, long[] hashes, int from, int to, boolean[] answers) {
        int size = to - from;
        try (Scratch scratch = Scratch.open()) {
            long[] keys = scratch.longs(0);
            long[] firsts = scratch.longs(1);
            long[] seconds = scratch.longs(2);
            long[] thirds = scratch.longs(3);
            System.arraycopy(hashes, from, keys, 0, size);
            slots.mix.applyEach(keys, size);
            locateEach(slots, keys, size, firsts, seconds, thirds);
            slots.mix.fingerprintEach(keys, size, slots.width);
            if (slots.bits.paddedArray() == null && !Kernels.staysInCache(slots.bits.words())) {
                // Without a store, the compiler drops the loads.
                scratch.longs(4)[0] =
                        touch(slots, firsts, size) | touch(slots, seconds, size) | touch(slots, thirds, size);
            }
            xorEach(slots, keys, size, firsts, seconds, thirds);
            return answerEach(keys, size, slots.mask, answers, from);
        }
    }

    private static void locateEach(Slots slots, long[] mixed, int size, long[] firsts, long[] seconds, long[] thirds) {
        long count = slots.count;
        int lengthBits = slots.lengthBits;
        long length = 1L << lengthBits;
        for (int i = 0; i < size; i++) {
            firsts[i] = Segments.first(mixed[i], count, lengthBits);
        }
        for (int i = 0; i < size; i++) {
            seconds[i] = Segments.second(mixed[i], firsts[i], length);
        }
        for (int i = 0; i < size; i++) {
            thirds[i] = Segments.third(mixed[i], firsts[i], length);
        }
    }

    /** Brings slots into the cache, in a loop so short that its misses overlap. */
    private static long touch(Slots slots, long[] indexes, int size) {
        long loaded = 0;
        for (int i = 0; i < size; i++) {
            loaded |= slots.bits.byteAt((indexes[i] * slots.width) >>> 3);
        }
        return loaded;
    }

    /** Xors each key's three slots into its fingerprint. */
    private static void xorEach(Slots slots, long[] keys, int size, long[] firsts, long[] seconds, long[] thirds) {
        byte[] bytes = slots.bits.paddedArray();
        long width = slots.width;
        if (bytes == null) {
            for (int i = 0; i < size; i++) {
                keys[i] ^= slots.xor(firsts[i], seconds[i], thirds[i]);
            }
        } else if (width == Byte.SIZE) {
            for (int i = 0; i < size; i++) {
                keys[i] ^= bytes[(int) firsts[i]] ^ bytes[(int) seconds[i]] ^ bytes[(int) thirds[i]];
            }
        } else {
            for (int i = 0; i < size; i++) {
                keys[i] ^= PackedBits.window(bytes, firsts[i] * width)
                        ^ PackedBits.window(bytes, seconds[i] * width)
                        ^ PackedBits.window(bytes, thirds[i] * width);
            }
        }
    }

    private static int answerEach(long[] differences, int size, long mask, boolean[] answers, int from) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            int hit = (int) (((differences[i] & mask) - 1) >>> 63);
            answers[from + i] = hit != 0;
            found += hit;
        }
        return found;
    }
}
