package io.tamis.cuckoo;

import io.tamis.spi.provider.Words;

/**
 * Fields of 1 to 64 bits at any bit position. Each call touches the word of the field's first bit and that of its
 * last, even if they are the same: whether a field straddles two words is a branch no processor can predict.
 */
final class BitFields {
    private BitFields() {}

    /** A word whose lowest {@code width} bits are set, for a width of 1 to 64. */
    static long mask(int width) {
        return -1L >>> -width;
    }

    /** The field in the low {@code width} bits. The bits above it are arbitrary. */
    static long window(Words words, long bit, int width) {
        long low = words.get((int) (bit >>> 6));
        long high = words.get((int) ((bit + width - 1) >>> 6));
        return (low >>> bit) | (high << 1 << ~bit);
    }

    static long read(Words words, long bit, int width) {
        return window(words, bit, width) & mask(width);
    }

    /** Inverts the bits of the field that are set in {@code difference}, which must fit the width. */
    static void flip(Words words, long bit, int width, long difference) {
        int low = (int) (bit >>> 6);
        int high = (int) ((bit + width - 1) >>> 6);
        words.set(low, words.get(low) ^ (difference << bit));
        words.set(high, words.get(high) ^ (difference >>> 1 >>> ~bit));
    }

    static void write(Words words, long bit, int width, long value) {
        flip(words, bit, width, read(words, bit, width) ^ value);
    }
}
