package io.tamis.bloom;

import io.tamis.spi.provider.Words;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;

/** Handles the eight lanes of a block in one 256-bit vector. Mapped words go to the scalar twin. */
final class VectorBlockKernel extends BlockKernel {
    private static final IntVector SALT_LANES = IntVector.fromArray(IntVector.SPECIES_256, SALTS, 0);
    private static final IntVector ONES = IntVector.broadcast(IntVector.SPECIES_256, 1);

    @Override
    long missing(Words words, int first, int key) {
        if (words.isMapped()) {
            return super.missing(words, first, key);
        }
        LongVector block = LongVector.fromArray(LongVector.SPECIES_256, words.array(), first);
        return mask(key).and(block.not()).reduceLanes(VectorOperators.OR);
    }

    @Override
    void set(Words words, int first, int key) {
        long[] array = words.array();
        LongVector.fromArray(LongVector.SPECIES_256, array, first).or(mask(key)).intoArray(array, first);
    }

    private static LongVector mask(int key) {
        IntVector bits = SALT_LANES.mul(key).lanewise(VectorOperators.LSHR, BIT_SHIFT);
        return ONES.lanewise(VectorOperators.LSHL, bits).reinterpretAsLongs();
    }
}
