package io.tamis.quotient;

/** Branch-free operations on the 64 metadata bits of a block, with a word's eight bytes worked on side by side. */
final class Broadword {
    private static final long BYTE_LOWS = 0x0101010101010101L;
    private static final long BYTE_HIGHS = 0x8080808080808080L;

    /** At {@code rank << 8 | value}: the position in the byte of the set bit that has {@code rank} set bits below. */
    private static final byte[] SELECT_IN_BYTE = selectTable();

    private Broadword() {}

    /** A mask of the bits below {@code bit}, which is taken modulo 64. */
    static long below(int bit) {
        return ~(-1L << bit);
    }

    /**
     * The position of the {@code nth} lowest set bit, counted from 1; the word has at least that many. The method is
     * from Vigna's "Broadword Implementation of Rank/Select Queries" (2008), with a table for the last step.
     */
    static int select(long word, int nth) {
        long sums = prefixCounts(word);
        long rank = nth - 1L;
        int skipped = Long.bitCount((((rank * BYTE_LOWS) | BYTE_HIGHS) - sums) & BYTE_HIGHS) << 3;
        int rankInByte = (int) (rank - (sums << 8 >>> skipped));
        return skipped + SELECT_IN_BYTE[((rankInByte & 7) << 8) | ((int) (word >>> skipped) & 0xFF)];
    }

    /**
     * The slots of a block that are taken by a run whose home is an earlier slot.
     *
     * <p>Home bits open runs and run ends close them, like brackets; these are the slots reached with a bracket open.
     * Where a run end closes nothing, the result is exact up to and including that slot.
     *
     * @param pending how many runs are open at the block's first slot
     */
    static long carried(long homes, long runEnds, long pending) {
        if (pending >= Long.SIZE) {
            return -1L;
        }
        // Each byte holds the number of open runs at one of its slots: under 128, so bytes never overflow.
        long open = pending * BYTE_LOWS + (prefixCounts(homes) << 8) - (prefixCounts(runEnds) << 8);
        long carried = 0;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            carried |= ((open + ~BYTE_HIGHS) & BYTE_HIGHS) >>> (7 - bit);
            open += ((homes >>> bit) & BYTE_LOWS) - ((runEnds >>> bit) & BYTE_LOWS);
        }
        return carried;
    }

    /** In each byte, the number of bits set in that byte of the word and in all lower ones. */
    private static long prefixCounts(long word) {
        long pairs = word - ((word >>> 1) & 0x5555555555555555L);
        long nibbles = (pairs & 0x3333333333333333L) + ((pairs >>> 2) & 0x3333333333333333L);
        return ((nibbles + (nibbles >>> 4)) & 0x0F0F0F0F0F0F0F0FL) * BYTE_LOWS;
    }

    private static byte[] selectTable() {
        byte[] table = new byte[Byte.SIZE << 8];
        for (int value = 0; value < 256; value++) {
            int rank = 0;
            for (int rest = value; rest != 0; rest &= rest - 1) {
                table[(rank++ << 8) | value] = (byte) Integer.numberOfTrailingZeros(rest);
            }
        }
        return table;
    }
}
