package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.internal.table.ProbeKernel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BloomProbesTest {
    @Test
    void theExpectedKernelRuns() {
        String expected = Kernels.wantsVectors() ? "vector" : "scalar";
        assertThat(ProbeKernel.INSTANCE.getClass().getSimpleName())
                .isEqualTo(expected.equals("vector") ? "VectorProbeKernel" : "ProbeKernel");
    }

    @ParameterizedTest
    @ValueSource(longs = {4, 9_585_060, (1L << 32) + 4, Words.MAX_BITS})
    void bothKernelsPickTheSameCells(long bits) {
        long[] states = new SplittableRandom(bits).longs(503).toArray();
        long[][] scalar = {states.clone(), new long[503], new long[503]};
        long[][] loaded = {states.clone(), new long[503], new long[503]};

        new ProbeKernel().advance(bits, -4, 15, scalar[0], 0, 503, scalar[1], scalar[2]);
        ProbeKernel.INSTANCE.advance(bits, -4, 15, loaded[0], 0, 503, loaded[1], loaded[2]);

        assertThat(loaded).isDeepEqualTo(scalar);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "3, 1", "7, 1", "20, 1", "4, 2", "7, 4"})
    void lookupsAgreeWithAPlainLoopOverTheCells(int hashes, int cellBits) {
        SplittableRandom random = new SplittableRandom(hashes);
        BitSet bits = new BitSet();
        bits.set(4095);
        for (int cell = 0; cell < 4096 / cellBits; cell++) {
            bits.set(
                    cell * cellBits + random.nextInt(cellBits),
                    random.nextInt(hashes + 1) != 0 || cell == 4096 / cellBits - 1);
        }
        BloomProbes probes =
                new BloomProbes(Words.of(bits.toLongArray()), new BloomSizing(4096 / cellBits, hashes), cellBits);
        long[] keys = random.longs(510).toArray();
        boolean[] answers = new boolean[510];
        Arrays.fill(answers, true);

        int found = probes.containsEach(keys, 3, 510, answers);

        // The processor decides which of these a small table of bits gets.
        boolean[] others = answers.clone();
        assertThat(probes.containsEachInStages(keys, 3, 510, others)).isEqualTo(found);
        assertThat(others).isEqualTo(answers);
        if (cellBits == 1 && hashes >= 2 && hashes <= 7) {
            assertThat(probes.containsEachInTwoPasses(keys, 3, 510, others)).isEqualTo(found);
            assertThat(others).isEqualTo(answers);
        }

        for (int i = 3; i < keys.length; i++) {
            boolean expected = LongStream.iterate(keys[i], state -> state * 0xd1342543de82ef95L + 1)
                    .skip(1)
                    .limit(hashes)
                    .mapToInt(state -> (int) Mixing.reduce(state, 4096 / cellBits))
                    .noneMatch(cell ->
                            bits.get(cell * cellBits, (cell + 1) * cellBits).isEmpty());
            assertThat(List.of(answers[i], probes.contains(keys[i]))).containsOnly(expected);
        }
        assertThat(IntStream.range(3, 510).filter(i -> answers[i]).count())
                .isEqualTo(found)
                .isBetween(100L, 400L);
    }

    /** The large table does not stay in the cache, so its adds and lookups take other paths. */
    @ParameterizedTest
    @CsvSource({"1, 9001", "2, 9001", "4, 9001", "7, 9001", "13, 9001", "3, 40000001"})
    void everyWayToAddSetsTheCellsOfAPlainLoop(int hashes, int cells) {
        long[] keys = new SplittableRandom(hashes).longs(300).toArray();
        BitSet expected = new BitSet();
        Arrays.stream(keys, 3, 300)
                .flatMap(key -> LongStream.iterate(key, state -> state * 0xd1342543de82ef95L + 1)
                        .skip(1)
                        .limit(hashes))
                .forEach(state -> expected.set((int) Mixing.reduce(state, cells)));

        for (boolean atomic : new boolean[] {false, true}) {
            BloomProbes single = BloomProbes.allocate(new BloomSizing(cells, hashes));
            BloomProbes batch = BloomProbes.allocate(single.sizing());
            Arrays.stream(keys, 3, 300).forEach(key -> single.add(key, atomic));
            batch.addEach(keys, 3, 300, atomic);

            for (BloomProbes probes : List.of(single, batch)) {
                assertThat(BitSet.valueOf(probes.words().array())).isEqualTo(expected);
                assertThat(probes.setBits()).isEqualTo(expected.cardinality());
                assertThat(Arrays.stream(keys).filter(probes::contains))
                        .containsExactly(Arrays.stream(keys, 3, 300).boxed().toArray(Long[]::new));
                assertThat(probes.bit(BloomProbes.next(keys[3]))).matches(bit -> expected.get(bit.intValue()));
            }
        }
    }

    @Test
    void theScalarKernelMarksAndCountsTheOwnersOfEmptyCells() {
        long[] owners = {0, 1, 2 | Long.MIN_VALUE, 3};

        assertThat(new ProbeKernel().markFailed(new long[] {6, 6, 6, 0}, new long[] {3, 9, 3, 1}, 3, owners))
                .isEqualTo(2);
        assertThat(owners).containsExactly(0, 1 | Long.MIN_VALUE, 2 | Long.MIN_VALUE, 3);
    }
}
