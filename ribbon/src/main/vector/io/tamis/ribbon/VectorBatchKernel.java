package io.tamis.ribbon;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Handles one key at a time, with two bits of its rows in each lane. Mapped words go to the scalar twin. */
@SuppressWarnings("UnusedMethod") // the loop is called through its handle
final class VectorBatchKernel extends BatchKernel {
    private static final VectorSpecies<Long> LANES = LongVector.SPECIES_PREFERRED;
    private static final LongVector NUMBERS = LongVector.zero(LANES).addIndex(1);
    private static final int BITS_AT_ONCE = 2 * LANES.length();
    private static final long LOW_HALF = 0xffff_ffffL;

    private final MethodHandle sumLanes = Kernels.loop(MethodHandles.lookup(), "sumLanes");

    @Override
    int testEach(Rows rows, long[] states, int[] starts, int count, boolean[] answers, int at) {
        // The vectors of later starts might run off the end of the table, where a block may be one word.
        int lastStart = rows.lastStartWithRoomFor(BITS_AT_ONCE);
        if (rows.words.isMapped() || lastStart < 0) {
            return super.testEach(rows, states, starts, count, answers, at);
        }
        try (Scratch scratch = Scratch.open()) {
            int[] sums = scratch.ints(0);
            Arrays.fill(sums, 0, count, 0);
            for (int bit = 0; bit < rows.width; bit += BITS_AT_ONCE) {
                sumLanes.invokeExact(rows, states, starts, count, lastStart, bit, sums);
            }
            int found = 0;
            for (int i = 0; i < count; i++) {
                int hit = starts[i] > lastStart
                        ? rows.testInLoop(states[i], starts[i])
                        : Rows.isZero(sums[i] ^ Equation.fingerprint(states[i]), rows.widthAt(starts[i]));
                answers[at + i] = hit != 0;
                found += hit;
            }
            return found;
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
    }

    /** Sets, in each sum, two bits per lane from this one on. Those beyond a row's width mean nothing. */
    private static void sumLanes(
            Rows rows, long[] states, int[] starts, int count, int lastStart, int bit, int[] sums) {
        long[] words = rows.words.array();
        for (int i = 0; i < count; i++) {
            int start = Math.min(starts[i], lastStart);
            long mask = Equation.mask(states[i]);
            long lowMask = mask << start;
            long highMask = Long.rotateLeft(mask, start) ^ lowMask;
            int low = rows.blockAt(start) + bit;
            int high = low + rows.widthAt(start);
            LongVector first = LongVector.fromArray(LANES, words, low)
                    .and(lowMask)
                    .lanewise(XOR, LongVector.fromArray(LANES, words, high).and(highMask));
            LongVector second = LongVector.fromArray(LANES, words, low + LANES.length())
                    .and(lowMask)
                    .lanewise(
                            XOR,
                            LongVector.fromArray(LANES, words, high + LANES.length())
                                    .and(highMask));
            // Each is folded into one half of the lanes, and then both are folded on together.
            LongVector x = first.lanewise(XOR, first.lanewise(LSHR, 32))
                    .and(LOW_HALF)
                    .or(second.lanewise(XOR, second.lanewise(LSHL, 32)).and(~LOW_HALF));
            x = x.lanewise(XOR, x.lanewise(LSHR, 16));
            x = x.lanewise(XOR, x.lanewise(LSHR, 8));
            x = x.lanewise(XOR, x.lanewise(LSHR, 4));
            x = x.lanewise(XOR, x.lanewise(LSHR, 2));
            x = x.lanewise(XOR, x.lanewise(LSHR, 1));
            long halves = x.and(1L << 32 | 1).lanewise(LSHL, NUMBERS).reduceLanes(OR);
            sums[i] |= (int) (halves | halves >>> (32 - LANES.length())) << bit;
        }
    }
}
