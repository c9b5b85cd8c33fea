package io.tamis.fuse;

import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;

/** The slots of a table, packed without gaps from the low end of the first word, and a key's test against them. */
final class Slots {
    /** 2^64 over the golden ratio. The top bits of the product depend on all 64, so they don't follow from the slots. */
    private static final long FINGERPRINT_FACTOR = 0x9e3779b97f4a7c15L;

    private final Words words;
    private final long count;
    private final int lengthBits;
    private final int width;
    private final long mask;

    Slots(Words words, Segments segments, int width) {
        this.words = words;
        this.count = segments.count();
        this.lengthBits = segments.lengthBits();
        this.width = width;
        this.mask = -1L >>> -width;
    }

    static long wordsFor(long slots, int width) {
        return Words.lengthFor(slots * width);
    }

    /** One to one for each seed, so that different hashes stay different and another seed gives them other slots. */
    static long mix(long hash, long seed) {
        return Mixing.remix(hash + seed);
    }

    private static long fingerprint(long mixed, int width) {
        return (mixed * FINGERPRINT_FACTOR) >>> -width;
    }

    /** The xor of a key's fingerprint and its three slots: zero for every key of the set. */
    long difference(long mixed) {
        long length = 1L << lengthBits;
        long first = Segments.first(mixed, count, lengthBits);
        long slots = from(first * width)
                ^ from(Segments.second(mixed, first, length) * width)
                ^ from(Segments.third(mixed, first, length) * width);
        return (fingerprint(mixed, width) ^ slots) & mask;
    }

    /**
     * The slot that starts at this bit, with junk above it. The second read is of the word in which the slot ends, mostly
     * the same one: that spares a branch, and touches another cache line only if the slot does.
     */
    private long from(long bit) {
        return words.get((int) (bit >>> 6)) >>> bit | words.get((int) ((bit + width - 1) >>> 6)) << 1 << ~bit;
    }

    /** Writes a value of the slots' width to a slot that is zero. */
    void put(long slot, long value) {
        long[] array = words.array();
        long bit = slot * width;
        array[(int) (bit >>> 6)] |= value << bit;
        array[(int) ((bit + width - 1) >>> 6)] |= value >>> 1 >>> ~bit;
    }

    /**
     * {@link #difference} for a batch, in stages. Each of the first loops is small enough for the compiler to vectorize,
     * and the last does little but load, so that the cache misses of many keys overlap.
     */
    int testEach(long[] hashes, int from, int to, long seed, boolean[] answers) {
        int size = to - from;
        try (Scratch scratch = Scratch.open()) {
            long[] keys = scratch.longs(0);
            long[] firsts = scratch.longs(1);
            long[] seconds = scratch.longs(2);
            long[] thirds = scratch.longs(3);
            System.arraycopy(hashes, from, keys, 0, size);
            mixEach(keys, size, seed);
            locateEach(keys, size, firsts, seconds, thirds);
            return compareEach(keys, size, firsts, seconds, thirds, answers, from);
        }
    }

    private static void mixEach(long[] keys, int size, long seed) {
        for (int i = 0; i < size; i++) {
            keys[i] = mix(keys[i], seed);
        }
    }

    /** Finds the bits at which each key's slots start, and replaces its mixed hash with its fingerprint. */
    private void locateEach(long[] keys, int size, long[] firsts, long[] seconds, long[] thirds) {
        long count = this.count;
        int lengthBits = this.lengthBits;
        long length = 1L << lengthBits;
        int width = this.width;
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
            keys[i] = fingerprint(keys[i], width);
        }
    }

    private int compareEach(
            long[] fingerprints,
            int size,
            long[] firsts,
            long[] seconds,
            long[] thirds,
            boolean[] answers,
            int offset) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            long difference = (fingerprints[i] ^ from(firsts[i]) ^ from(seconds[i]) ^ from(thirds[i])) & mask;
            int hit = (int) ((difference - 1) >>> 63);
            answers[offset + i] = hit != 0;
            found += hit;
        }
        return found;
    }
}
