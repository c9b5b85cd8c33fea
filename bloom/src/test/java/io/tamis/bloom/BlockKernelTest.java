package io.tamis.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BlockKernelTest {
    @Test
    void theExpectedKernelRuns() {
        String expected = Kernels.wantsVectors() ? "vector" : "scalar";
        assertThat(BlockKernel.INSTANCE.getClass().getSimpleName())
                .isEqualTo(expected.equals("vector") ? "VectorBlockKernel" : "BlockKernel");
    }

    @Test
    void bothKernelsSetAndTestTheSameBits() {
        BlockKernel scalar = new BlockKernel();
        Words theirs = Words.allocate(BlockTable.LEAD + 64);
        Words ours = Words.allocate(BlockTable.LEAD + 64);
        long[] hashes = new SplittableRandom(1).longs(900).toArray();
        boolean[] expected = new boolean[900];
        boolean[] actual = new boolean[900];
        try (Scratch scratch = Scratch.open()) {
            scalar.setEach(theirs, hashes, 3, 500, false, scratch);
            BlockKernel.INSTANCE.setEach(ours, hashes, 3, 500, false, scratch);
            assertThat(ours.array()).isEqualTo(theirs.array());

            int hits = scalar.containsEach(theirs, hashes, 400, 900, expected, scratch);
            assertThat(BlockKernel.INSTANCE.containsEach(ours, hashes, 400, 900, actual, scratch))
                    .isEqualTo(hits)
                    .isBetween(101, 150);
            assertThat(actual).isEqualTo(expected);
        }
    }
}
