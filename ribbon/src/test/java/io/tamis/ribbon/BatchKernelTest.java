package io.tamis.ribbon;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Words;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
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
    @ValueSource(ints = {1, 2, 4, 5, 6, 7, 8, 9, 16, 17, 32})
    void everyKernelGivesTheAnswerOfThePlainLoopAtEveryStart(int width) {
        SplittableRandom random = new SplittableRandom(width);
        long inverse = new BigInteger("9e3779b97f4a7c15", 16)
                .modInverse(BigInteger.ONE.shiftLeft(64))
                .longValue();
        for (int narrowBlocks : width == 1 ? new int[] {0} : new int[] {0, 5, 23}) {
            RibbonShape shape = new RibbonShape(FilterSpec.of(1, 0.5), 24, width, narrowBlocks);
            long[] words = random.longs(shape.firstWord(24))
                    .map(word -> random.nextInt(width) == 0 ? word : 0)
                    .toArray();
            Rows rows = new Rows(Words.of(words), shape);
            for (int end = (int) Equation.starts(24); end > 0; end -= 500) {
                int[] starts = IntStream.range(Math.max(0, end - 500), end).toArray();
                long[] states = random.longs(starts.length)
                        .map(bits -> (bits >>> 32) * inverse)
                        .toArray();
                assertAllAgree(rows, states, starts);
            }
        }
    }

    private static void assertAllAgree(Rows rows, long[] states, int[] starts) {
        boolean[] expected = new boolean[3 + starts.length];
        boolean[] leavingEarly = expected.clone();
        int found = 0;
        for (int i = 0; i < starts.length; i++) {
            expected[3 + i] = rows.testInLoop(states[i], starts[i]) == 1;
            leavingEarly[3 + i] = rows.test(states[i], starts[i], true) == 1;
            found += expected[3 + i] ? 1 : 0;
        }
        assertThat(found).isStrictlyBetween(0, starts.length);
        assertThat(leavingEarly).isEqualTo(expected);
        for (BatchKernel kernel : List.of(new BatchKernel(), BatchKernel.INSTANCE)) {
            boolean[] answers = new boolean[expected.length];
            assertThat(kernel.testEach(rows, states, starts, starts.length, answers, 3))
                    .isEqualTo(found);
            assertThat(answers).isEqualTo(expected);
        }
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
