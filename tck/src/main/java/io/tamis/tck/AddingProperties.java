package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.MembershipFilter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** No accepted key is lost, up to the plan or past it, and a refusal changes nothing. */
interface AddingProperties {

    @Property(tries = 60, seed = "4")
    default void plannedKeysAreAllAcceptedAndFound(
            Subject subject, @ForAll @IntRange(max = 3_000) int count, @ForAll @IntRange(min = 1, max = 5) int digits) {
        long[] keys = Hashes.random(count, count);
        Hashes.assertAllFound(subject.holding(subject.spec(count, Math.pow(10, -digits)), keys), keys);
    }

    @Example
    @Needs(Capability.ADD)
    default void refusedAddKeepsEveryEarlierKey(Subject subject) {
        FilterSpec spec = subject.spec(10_000);
        MembershipFilter filter = subject.create(spec);
        long[] keys = Hashes.random(1, 50_000);
        int first = 0;
        while (first < keys.length && filter.tryAddHash(keys[first])) {
            first++;
        }
        assertThat(first).as("adds before the first refusal").isGreaterThanOrEqualTo(10_000);
        if (first < keys.length) {
            assertThat(subject.plan(spec).refusesWhenFull())
                    .as("refusesWhenFull() of a filter that refused")
                    .isTrue();
        }
        long[] later = Hashes.offer(filter, Hashes.random(2, 1_000));
        Hashes.assertAllFound(filter, subject.remembered(spec, Hashes.concat(Arrays.copyOf(keys, first), later)));
    }

    @Property(tries = 10, seed = "5")
    @Needs(Capability.ADD)
    default void keysPastThePlanAreAcceptedOrRefusedOneByOne(Subject subject, @ForAll @IntRange(max = 99) int seed) {
        FilterSpec spec = subject.spec(100);
        MembershipFilter filter = subject.create(spec);
        Race.run(() -> {
            long[] accepted = Hashes.offer(filter, Hashes.random(seed, 400));
            assertThat(accepted.length).isGreaterThanOrEqualTo(100);
            Hashes.assertAllFound(filter, subject.remembered(spec, accepted));
        });
    }

    @Example
    @Needs(Capability.ADD)
    default void fullFilterTakesAPrefixOfABatchAndThenChangesNoMore(Subject subject) {
        FilterSpec spec = subject.spec(300);
        MembershipFilter filter = subject.create(spec);
        int from = 7;
        long[] keys = Hashes.random(1, 30_000);

        FilterFullException full =
                catchThrowableOfType(FilterFullException.class, () -> filter.addHashes(keys, from, keys.length));

        int end = full == null ? keys.length : from + Math.toIntExact(full.accepted());
        long[] prefix = Arrays.copyOfRange(keys, from, end);
        assertThat(prefix.length).as("the accepted prefix").isGreaterThanOrEqualTo(300);
        Hashes.assertAllFound(filter, subject.remembered(spec, prefix));
        if (full != null) {
            Snapshot ofPrefix = new Snapshot(subject.filled(spec, prefix), keys);
            ofPrefix.assertMatches(filter, "between a refused batch and its prefix alone");
            assertThat(filter.tryAddHash(keys[end]))
                    .as("the refused key, again")
                    .isFalse();
            assertThatExceptionOfType(FilterFullException.class).isThrownBy(() -> filter.addHash(keys[end]));
            ofPrefix.assertMatches(filter, "after refused adds");
        }
    }

    @Example
    @Needs(Capability.ADD)
    default void oneKeyAddedOverAndOverLosesNothingAndTakesNoRoom(Subject subject) {
        FilterSpec spec = subject.spec(2_000);
        long[] others = Hashes.random(1, 1_000);
        MembershipFilter filter = subject.filled(spec, others);
        Race.run(() -> {
            // Processor time, so that other work on the machine does not count.
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long start = threads.getCurrentThreadCpuTime();
            long[] accepted = Hashes.concat(others, Hashes.offer(filter, Hashes.copies(42, 100_000)));
            assertThat(Duration.ofNanos(threads.getCurrentThreadCpuTime() - start))
                    .as("the processor time of 100,000 adds of one key")
                    .isLessThan(Duration.ofSeconds(10));
            assertThat(accepted.length).isGreaterThan(others.length);
            Hashes.assertAllFound(
                    filter,
                    Arrays.stream(subject.remembered(spec, accepted)).distinct().toArray());
            // Only a filter that counts copies has a reason to grow.
            long allowed = subject.has(Capability.DELETE)
                    ? 2
                            * subject.plan(spec)
                                    .bitsAt(Math.min(
                                            accepted.length, subject.plan(spec).maxKeys()))
                    : subject.plan(spec).bitsAt(spec.keys());
            assertThat(filter.stats().bits()).isLessThanOrEqualTo(allowed);
        });
    }

    @Property(tries = 8, seed = "6")
    @Needs(Capability.ADD)
    default void fourCopiesOfEveryKeyLoseNoAcceptedKey(
            Subject subject, @ForAll @IntRange(min = 1, max = 2_500) int count, @ForAll boolean inARow) {
        FilterSpec spec = subject.spec(4L * count);
        long[] keys = Hashes.random(count, count);
        long[] adds = IntStream.range(0, 4 * count)
                .mapToLong(i -> keys[inARow ? i / 4 : i % count])
                .toArray();
        MembershipFilter filter = subject.create(spec);
        Hashes.assertAllFound(filter, Hashes.offer(filter, adds));
    }

    /** Whichever way a variant maps hashes to slots, some of these land in the last slot of so small a table. */
    @Example
    @Needs(Capability.ADD)
    default void manyCopiesInAnySlotLoseNoAcceptedKey(Subject subject) {
        FilterSpec spec = subject.spec(60);
        long[] others = Hashes.random(1, 20);
        for (long hash : Hashes.concat(Hashes.EXTREMES, Hashes.random(2, 120))) {
            MembershipFilter filter = subject.filled(spec, others);
            long[] copies = Hashes.offer(filter, Hashes.copies(hash, 300));
            long[] later = Hashes.offer(filter, Hashes.random(3, 10));
            Hashes.assertAllFound(filter, subject.remembered(spec, Hashes.concat(others, copies, later)));
        }
    }

    @Example
    @Needs(Capability.ADD)
    default void addIfAbsentIsTrueExactlyForKeysThatWereNotFound(Subject subject) {
        MembershipFilter filter = subject.create(subject.spec(6_000, 0.05));
        long[] keys = Hashes.random(1, 3_000);
        for (long key : keys) {
            boolean found = filter.mightContain(key);
            assertThat(filter.addIfAbsent(key)).isEqualTo(!found);
            assertThat(filter.addIfAbsent(key)).isFalse();
        }
        assertThat(filter.mightContainEach(keys, new boolean[keys.length])).isEqualTo(keys.length);
    }
}
