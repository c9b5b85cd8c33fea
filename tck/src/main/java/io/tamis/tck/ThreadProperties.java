package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.IntersectableFilter;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import io.tamis.spi.provider.AtomicFilter;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import net.jqwik.api.Example;

/**
 * Filters are safe for any number of threads. The tables are small, so that threads meet on one word, and each race is
 * run many times. A sound filter never fails; a racy one can get lucky, above all on one core.
 */
interface ThreadProperties {

    @Example
    @Needs(Capability.ADD)
    default void racingAddsLoseNoKey(Subject subject) {
        int each = 3_000;
        long[] keys = Hashes.random(1, 3 * each);
        MembershipFilter[] filters = filters(subject, subject.spec(keys.length), 24);
        inStep(
                filters,
                (round, filter) -> Arrays.stream(keys, 0, each).forEach(filter::addHash),
                (round, filter) -> Arrays.stream(keys, each, 2 * each).forEach(filter::addHash),
                (round, filter) -> filter.addHashes(keys, 2 * each, 3 * each));
        assertAllFoundInEach(filters, keys);
    }

    @Example
    @Needs(Capability.ADD)
    default void atomicWritesGiveTheFilterThatPlainOnesGive(Subject subject) {
        FilterSpec spec = subject.spec(4_000);
        long[] keys = Hashes.random(1, 3_000);
        MembershipFilter plain = subject.create(spec.singleThreaded());
        MembershipFilter atomic = writingAtomically(subject.create(spec));
        for (MembershipFilter filter : List.of(plain, atomic)) {
            Arrays.stream(keys, 0, 500).forEach(filter::addHash);
            filter.addHashes(keys, 500, 1_500);
            if (filter instanceof MergeableFilter mergeable) {
                mergeable.merge(subject.filled(spec, Arrays.copyOfRange(keys, 2_000, 3_000)));
            }
            if (filter instanceof IntersectableFilter intersectable) {
                intersectable.intersect(subject.filled(spec, Arrays.copyOfRange(keys, 100, 2_900)));
            }
            if (filter instanceof DeletableFilter) {
                RemovingProperties.assertEachCanBeRemoved(filter, Arrays.copyOf(keys, 300));
            }
            Arrays.stream(keys, 1_500, 2_000).forEach(filter::addHashIfAbsent);
        }
        Hashes.assertAllFound(atomic, Arrays.copyOfRange(keys, 300, 2_000));
        new Snapshot(plain, keys).assertMatches(atomic, "between plain and atomic writes");
    }

    @Example
    @Needs(Capability.ADD)
    default void atMostOneThreadIsToldThatAKeyIsNew(Subject subject) {
        long[] keys = Hashes.random(1, 3_000);
        // An expiring filter counts every call as an add.
        FilterSpec spec = subject.has(Capability.GROW) ? growing(subject, keys.length) : subject.spec(3L * keys.length);
        MembershipFilter[] filters = filters(subject, spec, 24);
        AtomicIntegerArray told = new AtomicIntegerArray(filters.length * keys.length);
        Move claimAll = (round, filter) -> {
            for (int i = 0; i < keys.length; i++) {
                if (filter.addHashIfAbsent(keys[i])) {
                    told.incrementAndGet(round * keys.length + i);
                }
            }
        };
        inStep(filters, claimAll, claimAll, claimAll);
        assertThat(IntStream.range(0, told.length()).map(told::get).max().orElseThrow())
                .as("the most threads that were told that one key is new")
                .isEqualTo(1);
        assertAllFoundInEach(filters, keys);
    }

    @Example
    @Needs(Capability.ADD)
    default void settledKeysAreFoundWhileOthersAreAdded(Subject subject) {
        long[] others = Hashes.random(2, 1_000);
        assertSettledKeysSurvive(
                subject,
                subject.spec(4_000),
                (round, filter) -> Arrays.stream(others).forEach(filter::addHash));
    }

    /** The table is at its planned load, where adds move the most entries. */
    @Example
    @Needs(Capability.DELETE)
    default void settledKeysAreFoundWhileOthersComeAndGo(Subject subject) {
        assertSettledKeysSurvive(subject, subject.spec(3_200), churn(2), churn(3));
    }

    @Example
    @Needs(Capability.GROW)
    default void settledKeysAreFoundWhileTheFilterGrows(Subject subject) {
        long[] others = Hashes.random(2, 6_000);
        long[] more = Hashes.random(3, 6_000);
        assertSettledKeysSurvive(
                subject,
                growing(subject, 15_000),
                (round, filter) -> {
                    Arrays.stream(others).forEach(filter::addHash);
                    Hashes.assertAllFound(filter, others);
                },
                (round, filter) -> {
                    filter.addHashes(more, 0, more.length);
                    Hashes.assertAllFound(filter, more);
                });
    }

    @Example
    @Needs(Capability.RESIZE)
    default void settledKeysAreFoundWhileTheFilterIsResized(Subject subject) {
        assertSettledKeysSurvive(subject, subject.spec(3_000, 0.001), (round, filter) -> {
            for (long keys : new long[] {6_000, 12_000, 3_000, 24_000}) {
                ((ResizableFilter) filter).resize(keys);
            }
        });
    }

    @Example
    @Needs(Capability.MERGE)
    default void noKeyIsLostWhileFiltersAreMergedIn(Subject subject) {
        FilterSpec spec = subject.spec(8_000);
        long[] merged = Hashes.random(2, 2_000);
        long[] added = Hashes.random(3, 3_000);
        FilterView shard = subject.filled(spec, merged).freeze();
        MembershipFilter[] filters = assertSettledKeysSurvive(
                subject,
                spec,
                (round, filter) -> ((MergeableFilter) filter).merge(shard),
                (round, filter) -> Arrays.stream(added).forEach(filter::addHash));
        assertAllFoundInEach(filters, Hashes.concat(merged, added));
    }

    @Example
    @Needs(Capability.MERGE)
    default void twoFiltersMergeIntoEachOtherWithoutDeadlock(Subject subject) {
        FilterSpec spec = subject.spec(4_000);
        long[] left = Hashes.random(1, 500);
        long[] right = Hashes.random(2, 500);
        MembershipFilter[] lefts = filters(subject, spec, 60);
        MembershipFilter[] rights = filters(subject, spec, lefts.length);
        for (int round = 0; round < lefts.length; round++) {
            lefts[round].addHashes(left, 0, left.length);
            rights[round].addHashes(right, 0, right.length);
        }
        inStep(
                lefts,
                (round, filter) -> ((MergeableFilter) filter).merge(rights[round]),
                (round, filter) -> ((MergeableFilter) rights[round]).merge(filter));
        assertAllFoundInEach(lefts, Hashes.concat(left, right));
        assertAllFoundInEach(rights, Hashes.concat(left, right));
    }

    @Example
    default void builderTakesKeysFromSeveralThreads(Subject subject) {
        long[] keys = Hashes.random(1, 30_000);
        FilterBuilder builder = subject.provider().builder(subject.spec(keys.length));
        Race.run(
                () -> Arrays.stream(keys, 0, 20_000).forEach(builder::addHash),
                () -> Arrays.stream(keys, 10_000, 25_000).forEach(builder::addHash),
                () -> builder.addHashes(keys, 15_000, 30_000));
        Hashes.assertAllFound(builder.build(), keys);
    }

    /** One thread's part in one round of a race. */
    interface Move {
        void make(int round, MembershipFilter filter) throws Exception;
    }

    /** Settles 3,000 keys in each of some filters, then looks them up while the other moves are made. */
    static MembershipFilter[] assertSettledKeysSurvive(Subject subject, FilterSpec spec, Move... others) {
        long[] settled = settledKeys();
        MembershipFilter[] filters = filters(subject, spec, 16);
        for (MembershipFilter filter : filters) {
            filter.addHashes(settled, 0, settled.length);
        }
        Move[] moves = Arrays.copyOf(others, others.length + 1);
        moves[others.length] = (round, filter) -> {
            for (int pass = 0; pass < 3; pass++) {
                Hashes.assertAllFound(filter, settled);
            }
        };
        inStep(filters, moves);
        assertAllFoundInEach(filters, settled);
        return filters;
    }

    private static void assertAllFoundInEach(MembershipFilter[] filters, long[] keys) {
        Arrays.stream(filters).forEach(filter -> Hashes.assertAllFound(filter, keys));
    }

    static long[] settledKeys() {
        return Hashes.random(1, 3_000);
    }

    private static Move churn(long seed) {
        long[] keys = Hashes.random(seed, 2_000);
        return (round, filter) -> {
            for (int from = 0; from < keys.length; from += 100) {
                long[] passing = Arrays.copyOfRange(keys, from, from + 100);
                RemovingProperties.assertEachCanBeRemoved(filter, Hashes.offer(filter, passing));
            }
        };
    }

    private static FilterSpec growing(Subject subject, long maxKeys) {
        return subject.spec(200).withMaxKeys(maxKeys);
    }

    /** Every second one writes atomically from the start. The others change to that when their writers first meet. */
    private static MembershipFilter[] filters(Subject subject, FilterSpec spec, int rounds) {
        return IntStream.range(0, rounds)
                .mapToObj(i -> i % 2 == 0 ? subject.create(spec) : writingAtomically(subject.create(spec)))
                .toArray(MembershipFilter[]::new);
    }

    /** An {@link AtomicFilter} uses plain stores until two writers happen to meet, which a test can't rely on. */
    private static MembershipFilter writingAtomically(MembershipFilter filter) {
        if (filter instanceof AtomicFilter<?>) {
            try {
                Field sole = AtomicFilter.class.getDeclaredField("sole");
                Field met = sole.getType().getDeclaredField("met");
                AccessibleObject.setAccessible(new Field[] {sole, met}, true);
                met.setBoolean(sole.get(filter), true);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("tamis-tck and tamis-spi must have the same version", e);
            }
        }
        return filter;
    }

    /** Gives each move a thread. The threads start on each filter together. */
    private static void inStep(MembershipFilter[] filters, Move... moves) {
        Phaser step = new Phaser(moves.length);
        Race.run(Arrays.stream(moves)
                .map(move -> (Race.Task) () -> {
                    for (int round = 0; round < filters.length; round++) {
                        Race.meet(step);
                        move.make(round, filters[round]);
                    }
                })
                .toArray(Race.Task[]::new));
    }
}
