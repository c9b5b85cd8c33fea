package io.tamis.spi.internal.table;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Handles one key in each lane of the widest vector. The keys left over go to the scalar twin. */
@SuppressWarnings("UnusedMethod") // the loops are called through their handles
final class VectorProbeKernel extends ProbeKernel {
    private static final VectorSpecies<Long> LANES = LongVector.SPECIES_PREFERRED;

    /** Vectors have no multiply-high. A third of the state's top 63 bits, times a range of 37 bits, fits a lane. */
    private static final int PIECE_BITS = 21;

    private static final long PIECE = (1L << PIECE_BITS) - 1;

    private final MethodHandle advanceLanes = Kernels.loop(MethodHandles.lookup(), "advanceLanes");
    private final MethodHandle markLanes = Kernels.loop(MethodHandles.lookup(), "markLanes");

    @Override
    public void advance(
            long bits, long cellStart, long cellMask, long[] states, int from, int to, long[] indexes, long[] masks) {
        int end = from + (Kernels.multipliesLongs() ? LANES.loopBound(to - from) : 0);
        try {
            advanceLanes.invokeExact(bits, cellStart, cellMask, states, from, end, indexes, masks);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
        super.advance(bits, cellStart, cellMask, states, end, to, indexes, masks);
    }

    @Override
    public int markFailed(long[] words, long[] masks, int count, long[] owners) {
        int end = LANES.loopBound(count);
        try {
            return (int) markLanes.invokeExact(words, masks, end, owners)
                    + markFailed(words, masks, end, count, owners);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
    }

    private static void advanceLanes(
            long bits, long cellStart, long cellMask, long[] states, int from, int end, long[] indexes, long[] masks) {
        for (int i = from; i < end; i += LANES.length()) {
            LongVector state =
                    LongVector.fromArray(LANES, states, i).mul(MULTIPLIER).add(1);
            LongVector low = state.lanewise(LSHR, 1).and(PIECE).mul(bits);
            LongVector middle = state.lanewise(LSHR, 1 + PIECE_BITS).and(PIECE).mul(bits);
            LongVector high = state.lanewise(LSHR, 1 + 2 * PIECE_BITS).mul(bits);
            LongVector bit = high.add(middle.add(low.lanewise(LSHR, PIECE_BITS)).lanewise(LSHR, PIECE_BITS))
                    .lanewise(LSHR, PIECE_BITS)
                    .and(cellStart);
            state.intoArray(states, i);
            bit.lanewise(LSHR, 6).intoArray(indexes, i);
            LongVector.broadcast(LANES, cellMask).lanewise(LSHL, bit).intoArray(masks, i);
        }
    }

    private static int markLanes(long[] words, long[] masks, int end, long[] owners) {
        LongVector failed = LongVector.zero(LANES);
        for (int i = 0; i < end; i += LANES.length()) {
            LongVector cell = LongVector.fromArray(LANES, words, i).and(LongVector.fromArray(LANES, masks, i));
            LongVector owner =
                    cell.sub(1).and(cell.not()).and(Long.MIN_VALUE).or(LongVector.fromArray(LANES, owners, i));
            owner.intoArray(owners, i);
            failed = failed.add(owner.lanewise(LSHR, 63));
        }
        return (int) failed.reduceLanes(ADD);
    }
}
