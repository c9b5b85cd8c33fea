package io.tamis.ribbon;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Words;
import java.math.BigInteger;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchKernelTest {
    @Test
    void theExpectedKernelRuns() {
        assertThat(BatchKernel.INSTANCE.getClass().getSimpleName())
                .isEqualTo(Kernels.wantsVectors() ? "VectorBatchKernel" : "BatchKernel");
    }

    /** The rows are mostly zero, and so are the fingerprints, so that wide ones match too. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 7, 8, 9, 17, 32})
    void bothKernelsGiveTheSameAnswersUpToTheLastRow(int width) {
        SplittableRandom random = new SplittableRandom(width);
        RibbonShape shape = new RibbonShape(FilterSpec.of(1, 0.5), 12, width, width == 1 ? 0 : 5);
        long[] words = random.longs(shape.firstWord(12))
                .map(word -> random.nextInt(width) == 0 ? word : 0)
                .toArray();
        Rows rows = new Rows(Words.of(words), shape);
        long inverse = new BigInteger("9e3779b97f4a7c15", 16)
                .modInverse(BigInteger.ONE.shiftLeft(64))
                .longValue();
        long[] states = random.longs(500).map(bits -> (bits >>> 32) * inverse).toArray();
        int[] starts = random.ints(500, 0, (int) Equation.starts(12)).toArray();
        starts[0] = 11 * 64;
        boolean[] expected = new boolean[503];
        boolean[] actual = new boolean[503];
        int found = new BatchKernel().testEach(rows, states, starts, 500, expected, 3);
        assertThat(BatchKernel.INSTANCE.testEach(rows, states, starts, 500, actual, 3))
                .isEqualTo(found)
                .isBetween(50, 450);
        assertThat(actual).isEqualTo(expected);
    }

    /** Here each word has one bit of its own, so the result tells which words were read. */
    @ParameterizedTest
    @CsvSource({"0, 0, 0, 4", "1, 0, 5, 9", "64, 5, 5, 9", "127, 5, 10, 14", "128, 10, 10, 14"})
    void fetchingAheadReadsBothEndsOfAKeysBlocksAndNothingBeyond(int start, int first, int second, int last) {
        RibbonShape shape = new RibbonShape(FilterSpec.of(1, 0.5), 3, 5, 0);
        Rows rows = new Rows(
                Words.of(LongStream.range(0, 15).map(word -> 1L << word).toArray()), shape);

        assertThat(rows.touchEach(new int[] {start, 70}, 1)).isEqualTo(1L << first | 1L << second | 1L << last);
    }
}
