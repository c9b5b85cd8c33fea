package io.tamis.cuckoo;

import static io.tamis.cuckoo.Hashes.assertAllFound;
import static io.tamis.cuckoo.Hashes.filled;
import static io.tamis.cuckoo.Hashes.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.Filters;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthTest {
    @ParameterizedTest
    @CsvSource({"4, false", "4, true", "2, false", "8, false"})
    @Tag("slow")
    void growsToAHundredThousandKeysWhileAThirdAreRemoved(int slots, boolean semiSorted) {
        assertGrows(spec(1_000, 0.01)
                .withMaxKeys(100_000)
                .withOption("bucket-slots", "" + slots)
                .withOption("semi-sorted", "" + semiSorted));
    }

    @Test
    @Tag("large")
    void growsToTenMillionKeysWhileAThirdAreRemoved() {
        assertGrows(spec(1_000, 0.01).withMaxKeys(10_000_000));
        assertGrows(spec(1_000, 0.01).withMaxKeys(10_000_000).withOption("semi-sorted", "true"));
    }

    /** Checks each size at its fullest, just before it doubles. */
    private static void assertGrows(FilterSpec spec) {
        FilterPlan plan = Filters.plan("cuckoo", spec);
        CuckooFilter filter = CuckooFilter.create(spec);
        SplittableRandom random = new SplittableRandom(1);
        long[] strangers = Hashes.random(2, (int) Math.min(spec.maxKeys(), 2_000_000));
        long[] held = new long[(int) spec.maxKeys()];
        int count = 0;
        int sizes = 0;
        for (long adds = 0; count < held.length; sizes++) {
            long goal = Math.min(
                    held.length, plan.bitsAt(count + 1) > filter.stats().bits() ? count + 1 : capacity(filter));
            while (count < goal) {
                if (++adds % 3 == 0) {
                    int victim = random.nextInt(count);
                    assertTrue(filter.removeHash(held[victim]));
                    held[victim] = held[--count];
                }
                held[count] = random.nextLong();
                filter.addHash(held[count++]);
            }
            assertAllFound(filter, Arrays.copyOf(held, count));
            FilterStats stats = filter.stats();
            assertThat(stats.keys()).isEqualTo(count);
            assertThat(stats.bits()).isEqualTo(plan.bitsAt(count));
            assertThat(stats.overfilled()).isFalse();
            assertThat(stats.expectedFpr()).isLessThanOrEqualTo(spec.targetFpr());
            double due = stats.expectedFpr() * strangers.length;
            assertThat((double) Hashes.found(filter, strangers)).isCloseTo(due, within(Hashes.allowance(due)));
        }
        assertThat(sizes).as("checks, before and after each doubling").isGreaterThan(12);
    }

    private static long capacity(CuckooFilter filter) {
        return filter.stats().capacity();
    }

    @Test
    void stopsGrowingAtTheSizeForItsMostKeys() {
        FilterSpec spec = spec(100, 0.01).withMaxKeys(3_000);
        CuckooFilter filter = CuckooFilter.create(spec);
        assertThat(Hashes.fillUntilRefused(filter, 1, 1)).isBetween(3_000L, 6_500L);
        assertThat(filter.stats().bits()).isEqualTo(Filters.plan("cuckoo", spec).bitsAt(3_000));
        assertThat(filter.stats().overfilled()).isTrue();
    }

    @Test
    @Tag("slow")
    void twoCopiesOfEachKeyMakeItGrowEarlyInsteadOfRefusing() {
        CuckooFilter filter = CuckooFilter.create(spec(1_000, 0.01).withMaxKeys(1_000_000));
        long[] keys = Hashes.random(1, 50_000);
        for (long key : keys) {
            filter.addHash(key);
            filter.addHash(key);
        }
        assertAllFound(filter, keys);
        assertThat(filter.stats().keys()).isEqualTo(100_000);
    }

    @Test
    void aTableUnderHalfFullDoesNotGrowBecauseAnAddFailed() {
        CuckooFilter filter = CuckooFilter.create(spec(10_000, 0.01).withMaxKeys(1_000_000));
        long bits = filter.stats().bits();
        assertThat(Hashes.fillUntilRefused(filter, 1, 7)).isLessThan(Hashes.slots(filter) / 2);
        assertThat(filter.stats().bits()).isEqualTo(bits);
    }

    @Test
    @Tag("slow")
    void copiesOfOneKeyDoNotDoubleEvenAFullTable() {
        CuckooFilter filter = filled(spec(10_000, 0.01).withMaxKeys(1_000_000), Hashes.random(1, 9_000));
        long bits = filter.stats().bits();
        for (int copy = 0; copy < 100_000; copy++) {
            filter.tryAddHash(42);
        }
        assertThat(filter.stats().keys()).isEqualTo(9_012);
        assertThat(filter.stats().bits()).isEqualTo(bits);
    }

    @ParameterizedTest
    @CsvSource({"10, false", "10, true", "18, false", "40, true", "64, false"})
    void resizeChangesNoAnswerAndMakesRoom(int bits, boolean semiSorted) {
        CuckooFilter filter = CuckooFilter.create(
                spec(1_000, 0.01).withOption("fingerprint-bits", "" + bits).withOption("semi-sorted", "" + semiSorted));
        int held = (int) Hashes.fillUntilRefused(filter, 1, 1);
        long[] probes = Hashes.random(1, 50_000);
        boolean[] before = new boolean[probes.length];
        filter.mightContainHashes(probes, 0, probes.length, before);
        long slots = Hashes.slots(filter);

        filter.resize(8_000);

        boolean[] after = new boolean[probes.length];
        filter.mightContainHashes(probes, 0, probes.length, after);
        assertThat(after).isEqualTo(before);
        assertThat(Hashes.slots(filter)).isEqualTo(8 * slots);
        assertThat(Hashes.field(filter, "fingerprint-bits")).isEqualTo(bits - 3);
        filter.addHashes(probes, held, 8_000);
        assertThat(filter.stats().overfilled()).isFalse();
        assertThat(Arrays.stream(probes, 0, 8_000).filter(filter::removeHash).count())
                .isEqualTo(8_000);
    }

    @Test
    void resizeNeverShrinksAndIsRefusedWhenNoBitIsLeft() {
        long[] keys = Hashes.random(1, 1_000);
        CuckooFilter filter = filled(spec(1_000, 0.01), keys);
        FilterStats before = filter.stats();
        filter.resize(0);
        filter.resize(before.capacity());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> filter.resize(9_000))
                .withMessageContaining("4 doublings")
                .withMessageContaining("withMaxKeys")
                .withMessageMatching(".*at most 8\\d{3} keys.*");
        assertThat(filter.stats()).isEqualTo(before);
        assertAllFound(filter, keys);
    }

    @ParameterizedTest
    @CsvSource({"50, 9000", "9000, 50", "3000, 3000", "0, 0"})
    void filtersOfOneGrowingSpecMergeAtAnySizes(int ownCount, int otherCount) {
        FilterSpec spec = spec(100, 0.01).withMaxKeys(20_000);
        long[] keys = Hashes.random(1, ownCount + otherCount);
        CuckooFilter filter = filled(spec, Arrays.copyOf(keys, ownCount));

        filter.merge(filled(spec, Arrays.copyOfRange(keys, ownCount, keys.length)));

        assertThat(filter.stats()).isEqualTo(filled(spec, keys).stats());
        assertThat(Arrays.stream(keys).filter(filter::removeHash).count()).isEqualTo(keys.length);
    }

    @Test
    void aMergeThatCannotFitDoesNotGrowTheFilter() {
        FilterSpec spec = spec(100, 0.01).withMaxKeys(3_000);
        CuckooFilter filter = filled(spec, Hashes.random(1, 1_500));
        CuckooFilter full = CuckooFilter.create(spec);
        Hashes.fillUntilRefused(full, 2, 1);
        FilterStats before = filter.stats();
        assertThatExceptionOfType(FilterFullException.class).isThrownBy(() -> filter.merge(full));
        assertThat(filter.stats()).isEqualTo(before);
    }
}
