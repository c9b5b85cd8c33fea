package io.tamis.spi.internal.hash;

/** XXH3-64 of eight bytes, with no seed. It gives what hash4j does, in fewer instructions. */
public final class Xxh3 {
    /** Two words of XXH3's default secret, xored. */
    static final long FLIP = 0x1cad21f72c81017cL ^ 0xdb979083e96dd4deL;

    static final long PRIME = 0x9fb21c651e98df25L;

    private static final long ROTATED_FLIP = FLIP ^ Long.rotateLeft(FLIP, 49) ^ Long.rotateLeft(FLIP, 24);

    private Xxh3() {}

    /** XXH3 rotates the key, xors the flip and then xors two rotations in. All that is linear, so the flip can come last. */
    public static long hash(long key) {
        long rotations = Long.rotateLeft(key, 32) ^ Long.rotateLeft(key, 32 + 49 - 64) ^ Long.rotateLeft(key, 32 + 24);
        return secondRound(firstRound(rotations ^ ROTATED_FLIP));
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
