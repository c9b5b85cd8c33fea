package io.tamis.spi.internal.hash;

/** XXH3-64 of eight bytes, with no seed. It gives what hash4j does, in fewer instructions. */
public final class Xxh3 {
    /** Two words of XXH3's default secret, xored. */
    static final long FLIP = 0x1cad21f72c81017cL ^ 0xdb979083e96dd4deL;

    static final long PRIME = 0x9fb21c651e98df25L;

    private Xxh3() {}

    public static long hash(long key) {
        long word = Long.rotateLeft(key, 32) ^ FLIP;
        return secondRound(firstRound(word ^ (Long.rotateLeft(word, 49) ^ Long.rotateLeft(word, 24))));
    }

    /** Replaces keys by their hashes, in loops that are small enough for the compiler to vectorize. */
    static void hashInPlace(long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = word << 32 ^ word >>> 32 ^ FLIP;
        }
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = word ^ word << 49 ^ word >>> 15 ^ word << 24 ^ word >>> 40;
        }
        for (int i = from; i < to; i++) {
            words[i] = firstRound(words[i]);
        }
        for (int i = from; i < to; i++) {
            words[i] = secondRound(words[i]);
        }
    }

    private static long firstRound(long word) {
        long product = word * PRIME;
        return product ^ ((product >>> 35) + Long.BYTES);
    }

    private static long secondRound(long word) {
        long product = word * PRIME;
        return product ^ product >>> 28;
    }
}
