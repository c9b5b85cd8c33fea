package io.tamis.fuse;

import io.tamis.spi.internal.table.HashLog;

/**
 * How a table is cut into segments, and which three slots a key has in it.
 *
 * <pre>
 *   segment   0       1       2       3      ...   count   count + 1
 *           |       |  first| second| third |     |       |         |
 *           '------ a key starts in one of these -'
 * </pre>
 *
 * A key has one slot in each of three neighbouring segments. The segments at both ends are therefore lightly loaded,
 * and that is where peeling starts.
 *
 * @param lengthBits a segment has 2^lengthBits slots
 * @param count the segments in which a key can start; the table has two more
 */
record Segments(int lengthBits, int count) {
    /** The offsets of the second and third slot each take this many bits of the mixed hash. */
    static final int MAX_LENGTH_BITS = 18;

    /** The top bits of the mixed hash that pick the first slot: enough to be even, few enough for a plain multiply.
     * {@link HashLog#bySegment} groups the keys by the same bits.
     */
    static final int POSITION_BITS = 40;

    static final int MAX_COUNT = 1 << 20;

    /** Building keeps a word for each slot in one array. */
    static final long MAX_SLOTS = Integer.MAX_VALUE - 8;

    /**
     * Keys for each slot of the starting segments. Peeling stalls at 0.918, and the paper's sizes cross that just after
     * the segment length doubles: they almost never build for 11,500 keys.
     */
    private static final double MAX_LOAD = 0.9;

    /** The paper's sizes, with more segments where those would rarely build. Never smaller for more keys. */
    static Segments forKeys(long keys) {
        double n = (double) Math.max(keys, 2);
        double log = StrictMath.log(n);
        int lengthBits = Math.min(MAX_LENGTH_BITS, (int) (log / StrictMath.log(3.33) + 2.25));
        double length = 1 << lengthBits;
        double slotsPerKey = Math.max(1.125, 0.875 + 0.25 * StrictMath.log(1e6) / log);
        double count = Math.max(Math.ceil(n * slotsPerKey / length) - 2, Math.ceil(n / MAX_LOAD / length));
        return new Segments(lengthBits, (int) count);
    }

    int length() {
        return 1 << lengthBits;
    }

    int slots() {
        return (count + 2) << lengthBits;
    }

    // Static, so that hot loops keep their arguments in registers, and in 64-bit arithmetic alone, so that they
    // vectorize.

    static long first(long mixed, long count, int lengthBits) {
        return ((mixed >>> -POSITION_BITS) * count) >>> (POSITION_BITS - lengthBits);
    }

    static long second(long mixed, long first, long length) {
        return (first + length) ^ (mixed >>> MAX_LENGTH_BITS & (length - 1));
    }

    static long third(long mixed, long first, long length) {
        return (first + 2 * length) ^ (mixed & (length - 1));
    }
}
