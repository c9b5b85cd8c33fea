package io.tamis.spi.provider;

/**
 * Packed arrays: fields of 1 to 64 bits at any bit position of some {@link Words}, counted from the low end of the first
 * word. Writes are not atomic.
 *
 * <pre>{@code
 * BitFields.write(words, slot * 11, 11, fingerprint);
 * }</pre>
 *
 * <p>Each call touches the word of the field's first bit and that of its last, even if they are the same: whether a field
 * straddles two words is a branch that no processor can predict.
 */
public final class BitFields {
    private BitFields() {}

    /** Returns a word whose lowest {@code width} bits are set. */
    public static long mask(int width) {
        return -1L >>> -width;
    }

    /** Returns the field in the low {@code width} bits. The bits above it are arbitrary. */
    public static long window(Words words, long bit, int width) {
        long low = words.get((int) (bit >>> 6));
        long high = words.get((int) ((bit + width - 1) >>> 6));
        return (low >>> bit) | (high << 1 << ~bit);
    }

    /** Returns the field. */
    public static long read(Words words, long bit, int width) {
        return window(words, bit, width) & mask(width);
    }

    /** Inverts the bits of the field that are set in {@code difference}, which must fit the width. */
    public static void flip(Words words, long bit, int width, long difference) {
        int low = (int) (bit >>> 6);
        int high = (int) ((bit + width - 1) >>> 6);
        words.set(low, words.get(low) ^ (difference << bit));
        words.set(high, words.get(high) ^ (difference >>> 1 >>> ~bit));
    }

    /** Replaces the field by a value, which must fit the width. */
    public static void write(Words words, long bit, int width, long value) {
        flip(words, bit, width, read(words, bit, width) ^ value);
    }
}
