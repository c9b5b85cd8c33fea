package io.tamis.ribbon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.internal.table.HashLog;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RibbonFilterTest {
    private static final FilterSpec SPEC = FilterSpec.of(10_000, 0.01).withHasher(KeyHasher.fast());

    private static long[] hashes(long seed, int count) {
        return new SplittableRandom(seed).longs(count).toArray();
    }

    static FilterView built(FilterSpec spec, long[] hashes) {
        FilterBuilder builder = RibbonFilter.builder(spec);
        builder.addHashes(hashes, 0, hashes.length);
        return builder.build();
    }

    private static int found(FilterView view, long[] hashes) {
        return view.mightContainHashes(hashes, 0, hashes.length, new boolean[hashes.length]);
    }

    @ParameterizedTest
    @CsvSource({"1e-2, 6.80", "1e-3, 10.10", "1e-4, 13.50", "1e-6, 20.15"})
    void itIsCloseToTheLowerBound(double fpr, double mostBits) {
        double bound = -Math.log(fpr) / Math.log(2);
        for (long keys : new long[] {1_000_000, 500_000_000}) {
            FilterPlan plan = Filters.plan("ribbon", FilterSpec.of(keys, fpr));
            assertThat((double) plan.bits() / keys).isBetween(1.005 * bound, mostBits);
            assertThat(plan.fprAt(keys)).isBetween(0.999 * fpr, fpr);
        }
        assertThat(Filters.plan("ribbon", SPEC.withFpr(fpr)).bits() / 1e4).isLessThan(1.05 * bound);
    }

    @Test
    void theRateFallsSmoothlyWithTheBudget() {
        double before = 1;
        for (long bytes = 100_000; bytes < 130_000; bytes += 1_000) {
            FilterPlan plan = Filters.plan("ribbon", FilterSpec.ofBytes(100_000, bytes));
            assertThat(plan.bits() / 8).isBetween(bytes - bytes / 500, bytes);
            assertThat(plan.fprAt(100_000)).isBetween(before == 1 ? 0 : 0.9 * before, 0.97 * before);
            before = plan.fprAt(100_000);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000, 5_000})
    void aBudgetIsUsedInFullForAnyNumberOfKeys(int keys) {
        FilterView view = built(FilterSpec.ofBytes(2_000, 3_000), hashes(1, keys));
        assertThat(view.stats().bits() / 8).isBetween(2_950L, 3_000L);
        assertThat(found(view, hashes(1, keys))).isEqualTo(keys);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> built(FilterSpec.ofBytes(10, 100), hashes(1, keys)))
                .withMessageContaining("budget of 100 bytes");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 63, 199, 200, 300, 1_000, 40_000})
    void theTableIsSizedForTheDistinctKeysAndIgnoresTheirOrder(int count) {
        long[] keys = hashes(count, count);
        long[] repeated = LongStream.concat(Arrays.stream(keys).sorted(), Arrays.stream(keys))
                .toArray();
        FilterView view = built(SPEC, repeated);
        assertThat(found(view, keys)).isEqualTo(count);
        assertThat(view.spec().keys()).isEqualTo(count);
        assertThat(view.stats().keys()).isEqualTo(count);
        assertThat(view.stats().overfilled()).isFalse();
        assertThat(view.stats().bits())
                .isEqualTo(Filters.plan("ribbon", SPEC.withKeys(0)).bitsAt(count));
        assertThat(FilterFiles.toBytes(view)).isEqualTo(FilterFiles.toBytes(built(SPEC, keys)));
        assertThat(found(view, hashes(-1, 20_000)))
                .isCloseTo((int) (20_000 * view.stats().expectedFpr()), within(count == 0 ? 0 : 60));
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 1_000, 5_000, 30_000})
    void mostFirstAttemptsSucceed(int count) {
        RibbonShape shape = RibbonShape.size(SPEC.withKeys(count));
        assertThat(IntStream.range(0, 20).filter(seed -> Solver.attempt(shape, sorted(hashes(seed, count), 0)) != null))
                .hasSizeGreaterThanOrEqualTo(count < 1_000 ? 12 : 16);
    }

    @Test
    void keysThatWereChosenToShareTheirRowsBuildUnderAnotherSeed() {
        long[] states =
                Arrays.stream(hashes(1, 3_000)).map(state -> state >>> 20).toArray();
        long[] chosen = new SortedStates(states, states.length, 0, new BitSet())
                .hashes(false)
                .bySegment(1, 0)
                .hashes;
        assertThat(Arrays.stream(chosen).map(hash -> HashLog.mix(hash, 0)))
                .containsExactly(Arrays.stream(states).boxed().toArray(Long[]::new));
        assertThat(Solver.attempt(RibbonShape.size(SPEC.withKeys(3_000)), sorted(chosen, 0)))
                .isNull();
        assertThat(found(built(SPEC, chosen), chosen)).isEqualTo(chosen.length);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 3_000, 70_000})
    void statesAreSortedWithoutRepeats(int count) {
        long[] hashes = new SplittableRandom(count).longs(count, 0, count + 1L).toArray();
        Arrays.fill(hashes, 0, count / 50, 7);
        SortedStates sorted = sorted(hashes, 5);
        assertThat(Arrays.copyOf(sorted.states, sorted.count))
                .isEqualTo(Arrays.stream(hashes)
                        .map(hash -> HashLog.mix(hash, 5) ^ Long.MIN_VALUE)
                        .sorted()
                        .distinct()
                        .map(state -> state ^ Long.MIN_VALUE)
                        .toArray());
        assertThat(sorted(sorted.hashes(false).bySegment(1, 0).hashes, 5).states)
                .isEqualTo(Arrays.copyOf(sorted.states, sorted.count));
    }

    private static SortedStates sorted(long[] hashes, long seed) {
        HashLog log = new HashLog();
        log.add(hashes, 0, hashes.length);
        return SortedStates.of(log, seed);
    }

    @Test
    void anEmptyFilterOverwritesJustTheAnswersItIsAskedFor() {
        FilterView empty = built(SPEC.withFpr(0.6), new long[0]);
        boolean[] answers = {true, true, true};

        assertThat(empty.mightContainHashes(new long[3], 1, 2, answers)).isZero();
        assertThat(answers).containsExactly(true, false, true);
        assertThat(LongStream.of(hashes(1, 100)).filter(empty::mightContainHash))
                .isEmpty();
    }

    @Test
    void aSpecThatAllowedGrowthIsCutToTheKeysThatCame() {
        FilterSpec spec = built(SPEC.withMaxKeys(SPEC.keys()), hashes(1, 100)).spec();

        assertThat(spec.maxKeys()).isEqualTo(100);
        assertThat(built(spec, hashes(2, 100)).stats().keys()).isEqualTo(100);
    }

    @Test
    void theProviderDescribesItself() {
        RibbonProvider provider = new RibbonProvider();

        assertThat(provider.description()).contains("ribbon filter");
        assertThat(provider.coordinates()).isEqualTo("io.tamis:tamis-" + provider.name());
        assertThat(provider.plan(SPEC).refusesWhenFull()).isFalse();
    }

    @Test
    void aTargetThatIsExactlyASizesRateTakesThatSize() {
        FilterPlan plan = Filters.plan("ribbon", SPEC);

        assertThat(Filters.plan("ribbon", SPEC.withFpr(plan.fprAt(SPEC.keys()))).bits())
                .isEqualTo(plan.bits());
    }

    @Test
    void whatItCannotHonourIsRefused() {
        assertThatExceptionOfType(RefusedSpecException.class)
                .isThrownBy(() -> RibbonFilter.builder(SPEC.withFpr(1e-10)))
                .withMessageContaining("at most 32 bits");
        assertThatExceptionOfType(RefusedSpecException.class)
                .isThrownBy(() -> RibbonFilter.builder(SPEC.withKeys(1_500_000_001)))
                .withMessageContaining("0 to 1500000000 keys");
    }

    @Test
    @Tag("large")
    void halfABillionKeysBuildWithinTheirMemory() {
        int count = Integer.getInteger("tamis.ribbon.keys", 500_000_000);
        FilterBuilder builder = RibbonFilter.builder(SPEC.withKeys(count).singleThreaded());
        LongStream.range(0, count).forEach(builder::add);
        long start = System.nanoTime();
        FilterView view = builder.build();
        System.out.printf("ribbon, %,d keys: built in %d ns per key%n", count, (System.nanoTime() - start) / count);
        long found = 0;
        for (long from = 0; from < count; from += 10_000) {
            found += view.mightContainEach(LongStream.range(from, from + 10_000).toArray(), new boolean[10_000]);
        }
        assertThat(found).isEqualTo(count);
        assertThat(LongStream.range(-2_000_000, 0).filter(view::mightContain).count())
                .isBetween(19_300L, 20_600L);
    }
}
