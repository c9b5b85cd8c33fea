package io.tamis.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Words;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BatchKernelTest {
    @Test
    void theExpectedKernelRuns() {
        String expected = Kernels.wantsVectors() ? "vector" : "scalar";
        assertThat(BatchKernel.INSTANCE.getClass().getSimpleName())
                .isEqualTo(expected.equals("vector") ? "VectorBatchKernel" : "BatchKernel");
    }

    @Test
    void bothKernelsGiveTheSameAnswersAtEveryWidth() {
        SplittableRandom random = new SplittableRandom(1);
        Segments segments = Segments.forKeys(5000);
        long[] hashes = random.longs(400).toArray();
        for (int width = 1; width <= 32; width++) {
            Slots slots = new Slots(Words.allocate(Slots.wordsFor(segments.slots(), width)), segments, width);
            for (int i = 0; i < hashes.length; i += 2) {
                long mixed = HashLog.mix(hashes[i], 7);
                slots.put(
                        Segments.third(
                                mixed,
                                Segments.first(mixed, segments.count(), segments.lengthBits()),
                                segments.length()),
                        slots.difference(mixed));
            }
            boolean[] expected = new boolean[400];
            boolean[] actual = new boolean[400];
            int hits = new BatchKernel().testEach(slots, hashes, 3, 400, 7, expected);

            assertThat(BatchKernel.INSTANCE.testEach(slots, hashes, 3, 400, 7, actual))
                    .isEqualTo(hits)
                    .isBetween(150, 350);
            assertThat(actual).isEqualTo(expected);
        }
    }
}
