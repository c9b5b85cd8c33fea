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
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** What a journaled filter promises in every home when a rebuilt filter takes its place. */
abstract class ReplacementContract extends JournalContract {
    /** The clock of a journal in a folder. */
    final AtomicLong millis = new AtomicLong(1_000_000_000);

    private final FilterSpec timed = SPEC.withClock(() -> Instant.ofEpochMilli(millis.get()));

    /** Moves the journal's clock. */
    void passTime(Duration time) {
        millis.addAndGet(time.toMillis());
    }

    private JournaledFilter.Deletable openCuckoo() throws IOException {
        return (JournaledFilter.Deletable) open(JournaledFilter.options(), "cuckoo", timed);
    }

    /** Returns a time that is later than every write so far. */
    private Instant afterTheWrites(JournaledFilter filter) {
        passTime(Duration.ofMillis(1));
        return filter.now();
    }

    private static void assertRefusedForWantOfTheLog(JournaledFilter filter, Instant since) {
        assertThatIllegalStateException()
                .isThrownBy(() -> filter.replace(Filters.create("bloom", SPEC), since))
                .withMessageContaining("keepLog");
    }

    @Test
    void nowKeepsTheLogUntilAReplacement() throws IOException {
        Instant since;
        try (JournaledFilter filter = open(COMPACTING, "bloom", timed)) {
            addInBatches(filter, 1_000, 1_200);
            since = afterTheWrites(filter);
            addInBatches(filter, 0, 300);
        }
        JournaledFilter filter = open(COMPACTING, "bloom", timed);
        passTime(Duration.ofMinutes(59));
        filter.now();
        addInBatches(filter, 300, 600);
        filter.replace(Filters.create("bloom", SPEC), since);
        assertThat(found(filter, range(0, 2_000))).isEqualTo(600);
        addInBatches(filter, 600, 900);
        assertRefusedForWantOfTheLog(filter, since);
    }

    @Test
    void eachCallOfNowKeepsTheLogForAnHour() throws IOException {
        JournaledFilter filter = open(COMPACTING, "bloom", timed);
        Instant expired = filter.now();
        addInBatches(filter, 1_000, 1_200);
        passTime(Duration.ofMinutes(2));
        filter.now();
        passTime(Duration.ofSeconds(59));
        Instant since = filter.now();
        addInBatches(filter, 0, 300);
        passTime(Duration.ofMinutes(60));
        addInBatches(filter, 300, 600);
        assertRefusedForWantOfTheLog(filter, expired);
        assertThat(found(filter, range(0, 2_000))).isEqualTo(800);
        filter.replace(Filters.create("bloom", SPEC), since);
        assertThat(found(filter, range(0, 2_000))).isEqualTo(600);
    }

    @Test
    void keepLogLetsAReplacementReachBackFurther() throws IOException {
        JournaledFilter filter = open(COMPACTING.keepLog(Duration.ofHours(3)), "bloom", timed);
        addInBatches(filter, 1_000, 1_200);
        passTime(Duration.ofHours(1));
        addInBatches(filter, 0, 300);
        passTime(Duration.ofHours(2));
        addInBatches(filter, 300, 600);
        Instant now = filter.now();
        assertRefusedForWantOfTheLog(filter, now.minus(Duration.ofHours(3)));
        filter.replace(Filters.create("bloom", SPEC), now.minus(Duration.ofHours(2)));
        assertThat(found(filter, range(0, 2_000))).isEqualTo(600);
    }

    @Test
    void aTimeFromAnotherClockIsRefused() throws IOException {
        JournaledFilter filter = openCuckoo();
        for (Instant since : List.of(filter.now().plusMillis(1), Instant.MAX)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> filter.replace(Filters.create("cuckoo", SPEC), since))
                    .withMessageContaining("now()");
        }
    }

    @Test
    void aReplacementGetsTheAddsThatWereMadeAfterTheClockWasSetBack() throws IOException {
        JournaledFilter filter = openCuckoo();
        Instant since = filter.now();
        passTime(Duration.ofHours(-1));
        filter.addAll(range(0, 100));
        filter.replace(Filters.create("cuckoo", SPEC), since);
        assertThat(found(filter, range(0, 100))).isEqualTo(100);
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
            filter.add(110);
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
        for (long key = 0; key < 5; key++) {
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
    void aReplacementGetsOneCopyOfAKeyThatWasOfferedTwice() throws IOException {
        JournaledFilter filter = openCuckoo();
        filter.addIfAbsent(1);
        filter.addIfAbsent(1);
        filter.replace(Filters.create("cuckoo", SPEC), Instant.EPOCH);
        assertThat(filter.stats().keys()).isEqualTo(1);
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
    void aReplacementThatIsTooSmallAnswersMaybeUntilALargerOneComes() throws IOException {
        JournalOptions options = COMPACTING.keepLog(Duration.ofHours(1));
        try (JournaledFilter filter = open(options, "cuckoo", SPEC)) {
            filter.addAll(range(0, 2_000));
            assertThatThrownBy(() -> filter.replace(Filters.create("cuckoo", SPEC.withKeys(10)), Instant.EPOCH))
                    .isInstanceOf(FilterFullException.class);
            assertThatThrownBy(() -> filter.addAll(range(2_000, 2_100))).hasMessageContaining("Replace it");
        }
        JournaledFilter.Deletable filter = (JournaledFilter.Deletable) open(options, "cuckoo", SPEC);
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

    private static FilterGate<Long, Long> gate(JournaledFilter filter, Set<Long> store) {
        return FilterGate.of(filter, KeyEncoder.longs(), key -> Optional.of(key).filter(store::contains));
    }

    private static void put(FilterGate<Long, Long> gate, Set<Long> store, long key) {
        gate.add(key, () -> store.add(key));
    }
}
