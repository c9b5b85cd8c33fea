package io.tamis.cuckoo;

import io.tamis.spi.provider.BitFields;

/** Tests several fields of one word at once (SWAR). Lane 0 is the lowest; bits above the last lane are ignored. */
final class Lanes {
    /** The lowest bit of each lane. */
    final long lowest;

    /** The top bit of each lane. */
    final long highest;

    private final long cores;
    private final long[] from;

    /** Describes {@code count} lanes of {@code width} bits, whose low {@code tailBits} are not part of the core. */
    Lanes(int count, int width, int tailBits) {
        long ones = 0;
        from = new long[count + 1];
        for (int lane = count - 1; lane >= 0; lane--) {
            ones |= 1L << (lane * width);
            from[lane] = from[lane + 1] | (BitFields.mask(width) << (lane * width));
        }
        lowest = ones;
        highest = ones << (width - 1);
        cores = highest - (ones << tailBits);
    }

    /** Not zero if some lane equals {@code value}. The lowest set bit is the top bit of the first such lane. */
    long matches(long word, long value) {
        long difference = word ^ (value * lowest);
        return (difference - lowest) & ~difference & highest;
    }

    /** Sets in each of {@code matches} the bits that {@link #matches} returns for its word and value. */
    void matchEach(long[] words, long[] values, int count, long[] matches) {
        for (int i = 0; i < count; i++) {
            matches[i] |= matches(words[i], values[i]);
        }
    }

    /** The top bit of each lane whose core is not zero. */
    long occupied(long word) {
        return (((word & cores) + cores) | word) & highest;
    }

    /** The top bit of each of the first {@code count} lanes. */
    long first(int count) {
        return highest & ~from[count];
    }

    /** What the word holds beyond its first {@code count} lanes. */
    long beyond(long word, int count) {
        return word & from[count];
    }
}
