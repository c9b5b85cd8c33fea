package io.tamis.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.provider.Kernels;
import io.tamis.spi.provider.Words;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BlockKernelTest {
    @Test
    void theExpectedKernelRuns() {
        String expected = System.getProperty("tamis.expectedKernel", Kernels.name());
        assertThat(BlockKernel.INSTANCE.getClass().getSimpleName())
                .isEqualTo(expected.equals("vector") ? "VectorBlockKernel" : "BlockKernel");
    }

    @Test
    void bothKernelsSetAndTestTheSameBits() {
        BlockKernel scalar = new BlockKernel();
        Words theirs = Words.allocate(64);
        Words ours = Words.allocate(64);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 600; i++) {
            int first = 4 * random.nextInt(16);
            int key = random.nextInt();
            scalar.set(theirs, first, key);
            BlockKernel.INSTANCE.set(ours, first, key);
        }
        assertThat(ours.array()).isEqualTo(theirs.array());

        long[] hashes = random.longs(500).toArray();
        int[] firstWords = random.ints(500, 0, 16).map(block -> 4 * block).toArray();
        boolean[] expected = new boolean[500];
        boolean[] actual = new boolean[500];
        int hits = scalar.containsEach(theirs, firstWords, hashes, 0, 500, expected);
        assertThat(BlockKernel.INSTANCE.containsEach(ours, firstWords, hashes, 0, 500, actual))
                .isEqualTo(hits)
                .isBetween(10, 100);
        assertThat(actual).isEqualTo(expected);
    }
}
