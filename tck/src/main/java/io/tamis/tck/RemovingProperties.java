package io.tamis.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Deletable filters count copies, and a remove harms no other key. */
@Needs(Capability.DELETE)
interface RemovingProperties {

    @Example
    default void keyAddedTwiceAndRemovedOnceIsFound(Subject subject) {
        DeletableFilter filter = subject.create(subject.spec(1_000), DeletableFilter.class);
        filter.add("twice");
        filter.add("twice");
        assertThat(filter.remove("twice".getBytes(UTF_8))).isTrue();
        assertThat(filter.mightContain("twice")).isTrue();
        assertThat(filter.remove("twice")).isTrue();
        assertThat(filter.mightContain("twice")).isFalse();
    }

    @Example
    default void removingARejectedKeyReturnsFalseAndChangesNothing(Subject subject) {
        long[] keys = Hashes.random(1, 2_000);
        DeletableFilter filter = (DeletableFilter) subject.filled(subject.spec(keys.length), keys);
        Snapshot before = new Snapshot(filter, keys);
        for (long stranger : Hashes.concat(Hashes.EXTREMES, Hashes.random(2, 2_000))) {
            if (!filter.mightContainHash(stranger)) {
                assertThat(filter.removeHash(stranger)).isFalse();
            }
        }
        before.assertMatches(filter, "after removing rejected keys");
    }

    /** Counters of 2, 4 and 8 bits wrap at 4, 16 and 256 copies. */
    @Example
    default void removingEveryCopyOfOneKeyKeepsTheOthers(Subject subject) {
        long[] others = Hashes.random(1, 1_000);
        for (int offered : new int[] {4, 16, 20, 256, 300}) {
            for (long hash : Hashes.EXTREMES) {
                DeletableFilter filter = subject.create(subject.spec(1_300), DeletableFilter.class);
                int copies = Hashes.offer(filter, Hashes.copies(hash, offered)).length;
                // Copies may fill the only places that another key has. Such a key gets its turn when they are gone.
                long[] refused = Arrays.stream(others)
                        .filter(other -> !filter.tryAddHash(other))
                        .toArray();
                assertThat(refused.length)
                        .as("other keys refused beside %d copies", copies)
                        .isLessThanOrEqualTo(10);
                for (int left = copies; left > 0; left--) {
                    assertThat(filter.removeHash(hash))
                            .as("removing a key that has %d of its %d copies left", left, copies)
                            .isTrue();
                }
                filter.addHashes(refused, 0, refused.length);
                Hashes.assertAllFound(filter, others);
            }
        }
    }

    /** A false positive shares its fingerprint, or all its counters, with keys that are there. */
    @Property(tries = 10, seed = "7")
    default void keysThatShareAFingerprintAreRemovedSeparately(
            Subject subject, @ForAll @IntRange(max = 99) int seed, @ForAll boolean removeTwins) {
        long[] keys = Hashes.random(seed, 900);
        DeletableFilter filter = (DeletableFilter) subject.filled(subject.spec(1_000, 0.05), keys);
        long[] twins = Arrays.stream(Hashes.random(seed + 100, 30_000))
                .filter(filter::mightContainHash)
                .limit(10)
                .toArray();
        long[] acceptedTwins = Hashes.offer(filter, twins);
        if (subject.has(Capability.FREE_SHAPE)) {
            assertThat(acceptedTwins).as("false positives that were added").hasSize(10);
        }

        assertEachCanBeRemoved(filter, removeTwins ? acceptedTwins : keys);

        Hashes.assertAllFound(filter, removeTwins ? keys : acceptedTwins);
    }

    @Example
    default void churnLosesNoKeyAndForgetsTheRemovedOnes(Subject subject) {
        int held = 1_000;
        int removed = 3 * held;
        FilterSpec spec = subject.spec(held);
        double[] stated = new double[RateSample.FILTERS];
        RateSample stillFound = RateSample.of(removed, trial -> {
            long[] keys = Hashes.random(trial, removed + held);
            DeletableFilter filter = (DeletableFilter) subject.filled(spec, Arrays.copyOf(keys, held));
            for (int i = 0; i < removed; i++) {
                assertThat(filter.removeHash(keys[i])).isTrue();
                filter.addHash(keys[held + i]);
            }
            Hashes.assertAllFound(filter, Arrays.copyOfRange(keys, removed, keys.length));
            stated[trial] = filter.stats().expectedFpr();
            return filter.mightContainHashes(keys, 0, removed, new boolean[removed]);
        });
        // A removed key may have stuck its own counters, so it is somewhat likelier to be found than a stranger.
        stillFound.assertAtMost(
                2 * Arrays.stream(stated).average().orElseThrow(), "twice expectedFpr(), among removed keys");
    }

    /** If two of the keys shared one entry, the second could not be removed. */
    static void assertEachCanBeRemoved(FilterView filter, long... keys) {
        for (long key : keys) {
            assertThat(((DeletableFilter) filter).removeHash(key))
                    .as("removing the held hash %#x", key)
                    .isTrue();
        }
    }
}
