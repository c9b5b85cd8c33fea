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

/** Handles one key at a time, with one bit of its rows in each lane. Mapped words go to the scalar twin. */
@SuppressWarnings("UnusedMethod") // the loop is called through its handle
final class VectorBatchKernel extends BatchKernel {
    private static final VectorSpecies<Long> LANES = LongVector.SPECIES_PREFERRED;
    private static final LongVector NUMBERS = LongVector.zero(LANES).addIndex(1);

    private final MethodHandle sumLanes = Kernels.loop(MethodHandles.lookup(), "sumLanes");

    @Override
    int testEach(Rows rows, long[] states, int[] starts, int count, boolean[] answers, int at) {
        if (rows.words.isMapped() || rows.words.length() < LANES.length()) {
            return super.testEach(rows, states, starts, count, answers, at);
        }
        try (Scratch scratch = Scratch.open()) {
            int[] sums = scratch.ints(0);
            Arrays.fill(sums, 0, count, 0);
            for (int bit = 0; bit < rows.width; bit += LANES.length()) {
                sumLanes.invokeExact(rows, states, starts, count, bit, sums);
            }
            // Vectors that would have run off the end of the table were read from further in.
            int lastWhole = rows.words.length() - rows.width - LANES.length();
            int found = 0;
            for (int i = 0; i < count; i++) {
                int hit = rows.blockAt(starts[i] + RibbonShape.BLOCK_ROWS - 1) > lastWhole
                        ? rows.test(states[i], starts[i])
                        : rows.matches(sums[i], states[i], starts[i]);
                answers[at + i] = hit != 0;
                found += hit;
            }
            return found;
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
    }

    /** Sets, in each sum, as many bits from this one on as there are lanes. Those beyond a row's width mean nothing. */
    private static void sumLanes(Rows rows, long[] states, int[] starts, int count, int bit, int[] sums) {
        long[] words = rows.words.array();
        int last = words.length - LANES.length();
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            long mask = Equation.mask(states[i]);
            int low = Math.min(last, rows.blockAt(start) + bit);
            int high = Math.min(last, rows.blockAt(start + RibbonShape.BLOCK_ROWS - 1) + bit);
            LongVector x = LongVector.fromArray(LANES, words, low)
                    .and(mask << start)
                    .lanewise(XOR, LongVector.fromArray(LANES, words, high).and(mask >>> 1 >>> ~start));
            x = x.lanewise(XOR, x.lanewise(LSHR, 32));
            x = x.lanewise(XOR, x.lanewise(LSHR, 16));
            x = x.lanewise(XOR, x.lanewise(LSHR, 8));
            x = x.lanewise(XOR, x.lanewise(LSHR, 4));
            x = x.lanewise(XOR, x.lanewise(LSHR, 2));
            x = x.lanewise(XOR, x.lanewise(LSHR, 1));
            sums[i] |= (int) x.and(1).lanewise(LSHL, NUMBERS).reduceLanes(OR) << bit;
        }
    }
}
