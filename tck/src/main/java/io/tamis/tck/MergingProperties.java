package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.IntersectableFilter;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.RefusedMergeException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A merge gives the union or changes nothing, and never changes its argument. */
@Needs(Capability.MERGE)
interface MergingProperties {

    @Property(tries = 20, seed = "13")
    default void mergeHoldsTheKeysOfBothAndLeavesTheOtherAlone(
            Subject subject,
            @ForAll @IntRange(max = 2_000) int ownCount,
            @ForAll @IntRange(max = 2_000) int otherCount,
            @ForAll boolean frozen) {
        FilterSpec spec = subject.spec(ownCount + otherCount);
        long[] own = Hashes.random(1, ownCount);
        long[] others = Hashes.random(2, otherCount);
        MergeableFilter filter = (MergeableFilter) subject.filled(spec, own);
        MembershipFilter live = subject.filled(spec, others);
        FilterView other = frozen ? live.freeze() : live;
        Snapshot before = new Snapshot(other, others);

        assertThat(filter.canMerge(other)).as("canMerge").isTrue();
        filter.merge(other);
        long[] union = Hashes.concat(own, others);
        Hashes.assertAllFound(filter, union);
        if (subject.has(Capability.DELETE)) {
            RemovingProperties.assertEachCanBeRemoved(filter, union);
        }
        Hashes.offer(filter, Hashes.random(3, 2_000));
        before.assertMatches(other, "in the filter that was merged from");
    }

    @Example
    @Needs({Capability.MERGE, Capability.DELETE})
    default void mergeAddsUpCopies(Subject subject) {
        FilterSpec spec = subject.spec(4_000);
        long[] keys = Hashes.random(1, 500);
        MergeableFilter filter = (MergeableFilter) subject.filled(spec, keys);
        filter.merge(subject.filled(spec, keys));
        RemovingProperties.assertEachCanBeRemoved(filter, keys);
        Hashes.assertAllFound(filter, keys);
    }

    /** A filter that counts copies takes them again at every merge, and is left out. */
    @Example
    default void replicasThatMergeIntoEachOtherStopChanging(Subject subject) {
        if (subject.has(Capability.DELETE)) {
            return;
        }
        FilterSpec spec = subject.spec(1_000);
        long[] keys = Hashes.random(1, 4_000);
        MergeableFilter left = subject.create(spec, MergeableFilter.class);
        MergeableFilter right = subject.create(spec, MergeableFilter.class);
        for (int from = 0; from < keys.length; from += 200) {
            left.addHashes(keys, from, from + 100);
            right.addHashes(keys, from + 100, from + 200);
            left.merge(right);
            right.merge(left);
        }
        Snapshot settled = new Snapshot(left, keys);
        left.merge(right);
        settled.assertMatches(left, "after merging what was there already");
        Hashes.assertAllFound(right, keys);
        assertThat(left.stats().bits())
                .isLessThanOrEqualTo(3 * subject.plan(spec).bitsAt(keys.length));
    }

    @Example
    @Needs(Capability.INTERSECT)
    default void intersectionReportsWhatBothReportedAndStatesItsRate(Subject subject) {
        FilterSpec spec = subject.spec(3_000, 0.1);
        RateSample.assertAgreesWithStats(20_000, trial -> {
            long[] keys = Hashes.random(trial, 4_000);
            IntersectableFilter filter = (IntersectableFilter) subject.filled(spec, Arrays.copyOf(keys, 3_000));
            FilterView other =
                    subject.filled(spec, Arrays.copyOfRange(keys, 1_000, 4_000)).freeze();
            boolean[] expected = Hashes.answers(filter, keys);
            for (int i = 0; i < keys.length; i++) {
                expected[i] &= other.mightContainHash(keys[i]);
            }
            filter.intersect(other);
            assertThat(Hashes.answers(filter, keys)).isEqualTo(expected);
            assertThat(filter.stats().keys()).isBetween(1_900L, 3_000L);
            assertThatExceptionOfType(RefusedMergeException.class)
                    .isThrownBy(() -> filter.intersect(subject.create(spec.withHasher(KeyHasher.fast()))));
            return filter;
        });
    }

    @Example
    default void mergeWithItselfChangesNothing(Subject subject) {
        long[] keys = Hashes.random(1, 1_000);
        MergeableFilter filter = (MergeableFilter) subject.filled(subject.spec(1_000), keys);
        Snapshot before = new Snapshot(filter, keys);
        Race.run(() -> filter.merge(filter));
        before.assertMatches(filter, "after merging a filter with itself");
    }

    @Example
    default void mergeOfAnotherHasherOrVariantIsRefusedByName(Subject subject) {
        FilterSpec spec = subject.spec(1_000);
        long[] keys = Hashes.random(1, 400);
        long[] others = Hashes.random(2, 400);
        MergeableFilter filter = (MergeableFilter) subject.filled(spec, keys);
        Snapshot before = new Snapshot(filter, keys);
        for (KeyHasher hasher : List.of(Subject.hasher(1), KeyHasher.random(), KeyHasher.fast())) {
            FilterView other = subject.filled(spec.withHasher(hasher), others);
            Snapshot otherBefore = new Snapshot(other, others);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.merge(other))
                    .withMessageMatching("(?is).*hash.*");
            assertThat(filter.whyCannotMerge(other)).get().asString().containsIgnoringCase("hash");
            otherBefore.assertMatches(other, "in the filter that was refused");
        }
        FilterView twin = subject.filled(spec, others);
        FilterView stranger = (FilterView) Proxy.newProxyInstance(
                FilterView.class.getClassLoader(),
                new Class<?>[] {FilterView.class},
                (proxy, method, arguments) ->
                        method.getName().equals("variant") ? "stranger" : method.invoke(twin, arguments));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> filter.merge(stranger))
                .withMessageContaining("stranger");
        before.assertMatches(filter, "after refused merges");
    }

    @Example
    default void mergeOfAnotherShapeIsRefusedByName(Subject subject) {
        long[] keys = Hashes.random(1, 200);
        long[] others = Hashes.random(2, 200);
        for (FilterSpec otherSpec : List.of(
                subject.spec(500),
                subject.spec(1_010),
                subject.spec(2_000),
                subject.spec(1_000, 1e-4),
                subject.spec(1_000, 0.1))) {
            MergeableFilter filter = (MergeableFilter) subject.filled(subject.spec(1_000), keys);
            FilterView other = subject.filled(otherSpec, others);
            Snapshot before = new Snapshot(filter, keys);
            Snapshot otherBefore = new Snapshot(other, others);
            List<String> differences = differences(filter, other);
            boolean announced = filter.canMerge(other);
            try {
                filter.merge(other);
                assertThat(announced)
                        .as("canMerge, of two filters that were merged")
                        .isTrue();
                Hashes.assertAllFound(filter, Hashes.concat(keys, others));
                // A filter that resizes may take one that differs only in its size.
                if (!subject.has(Capability.RESIZE)) {
                    assertThat(differences)
                            .as("what differs in two filters that were merged")
                            .isEmpty();
                }
            } catch (IllegalArgumentException refused) {
                assertThat(refused)
                        .as("a refusal gives the figures that differ")
                        .hasMessageMatching("(?s).*\\d.*");
                assertThat(differences)
                        .as("a field that differs is named in \"%s\"", refused.getMessage())
                        .anyMatch(refused.toString()::contains);
                assertThat(announced)
                        .as("canMerge, of two filters that were refused")
                        .isFalse();
                before.assertMatches(filter, "after a refused merge");
            }
            otherBefore.assertMatches(other, "in the filter that was merged from");
        }
    }

    @Example
    default void eightFullFiltersMergeWithATrueRateOrAreRefusedWhole(Subject subject) {
        FilterSpec spec = subject.spec(1_000);
        RateSample.assertAgreesWithStats(4_000, trial -> {
            long[] keys = Hashes.random(trial, 8_000);
            MergeableFilter filter = subject.create(spec, MergeableFilter.class);
            int held = 0;
            while (held < keys.length && mergedOrUnchanged(subject, filter, spec, keys, held)) {
                held += 1_000;
            }
            assertThat(held).as("keys merged before the first refusal").isGreaterThanOrEqualTo(1_000);
            Hashes.assertAllFound(filter, Arrays.copyOf(keys, held));
            if (filter.stats().bits() == subject.plan(spec).bits()) {
                // For eight Bloom filters at 1% that is 98%.
                assertThat(filter.stats().expectedFpr())
                        .as("the rate of %d merged keys", held)
                        .isCloseTo(subject.plan(spec).fprAt(held), within(0.02));
            }
            if (filter.stats().expectedFpr() > 2 * subject.promisedFpr(spec, spec.keys())) {
                assertThat(filter.stats().overfilled()).as("overfilled()").isTrue();
            }
            return filter;
        });
    }

    /** The fields in which the layouts of two filters differ. */
    private static List<String> differences(FilterView one, FilterView other) {
        Map<String, Long> theirs = other.spec().layout(other.variant());
        return one.spec().layout(one.variant()).entrySet().stream()
                .filter(field -> !field.getValue().equals(theirs.get(field.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean mergedOrUnchanged(
            Subject subject, MergeableFilter filter, FilterSpec spec, long[] keys, int from) {
        long[] shard = Arrays.copyOfRange(keys, from, from + (int) spec.keys());
        Snapshot before = new Snapshot(filter, shard);
        try {
            filter.merge(subject.filled(spec, shard));
            return true;
        } catch (FilterFullException full) {
            before.assertMatches(filter, "after a merge that did not fit");
            return false;
        }
    }
}
