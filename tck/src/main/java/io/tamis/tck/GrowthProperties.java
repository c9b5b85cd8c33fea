package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.ResizableFilter;
import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.Tag;

/** A filter that outgrows its plan keeps the target if it promised to, and tells the truth if it did not. */
interface GrowthProperties {

    @Example
    default void maxKeysAreHonouredOrRefusedByThePlan(Subject subject) {
        FilterSpec spec = subject.spec(1_000).withMaxKeys(64_000);
        if (subject.accepts(spec)) {
            FilterPlan plan = subject.plan(spec);
            assertThat(plan.maxKeys()).isGreaterThanOrEqualTo(64_000);
            for (long keys = 1_000; keys <= 64_000; keys += 1_000) {
                assertThat(plan.fprAt(keys)).isLessThanOrEqualTo(subject.promisedFpr(spec, keys));
                assertThat(plan.bitsAt(keys)).isGreaterThanOrEqualTo(plan.bitsAt(keys - 1_000));
            }
        } else {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> subject.holding(spec, new long[0]))
                    .withMessageContaining("grow");
        }
    }

    @Example
    @Needs(Capability.GROW)
    default void growingFilterKeepsEveryKeyAndTheTarget(Subject subject) {
        assertKeepsTheTargetAt(subject, subject.spec(100).withMaxKeys(6_400), 700);
        assertKeepsTheTargetAt(subject, subject.spec(100).withMaxKeys(6_400), 6_400);
        assertKeepsTheTargetAt(subject, subject.spec(0).withMaxKeys(1_000), 1_000);
    }

    @Example
    @Tag("large")
    @Needs(Capability.GROW)
    default void growthFromAHundredKeysToAMillionKeepsTheTarget(Subject subject) {
        assertKeepsTheTargetAt(subject, subject.spec(100).withMaxKeys(1_000_000), 1_000_000);
    }

    @Example
    @Needs({Capability.GROW, Capability.DELETE})
    default void removesOnTheWayUpLoseNoOtherKey(Subject subject) {
        DeletableFilter filter = subject.create(subject.spec(100).withMaxKeys(20_000), DeletableFilter.class);
        long[] kept = Hashes.random(1, 20_000 - 50);
        long[] passing = Hashes.random(2, kept.length);
        for (int i = 0; i < kept.length; i++) {
            filter.addHash(kept[i]);
            if (i >= 50) {
                assertThat(filter.removeHash(passing[i - 50])).isTrue();
            }
            filter.addHash(passing[i]);
        }
        Hashes.assertAllFound(filter, kept);
    }

    @Example
    @Needs(Capability.ADD)
    default void statsTellTheTruthPastThePlan(Subject subject) {
        FilterSpec spec = subject.spec(2_000);
        RateSample.assertAgreesWithStats(10_000, trial -> {
            MembershipFilter filter = subject.create(spec);
            long[] keys = Hashes.random(trial, 6_000);
            int added = 0;
            while (added < keys.length && filter.tryAddHash(keys[added])) {
                added++;
            }
            if (filter.stats().expectedFpr() > 2 * subject.promisedFpr(spec, spec.keys())) {
                assertThat(filter.stats().overfilled()).as("overfilled()").isTrue();
            }
            return filter;
        });
    }

    @Example
    @Needs(Capability.RESIZE)
    default void resizedFilterKeepsItsKeysTakesMoreAndStatesItsRate(Subject subject) {
        FilterSpec spec = subject.spec(1_000, 0.002);
        RateSample.assertAgreesWithStats(20_000, trial -> {
            long[] keys = Hashes.random(trial, 4_000);
            ResizableFilter filter = (ResizableFilter) subject.filled(spec, Arrays.copyOf(keys, 1_000));
            filter.resize(keys.length);
            assertThat(filter.stats().capacity()).isGreaterThanOrEqualTo(keys.length);
            filter.addHashes(keys, 1_000, keys.length);
            Hashes.assertAllFound(filter, keys);
            return filter;
        });
    }

    @Example
    @Needs(Capability.RESIZE)
    default void impossibleResizeIsRefusedAndChangesNothing(Subject subject) {
        long[] keys = Hashes.random(1, 1_000);
        ResizableFilter filter = (ResizableFilter) subject.filled(subject.spec(1_000), keys);
        Snapshot before = new Snapshot(filter, keys);
        for (long size : new long[] {-1, 100_000_000_000L, Long.MAX_VALUE}) {
            assertThatIllegalArgumentException().as("resize(%d)", size).isThrownBy(() -> filter.resize(size));
            before.assertMatches(filter, "after a refused resize");
        }
    }

    private static void assertKeepsTheTargetAt(Subject subject, FilterSpec spec, int count) {
        RateSample sample = RateSample.of(15_000, trial -> {
            long[] keys = Hashes.random(trial, count);
            MembershipFilter filter = subject.filled(spec, keys);
            Hashes.assertAllFound(filter, keys);
            assertThat(filter.stats().bits())
                    .isLessThanOrEqualTo(subject.plan(spec).bitsAt(count));
            return Hashes.falsePositives(filter, trial, 15_000);
        });
        sample.assertAtMost(subject.promisedFpr(spec, count), "the target after growing to " + count + " keys");
    }
}
