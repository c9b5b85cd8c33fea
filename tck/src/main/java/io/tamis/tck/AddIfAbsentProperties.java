package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;

/** A false positive of {@code addIfAbsent} stores nothing and is final, so it must neither meet a remove nor get common. */
interface AddIfAbsentProperties {

    @Example
    @Needs(Capability.DELETE)
    default void removeIsRefusedOnceAddIfAbsentWasCalled(Subject subject) throws IOException {
        FilterSpec spec = subject.spec(100);
        long[] keys = {1, 2};
        DeletableFilter filter = (DeletableFilter) subject.filled(spec, Arrays.copyOf(keys, 1));
        filter.addHashIfAbsent(keys[1]);
        List<FilterView> heirs = new ArrayList<>(List.of(
                filter,
                Filters.copy(filter),
                subject.reloaded(filter),
                subject.reloaded(Filters.copy(filter).freeze())));
        if (subject.has(Capability.MERGE)) {
            MergeableFilter merged = subject.create(spec, MergeableFilter.class);
            merged.merge(filter);
            heirs.add(merged);
        }

        for (FilterView heir : heirs) {
            DeletableFilter live = (DeletableFilter) heir;
            assertThatIllegalStateException()
                    .isThrownBy(() -> live.removeHash(keys[0]))
                    .withMessageContaining("addIfAbsent");
            if (live instanceof ResizableFilter resizable) {
                resizable.resize(100);
            }
            live.addHash(3);
            assertThat(live.sharesEntries()).isTrue();
            Hashes.assertAllFound(live, new long[] {1, 2, 3});
        }
    }

    @Example
    @Needs({Capability.DELETE, Capability.CLEAR})
    default void clearedFilterRemovesAgain(Subject subject) {
        ClearableFilter filter = subject.create(subject.spec(100), ClearableFilter.class);
        filter.addHashIfAbsent(1);

        filter.clear();

        filter.addHash(2);
        RemovingProperties.assertEachCanBeRemoved(filter, 2);
    }

    @Example
    @Needs({Capability.ADD, Capability.FREE_SHAPE})
    default void addIfAbsentStopsBeforeItDropsManyNewKeys(Subject subject) {
        FilterSpec spec = subject.spec(5_000);
        MembershipFilter filter = subject.create(spec);
        long[] keys = Hashes.random(1, 50_000);
        int offered = 0;
        int dropped = 0;
        try {
            for (; offered < keys.length; offered++) {
                dropped += filter.addHashIfAbsent(keys[offered]) ? 0 : 1;
            }
        } catch (FilterFullException stopped) {
            assertThat(offered).as("keys taken before the refusal").isGreaterThanOrEqualTo(5_000);
        }

        assertThat(filter.stats().expectedFpr()).isLessThan(12 * spec.targetFpr());
        assertThat((double) dropped / offered).isLessThan(10 * spec.targetFpr());
    }

    @Example
    @Needs(Capability.ADD)
    default void addIfAbsentSeesAtOnceThatOtherWritesOverfilledTheFilter(Subject subject) throws IOException {
        FilterSpec spec = subject.spec(1_000);
        for (boolean inOneBatch : new boolean[] {false, true}) {
            MembershipFilter filter = subject.create(spec);
            filter.addHashIfAbsent(0);
            long[] keys = Hashes.random(1, 10_000);
            if (inOneBatch && !subject.plan(spec).refusesWhenFull()) {
                filter.addHashes(keys, 0, keys.length);
            } else {
                Hashes.offer(filter, keys);
            }
            if (!filter.stats().overfilled() || filter.stats().expectedFpr() < 10 * spec.targetFpr()) {
                return;
            }

            FilterView loaded = subject.reloaded(filter);
            for (FilterView full : List.of(filter, loaded, filter)) {
                assertThatExceptionOfType(FilterFullException.class)
                        .isThrownBy(() -> ((MembershipFilter) full).addHashIfAbsent(1))
                        .withMessageContaining("addIfAbsent");
            }
            if (filter instanceof ClearableFilter clearable) {
                clearable.clear();
                assertThat(filter.addHashIfAbsent(1)).isTrue();
            }
        }
    }
}
