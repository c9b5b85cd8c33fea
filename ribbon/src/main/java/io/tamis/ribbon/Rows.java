package io.tamis.ribbon;

import io.tamis.spi.provider.Words;

/**
 * The solved rows of all layers, and a key's test against them. A key's rows lie in a <i>low</i> block and in the <i>high</i>
 * one after it, so each bit of their xor is the parity of two masked words.
 */
final class Rows {
    /** So many bits are summed without a loop, whose upkeep is dear. They are all that the usual 1% needs. */
    private static final int UNROLLED = 7;

    final Words words;
    final int width;
    private final int blocks;
    private final int narrowBlocks;

    /** Negative if the rows are so narrow that most of the unrolled bits would be wasted. */
    private final int lastUnrolledStart;

    Rows(Words words, RibbonShape shape) {
        this.words = words;
        this.width = shape.width();
        this.blocks = shape.blocks();
        this.narrowBlocks = shape.narrowBlocks();
        this.lastUnrolledStart = width >= UNROLLED - 2 ? lastStartWithRoomFor(1) : -1;
    }

    /** Returns the last start whose high block has this many blocks after it. It is negative if there is none. */
    int lastStartWithRoomFor(int moreBlocks) {
        return (blocks - 1 - moreBlocks) * RibbonShape.BLOCK_ROWS - 1;
    }

    /** Returns the first word of the block that has this row. */
    int blockAt(int row) {
        return RibbonShape.firstWord(row >>> 6, width, narrowBlocks);
    }

    /** Returns the bits of this row, which are the words of its block. A branch would be mispredicted. */
    int widthAt(int row) {
        return width + (((row >>> 6) - narrowBlocks) >> 31);
    }

    /**
     * Returns 1 if the xor of a key's rows is its fingerprint, and otherwise 0.
     *
     * @param isUnlikely whether nearly all keys fail, so that it pays to leave wide rows early. The result is the same
     */
    int test(long state, int start, boolean isUnlikely) {
        if (start > lastUnrolledStart) {
            return testInLoop(state, start);
        }
        int bits = widthAt(start);
        int low = blockAt(start);
        int high = low + bits;
        long mask = Equation.mask(state);
        long lowMask = mask << start;
        long highMask = Long.rotateLeft(mask, start) ^ lowMask;
        int difference = Equation.fingerprint(state) ^ sumUnrolled(low, high, lowMask, highMask);
        if (isUnlikely && width > UNROLLED && isZero(difference, UNROLLED) == 0) {
            return 0;
        }
        for (int bit = UNROLLED; bit < width; bit++) {
            difference ^= parity((words.get(low + bit) & lowMask) ^ (words.get(high + bit) & highMask)) << bit;
        }
        return isZero(difference, bits);
    }

    /** The plain form of {@link #test}, for any width and start. */
    int testInLoop(long state, int start) {
        long mask = Equation.mask(state);
        long lowMask = mask << start;
        long highMask = mask >>> 1 >>> ~start;
        int low = blockAt(start);
        int high = blockAt(start + RibbonShape.BLOCK_ROWS - 1);
        int sum = 0;
        for (int bit = width - 1; bit >= 0; bit--) {
            sum = 2 * sum + parity((words.get(low + bit) & lowMask) ^ (words.get(high + bit) & highMask));
        }
        return isZero(sum ^ Equation.fingerprint(state), widthAt(start));
    }

    /** The outermost words come first, so that their bounds checks stand for all. Bits beyond a row mean nothing. */
    private int sumUnrolled(int low, int high, long lowMask, long highMask) {
        int first = parity((words.get(low) & lowMask) ^ (words.get(high) & highMask));
        int sum = parity((words.get(low + 6) & lowMask) ^ (words.get(high + 6) & highMask));
        sum = 2 * sum + parity((words.get(low + 5) & lowMask) ^ (words.get(high + 5) & highMask));
        sum = 2 * sum + parity((words.get(low + 4) & lowMask) ^ (words.get(high + 4) & highMask));
        sum = 2 * sum + parity((words.get(low + 3) & lowMask) ^ (words.get(high + 3) & highMask));
        sum = 2 * sum + parity((words.get(low + 2) & lowMask) ^ (words.get(high + 2) & highMask));
        sum = 2 * sum + parity((words.get(low + 1) & lowMask) ^ (words.get(high + 1) & highMask));
        return 2 * sum + first;
    }

    private static int parity(long word) {
        return Long.bitCount(word) & 1;
    }

    /** Returns 1 if so many of the lowest bits are zero, and otherwise 0. */
    static int isZero(int difference, int bits) {
        return (bits - 1 - Integer.numberOfTrailingZeros(difference)) >>> 31;
    }

    /** Brings the keys' blocks into the cache, in a loop so short that its misses overlap. The result means nothing. */
    long touchEach(int[] starts, int count) {
        long loaded = 0;
        for (int i = 0; i < count; i++) {
            int low = blockAt(starts[i]);
            int high = blockAt(starts[i] + RibbonShape.BLOCK_ROWS - 1);
            loaded |= words.get(low) | words.get(high) | words.get(high + width - 1);
        }
        return loaded;
    }
}
