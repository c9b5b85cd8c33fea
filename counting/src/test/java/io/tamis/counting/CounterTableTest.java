package io.tamis.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.Mixing;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CounterTableTest {
    private static final FilterSpec SPEC = FilterSpec.of(20, 0.01).withHasher(KeyHasher.fast());

    /** The same counters in a plain array. */
    private static final class PlainCounters {
        final CountingShape shape;
        final int[] counts;
        final int full;

        PlainCounters(CountingShape shape) {
            this.shape = shape;
            this.counts = new int[(int) shape.sizing().cells()];
            this.full = (1 << shape.counterBits()) - 1;
        }

        int[] cells(long hash) {
            return LongStream.iterate(BloomProbes.next(hash), BloomProbes::next)
                    .limit(shape.sizing().hashes())
                    .mapToInt(state -> (int) Mixing.reduce(state, counts.length))
                    .toArray();
        }

        void add(long hash) {
            for (int cell : cells(hash)) {
                counts[cell] = Math.min(full, counts[cell] + 1);
            }
        }

        boolean remove(long hash) {
            if (IntStream.of(cells(hash)).anyMatch(cell -> counts[cell] == 0)) {
                return false;
            }
            for (int cell : cells(hash)) {
                counts[cell] -= counts[cell] == 0 || counts[cell] == full ? 0 : 1;
            }
            return true;
        }
    }

    private static int[] counts(CounterTable table) {
        CountingShape shape = table.shape();
        BitSet bits = BitSet.valueOf(table.payload().get(0).array());
        return IntStream.range(0, (int) shape.sizing().cells())
                .map(cell -> bits.get(cell * shape.counterBits(), (cell + 1) * shape.counterBits()).stream()
                        .map(bit -> 1 << bit)
                        .sum())
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"2, true", "4, true", "4, false", "8, false", "16, true"})
    void countersBehaveAsAPlainSaturatingArray(String counterBits, boolean atomic) {
        CountingShape shape = CountingShape.size(SPEC.withOption("counter-bits", counterBits));
        SplittableRandom random = new SplittableRandom(1);
        CounterTable table = new CountingProvider().newTable(shape);
        PlainCounters plain = new PlainCounters(shape);
        for (int step = 0; step < 400; step++) {
            long hash = Mixing.remix(random.nextInt(200));
            int action = random.nextInt(8);
            if (action == 0) {
                table.add(hash, atomic);
                plain.add(hash);
            } else if (action == 1) {
                table.addEach(new long[] {0, hash, 0}, 1, 2, atomic);
                plain.add(hash);
            } else {
                // Most of these keys were never added, so false positives come to counters of one.
                assertThat(table.remove(hash, atomic)).isEqualTo(plain.remove(hash));
            }
            assertThat(counts(table)).isEqualTo(plain.counts);
        }
        for (int doubling = 0; doubling < 17; doubling++) {
            CounterTable copy = new CountingProvider().newTable(shape);
            copy.addAll(table, atomic);
            table.addAll(copy, atomic);
            Arrays.setAll(plain.counts, cell -> Math.min(plain.full, 2 * plain.counts[cell]));
            assertThat(counts(table)).isEqualTo(plain.counts);
        }
    }

    @Test
    void theExpectedRateIncludesStuckCounters() {
        CountingFilter filter = CountingFilter.create(SPEC.withKeys(1000));
        long[] keys = LongStream.range(0, 1000).toArray();
        filter.addAll(keys);
        FilterStats atPlan = filter.stats();
        for (int copy = 1; copy < 15; copy++) {
            filter.addAll(keys);
        }
        for (int copy = 0; copy < 15; copy++) {
            LongStream.of(keys).forEach(filter::remove);
        }

        assertThat(atPlan.keys()).isEqualTo(1000);
        assertThat(filter.stats().expectedFpr()).isEqualTo(atPlan.expectedFpr()).isCloseTo(0.01, within(0.003));
    }

    @ParameterizedTest
    @CsvSource({"1e-2, 38.37", "1e-3, 57.51", "1e-4, 76.69", "1e-6, 115.02"})
    void plansReachTheKnownSizes(double target, double bitsPerKey) {
        assertThat(Filters.plan("counting", FilterSpec.of(1_000_000, target)).bits() / 1e6)
                .isCloseTo(bitsPerKey, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "3", "32", "four"})
    void otherCounterWidthsAreRefused(String counterBits) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CountingFilter.create(SPEC.withOption("counter-bits", counterBits)))
                .withMessageContaining("counter-bits");
    }
}
