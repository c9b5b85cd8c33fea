package io.tamis.quotient;

import static io.tamis.quotient.Broadword.below;
import static io.tamis.quotient.Slots.SATURATED;
import static io.tamis.quotient.Slots.blockOf;
import static io.tamis.quotient.Slots.firstSlotOf;
import static io.tamis.quotient.Slots.inBlock;

/**
 * Finds runs by rank and select. The remainders that share a home slot form a run, which starts at its home or, if
 * that is taken, right after the run before it.
 *
 * <pre>
 *   slot        0  1  2  3  4  5  6  7
 *   homes       .  1  1  .  1  .  .  1      the nth home bit and the nth run end
 *   run ends    .  .  .  1  1  1  .  1      belong to the same run
 *   remainders  .  a  a  a  b  c  .  d
 * </pre>
 *
 * A run is <i>open</i> from its home to its end, and <i>pending</i> at a block if it opened in an earlier one. A
 * block's offset is the number of slots, from its first on, that pending runs take. It lets counting start at the
 * block; a saturated offset sends it back to an earlier block.
 *
 * <p>Every loop here moves through the blocks in one direction. So on a table that a writer has half changed, a
 * search ends or runs off the array, and never spins.
 */
final class Runs {
    /** What {@link #firstFree} returns when every later slot is used. */
    static final long NONE = -1;

    /** A run travels as one {@code long}, its first slot above its length, so that lookups allocate nothing. */
    private static final int LENGTH_BITS = 16;

    private Runs() {}

    static long start(long run) {
        return run >>> LENGTH_BITS;
    }

    static int length(long run) {
        return (int) run & ((1 << LENGTH_BITS) - 1);
    }

    /**
     * The run of a slot whose home bit is set. At load 0.95 it ends within 64 slots of its home 998 times in 1,000, and
     * is then found with one select and no branch that depends on where it lies.
     */
    static long locate(Slots slots, long home) {
        int block = blockOf(home);
        int bit = inBlock(home);
        int offset = slots.offset(block);
        long runEnds = slots.runEnds(block);
        long endsAhead = (runEnds >>> bit) | (slots.runEnds(block + 1) << 1 << ~bit);
        int open = Long.bitCount(runEnds & below(offset))
                + Long.bitCount(slots.homes(block) << ~bit)
                - Long.bitCount(runEnds & below(bit));
        if (offset >= Long.SIZE || open > Long.bitCount(endsAhead)) {
            return locateFar(slots, home);
        }
        int end = Broadword.select(endsAhead, open);
        int start = Long.SIZE - Long.numberOfLeadingZeros(endsAhead & below(end));
        return ((home + start) << LENGTH_BITS) | (end + 1 - start);
    }

    private static long locateFar(Slots slots, long home) {
        long end = nthEnd(slots, home, openAt(slots, home, pendingAt(slots, blockOf(home))));
        long start = startOf(slots, home, end);
        return (start << LENGTH_BITS) | (end + 1 - start);
    }

    /** How many runs of earlier blocks have not ended before this one. */
    static long pendingAt(Slots slots, int block) {
        int offset = slots.offset(block);
        if (offset < Long.SIZE) {
            return Long.bitCount(slots.runEnds(block) & below(offset));
        }
        int exact = block;
        while (offset == SATURATED) {
            offset = slots.offset(--exact);
        }
        int lastBlock = exact + blockOf(offset);
        long pending = Long.bitCount(slots.runEnds(lastBlock) & below(offset));
        for (int covered = exact; covered < lastBlock; covered++) {
            pending += Long.bitCount(slots.runEnds(covered));
        }
        for (int passed = exact; passed < block; passed++) {
            pending += opened(slots, passed);
        }
        return pending;
    }

    /** How many more runs start in a block than end in it. */
    static int opened(Slots slots, int block) {
        return Long.bitCount(slots.homes(block)) - Long.bitCount(slots.runEnds(block));
    }

    /** How many runs are open at a slot, its own included. None means that the slot is unused. */
    static long openAt(Slots slots, long slot, long pending) {
        int block = blockOf(slot);
        int bit = inBlock(slot);
        return pending + Long.bitCount(slots.homes(block) << ~bit) - Long.bitCount(slots.runEnds(block) & below(bit));
    }

    /** The {@code nth} run end, counted from 1, at or after a slot. */
    static long nthEnd(Slots slots, long from, long nth) {
        int block = blockOf(from);
        long runEnds = slots.runEnds(block) & (-1L << from);
        long left = nth;
        while (left > Long.bitCount(runEnds)) {
            left -= Long.bitCount(runEnds);
            runEnds = slots.runEnds(++block);
        }
        return firstSlotOf(block) + Broadword.select(runEnds, (int) left);
    }

    /** The first slot of the run with this home and end. */
    static long startOf(Slots slots, long home, long end) {
        int block = blockOf(end);
        long earlier = slots.runEnds(block) & below(inBlock(end));
        while (earlier == 0 && block > blockOf(home)) {
            earlier = slots.runEnds(--block);
        }
        return Math.max(home, firstSlotOf(block) + Long.SIZE - Long.numberOfLeadingZeros(earlier));
    }

    /** The first unused slot at or after a slot, or {@link #NONE}; {@code pending} is that of the slot's block. */
    static long firstFree(Slots slots, long from, long pending) {
        long candidates = -1L << from;
        long open = pending;
        for (int block = blockOf(from); block < slots.blockCount(); block++) {
            long homes = slots.homes(block);
            long free = candidates & ~(homes | Broadword.carried(homes, slots.runEnds(block), open));
            if (free != 0) {
                return firstSlotOf(block) + Long.numberOfTrailingZeros(free);
            }
            open += opened(slots, block);
            candidates = -1L;
        }
        return NONE;
    }

    /**
     * The last slot of the unbroken stretch after a home whose entries are all past their own homes: the entries that
     * move down when one of this home's is removed. It is the home itself if there is none.
     */
    static long lastDisplaced(Slots slots, long home, long pending) {
        long candidates = -2L << home;
        long open = pending;
        for (int block = blockOf(home); block < slots.blockCount(); block++) {
            long settled = candidates & ~Broadword.carried(slots.homes(block), slots.runEnds(block), open);
            if (settled != 0) {
                return firstSlotOf(block) + Long.numberOfTrailingZeros(settled) - 1;
            }
            open += opened(slots, block);
            candidates = -1L;
        }
        return firstSlotOf(slots.blockCount()) - 1;
    }

    /** The offset that a block with so many pending runs must have. It reads at most four blocks. */
    static int offsetFor(Slots slots, int block, long pending) {
        if (pending == 0) {
            return 0;
        }
        long left = pending;
        for (int ahead = 0; ahead <= blockOf(SATURATED) && block + ahead < slots.blockCount(); ahead++) {
            long runEnds = slots.runEnds(block + ahead);
            if (left <= Long.bitCount(runEnds)) {
                return Math.min(SATURATED, ahead * Long.SIZE + Broadword.select(runEnds, (int) left) + 1);
            }
            left -= Long.bitCount(runEnds);
        }
        return SATURATED;
    }

    /** Sets the offsets of the blocks after {@code block}, which has {@code pending} runs, up to {@code last}. */
    static void updateOffsets(Slots slots, int block, long pending, int last) {
        long open = pending;
        for (int next = block + 1; next <= last; next++) {
            open += opened(slots, next - 1);
            slots.setOffset(next, offsetFor(slots, next, open));
        }
    }
}
