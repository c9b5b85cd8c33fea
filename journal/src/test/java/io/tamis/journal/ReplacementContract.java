package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** What a journaled filter promises in every home when a rebuilt filter takes its place. */
public abstract class ReplacementContract extends JournalContract {
    /** Returns a time that is later than every write so far. */
    protected static Instant afterTheWrites(JournaledFilter filter) throws InterruptedException {
        Thread.sleep(2);
        return filter.now();
    }

    @Test
    void aReplacementGetsTheAddsSinceButNotTheRemoves() throws Exception {
        FilterSpec larger = SPEC.withKeys(9_000);
        try (JournaledFilter.Deletable filter = openCuckoo()) {
            filter.addAll(range(0, 100));
            Instant since = afterTheWrites(filter);
            FilterBuilder builder = Filters.builder("cuckoo", larger).assumeDistinct();
            builder.addAll(range(50, 100));
            filter.addAll(range(100, 110));
            filter.addIfAbsent(110);
            filter.addIfAbsent(110);
            filter.remove(50);
            for (int round = 0; round < 30; round++) { // more copies than a cuckoo filter has room for
                filter.add(111);
                filter.remove(111);
            }
            filter.add(111);
            filter.add(111);
            filter.replace(builder.build(), since);

            assertThat(filter.spec().keys()).isEqualTo(9_000);
            assertThat(found(filter, range(0, 50))).isZero();
            assertThat(filter.stats().keys()).isEqualTo(50 + 10 + 1 + 3);
            assertThat(filter.remove(51)).isTrue();
        }
        for (FilterSpec spec : List.of(SPEC, larger)) {
            try (JournaledFilter filter = open(COMPACTING, "cuckoo", spec)) {
                assertThat(found(filter, range(50, 112))).isEqualTo(61);
                filter.addAll(range(1_000, 1_100));
            }
        }
    }

    @Test
    void aReplacementGetsAnAddThatFollowsItsTimeAtOnce() throws IOException {
        JournaledFilter filter = open("bloom");
        for (long key = 0; key < 50; key++) {
            Instant since = filter.now();
            filter.add(key);
            filter.replace(Filters.create("bloom", SPEC), since);
            assertThat(filter.mightContain(key)).as("key %d", key).isTrue();
        }
    }

    /** The store may have been scanned at the moment when it had no copy of the key. */
    @Test
    void aReplacementHasEveryCopyThatWasAddedSinceAKeyWasLastGone() throws Exception {
        JournaledFilter.Deletable filter = openCuckoo();
        filter.addAll(new long[] {1, 1});
        Instant since = afterTheWrites(filter);
        filter.remove(1);
        filter.add(1);
        filter.remove(1);
        filter.remove(1);
        filter.addAll(new long[] {1, 1});
        filter.replace(Filters.create("cuckoo", SPEC), since);
        filter.remove(1);
        assertThat(filter.mightContain(1)).isTrue();
    }

    @Test
    void anUnfitReplacementChangesNothing() throws IOException {
        JournaledFilter filter = openCuckoo();
        filter.add(1);
        MembershipFilter sharing = Filters.create("cuckoo", SPEC);
        sharing.addIfAbsent(7);
        Map.of(
                        "another variant",
                        Filters.create("bloom", SPEC),
                        "another hasher",
                        Filters.create("cuckoo", SPEC.withHasher(KeyHasher.fast())),
                        "share entries",
                        sharing,
                        "journaled filter itself",
                        filter)
                .forEach((reason, replacement) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> filter.replace(replacement, Instant.MAX))
                        .withMessageContaining(reason));
        assertThat(found(filter, range(0, 10))).isEqualTo(1);
    }

    @Test
    void aReplacementIsRefusedOnceItsAddsAreTrimmed() throws IOException {
        JournaledFilter filter = open(COMPACTING, "bloom", SPEC);
        Instant since = filter.now();
        addInBatches(filter, 0, 500);
        assertThatIllegalStateException()
                .isThrownBy(() -> filter.replace(Filters.create("bloom", SPEC), since))
                .withMessageContaining("keepLog");
        assertThat(found(filter, range(0, 500))).isEqualTo(500);
    }

    @Test
    void keepLogKeepsTheAddsForAReplacement() throws IOException {
        JournaledFilter filter = open(COMPACTING.keepLog(Duration.ofHours(1)), "bloom", SPEC);
        Instant since = filter.now();
        addInBatches(filter, 0, 500);
        filter.addIfAbsent(500);
        filter.replace(Filters.create("bloom", SPEC), since);
        assertThat(found(filter, range(0, 600))).isEqualTo(501);
    }

    /** Each batch makes a {@link #COMPACTING} filter write a snapshot. */
    protected static void addInBatches(JournaledFilter filter, long from, long to) {
        for (long next = from; next < to; next += 100) {
            filter.addAll(range(next, next + 100));
        }
    }

    @Test
    void aReplacementThatIsTooSmallAnswersMaybeUntilALargerOneComes() throws IOException {
        JournalOptions options = COMPACTING.keepLog(Duration.ofHours(1));
        try (JournaledFilter filter = open(options, "cuckoo", SPEC)) {
            filter.addAll(range(0, 2_000));
            assertThatThrownBy(() -> filter.replace(Filters.create("cuckoo", SPEC.withKeys(10)), Instant.EPOCH))
                    .isInstanceOf(FilterFullException.class);
            assertThatThrownBy(() -> filter.addAll(range(2_000, 2_100))).hasMessageContaining("Replace it");
        }
        JournaledFilter.Deletable filter = closedAfterwards(options.openDeletable(journal(), "cuckoo", SPEC));
        assertThat(found(filter, range(0, 3_000))).isEqualTo(3_000);
        assertThat(filter.mightContain(-1)).isTrue();
        assertThat(filter.stats().expectedFpr()).isEqualTo(1);
        assertThat(filter.remove(0)).isFalse();
        assertThatThrownBy(() -> filter.addIfAbsent(0)).isInstanceOf(FilterFullException.class);
        assertThatThrownBy(filter::freeze).isInstanceOf(FilterFullException.class);
        assertThatThrownBy(() -> FilterFiles.toBytes(filter)).isInstanceOf(FilterFullException.class);

        filter.replace(Filters.create("cuckoo", SPEC), Instant.EPOCH);
        assertThat(found(filter, range(0, 2_000))).isEqualTo(2_000);
        assertThat(filter.mightContain(-1)).isFalse();
    }

    @Test
    void aGatesRebuildIsInstalledInTheJournal() throws Exception {
        Set<Long> store = ConcurrentHashMap.newKeySet();
        try (JournaledFilter filter = open("bloom")) {
            FilterGate<Long, Long> gate = gate(filter, store);
            for (long key = 0; key < 20; key++) {
                put(gate, store, key);
            }
            gate.remove(0L, () -> store.remove(0L));
            gate.rebuild(keys -> {
                store.forEach(keys);
                put(gate, store, 20);
            });
            put(gate, store, 21);
        }
        JournaledFilter filter = open("bloom");
        assertThat(filter.mightContain(0)).isFalse();
        assertThat(found(filter, range(1, 22))).isEqualTo(21);
    }

    protected static FilterGate<Long, Long> gate(JournaledFilter filter, Set<Long> store) {
        return FilterGate.of(filter, KeyEncoder.longs(), key -> Optional.of(key).filter(store::contains));
    }

    protected static void put(FilterGate<Long, Long> gate, Set<Long> store, long key) {
        gate.add(key, () -> store.add(key));
    }
}
