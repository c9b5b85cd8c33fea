package io.tamis.spi.provider;

/**
 * Values of 1 to 64 bits, packed without gaps from the low end of the first word. One spare word at the end lets a read
 * take two words without a branch. Not synchronized.
 */
public final class PackedArray {
    private final Words words;
    private final int width;
    private final long mask;

    /** Views words, {@link #wordsFor} in number, as values of this many bits. */
    public PackedArray(Words words, int width) {
        if (width < 1 || width > Long.SIZE) {
            throw new IllegalArgumentException("a packed value has 1 to 64 bits, not " + width);
        }
        this.words = words;
        this.width = width;
        this.mask = -1L >>> -width;
    }

    /** Returns the number of words for this many values, the spare one included. */
    public static long wordsFor(long count, int width) {
        return Words.lengthFor(count * width) + 1;
    }

    /** Returns the storage. */
    public Words words() {
        return words;
    }

    /** Reads a value. */
    public long get(long index) {
        long bit = index * width;
        int word = (int) (bit >>> 6);
        return (words.get(word) >>> bit | words.get(word + 1) << 1 << ~bit) & mask;
    }

    /** Writes the low bits of a value. */
    public void set(long index, long value) {
        long bit = index * width;
        int word = (int) (bit >>> 6);
        long change = (get(index) ^ value) & mask;
        words.set(word, words.get(word) ^ change << bit);
        words.set(word + 1, words.get(word + 1) ^ change >>> 1 >>> ~bit);
    }
}
