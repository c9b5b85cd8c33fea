package io.tamis.bloom;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Handles the eight lanes of a block in one 256-bit vector. Mapped words and atomic writes go to the scalar twin.
 */
@SuppressWarnings("UnusedMethod") // the loops are called through their handles
final class VectorBlockKernel extends BlockKernel {
    private static final int[] SALTS = {SALT_0, SALT_1, SALT_2, SALT_3, SALT_4, SALT_5, SALT_6, SALT_7};
    private static final IntVector SALT_LANES = IntVector.fromArray(IntVector.SPECIES_256, SALTS, 0);
    private static final IntVector ONES = IntVector.broadcast(IntVector.SPECIES_256, 1);

    private final MethodHandle testLanes = Kernels.loop(MethodHandles.lookup(), "testLanes");
    private final MethodHandle setLanes = Kernels.loop(MethodHandles.lookup(), "setLanes");

    @Override
    int containsEach(Words words, long[] hashes, int from, int to, boolean[] answers, Scratch scratch) {
        if (words.isMapped()) {
            return super.containsEach(words, hashes, from, to, answers, scratch);
        }
        try {
            return (int) testLanes.invokeExact(
                    words.array(), fetch(words, hashes, from, to, scratch), hashes, from, to, answers);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
    }

    @Override
    void setEach(Words words, long[] hashes, int from, int to, boolean atomic, Scratch scratch) {
        if (atomic) {
            super.setEach(words, hashes, from, to, true, scratch);
            return;
        }
        try {
            setLanes.invokeExact(words.array(), fetch(words, hashes, from, to, scratch), hashes, from, to);
        } catch (Throwable thrown) {
            throw Kernels.unchecked(thrown);
        }
    }

    private static int testLanes(long[] array, int[] firstWords, long[] hashes, int from, int to, boolean[] answers) {
        int found = 0;
        for (int i = from; i < to; i++) {
            IntVector bits = SALT_LANES.mul((int) hashes[i]).lanewise(VectorOperators.LSHR, BIT_SHIFT);
            LongVector mask = ONES.lanewise(VectorOperators.LSHL, bits).reinterpretAsLongs();
            LongVector block = LongVector.fromArray(LongVector.SPECIES_256, array, firstWords[i - from]);
            int hit = mask.and(block).eq(mask).allTrue() ? 1 : 0;
            answers[i] = hit != 0;
            found += hit;
        }
        return found;
    }

    private static void setLanes(long[] array, int[] firstWords, long[] hashes, int from, int to) {
        for (int i = from; i < to; i++) {
            IntVector bits = SALT_LANES.mul((int) hashes[i]).lanewise(VectorOperators.LSHR, BIT_SHIFT);
            LongVector mask = ONES.lanewise(VectorOperators.LSHL, bits).reinterpretAsLongs();
            int first = firstWords[i - from];
            LongVector.fromArray(LongVector.SPECIES_256, array, first).or(mask).intoArray(array, first);
        }
    }
}
