package io.tamis.journal;

import static io.tamis.journal.Service.linkOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.Link.Fault;
import io.tamis.journal.Link.Step;
import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract on a shared journal, and what its instances promise each other while the server keeps its data. */
class SharedFilterTest extends ReplacementContract {
    private final Service service = new Service();

    @Override
    Journal journal() {
        return service.link();
    }

    @Override
    void passTime(Duration time) {
        service.advance(time);
    }

    private static List<Step> watch(JournaledFilter filter) {
        List<Step> steps = new ArrayList<>();
        linkOf(filter).before = steps::add;
        return steps;
    }

    @Test
    void aLookupSeesEveryAddThatHasReturned() {
        service.server.pageRecords = 2;
        JournaledFilter writer = service.open(COMPACTING, "bloom", SPEC);
        JournaledFilter reader = service.open("bloom");
        for (long key = 0; key < 40; key += 2) {
            writer.add(key);
            assertThat(reader.mightContain(key)).isTrue();
            writer.add(key + 1);
            assertThat(found(reader, range(0, 50))).isEqualTo(key + 2);
        }
        addInBatches(writer, 100, 600);
        assertThat(found(reader, range(100, 700))).isEqualTo(500);
        assertThat(service.server.records()).isLessThan(4);
    }

    @Test
    void presentKeysNeedNoRoundTripAndABatchNeedsOne() {
        JournaledFilter filter = service.open("bloom");
        List<Step> steps = watch(filter);
        filter.addAll(range(0, 3_000));
        assertThat(filter.mightContain(1)).isTrue();
        assertThat(found(filter, range(0, 3_000))).isEqualTo(3_000);
        assertThat(filter.mightContainEach(range(0, 9), 4, 9, new boolean[9])).isEqualTo(5);
        assertThat(steps).containsExactly(Step.APPEND);
        assertThat(found(filter, range(0, 6_000))).isEqualTo(3_000);
        assertThat(steps).containsExactly(Step.APPEND, Step.READ);
    }

    @Test
    void anIdleInstanceReadsFourTimesASecondAndSaysEveryTenThatItLives() throws IOException {
        JournaledFilter.Deletable first = service.openCuckoo();
        first.add(1);
        JournaledFilter second = service.openCuckoo();
        List<Step> steps = watch(second);
        first.remove(1);
        service.pass(25);
        assertThat(steps).filteredOn(Step.READ::equals).hasSize(100);
        assertThat(steps).filteredOn(Step.APPEND::equals).hasSize(2);
        assertThat(second.stats().keys()).isZero();
        second.close();
        steps.clear();
        second.close();
        service.pass(5);
        assertThat(steps).isEmpty();
    }

    @Test
    void heartbeatsAloneAreCompactedToo() {
        service.open(COMPACTING.compactAfter(100), "bloom", SPEC);
        service.pass(200);
        assertThat(service.server.records()).isLessThan(10);
    }

    @Test
    void whileTheJournalIsOutOfReachLookupsSayMaybeAndWritesThrow() {
        JournaledFilter filter = service.open("bloom");
        List<Step> steps = watch(filter);
        linkOf(filter).fault = Fault.DOWN;
        try (Logs logs = new Logs()) {
            assertThat(filter.mightContain(1)).isTrue();
            steps.clear();
            boolean[] answers = new boolean[3];
            assertThat(filter.mightContainEach(range(0, 3), 1, 3, answers)).isEqualTo(2);
            assertThat(answers).containsExactly(false, true, true);
            assertThat(steps).as("only the background tries").isEmpty();
            assertThat(filter.failure()).get().asString().contains("the link is down");
            assertThatThrownBy(filter::catchUp).isInstanceOf(UncheckedIOException.class);
            assertThatThrownBy(filter::freeze).isInstanceOf(UncheckedIOException.class);
            assertThatThrownBy(() -> FilterFiles.toBytes(filter)).hasMessageContaining("may lack keys");
            assertThatThrownBy(() -> filter.add(2))
                    .isExactlyInstanceOf(UncheckedIOException.class)
                    .hasMessage("the write was not stored. the link is down");

            steps.clear();
            service.pass(1);
            assertThat(steps).as("soon after, more often than usual").hasSizeBetween(6, 12);
            linkOf(filter).fault = Fault.NONE;
            service.pass(1);
            assertThat(filter.mightContain(2)).isFalse();
            assertThat(filter.failure()).isEmpty();
            assertThat(logs.lines)
                    .containsExactly(
                            "WARNING the journal in memory can't be read, so lookups answer true.",
                            "INFO the journal in memory works again.");
        }
    }

    @Test
    void aFailureToWriteStaysUntilAWriteSucceeds() {
        JournaledFilter filter = service.open("bloom");
        linkOf(filter).fault = Fault.REFUSES_WRITES;
        try (Logs logs = new Logs()) {
            assertThatThrownBy(() -> filter.add(1)).hasMessageContaining("out of memory");
            service.pass(2);
            assertThat(filter.mightContain(1)).isFalse();
            assertThat(filter.failure()).get().asString().contains("out of memory");
            linkOf(filter).fault = Fault.NONE;
            service.pass(0.5);
            assertThat(filter.failure()).isEmpty();
            assertThat(logs.lines)
                    .containsExactly(
                            "WARNING the journal in memory can't be written.",
                            "INFO the journal in memory can be written again.");
        }
    }

    @Test
    void anInstanceThatCannotJoinTheListRulesNothingOut() {
        service.open("bloom");
        Link link = service.link();
        link.fault = Fault.REFUSES_WRITES;
        JournaledFilter filter = Service.open(link, COMPACTING.staleness(Duration.ofHours(1)), "bloom", SPEC);
        assertThat(filter.mightContain(1)).isTrue();
        assertThatThrownBy(filter::catchUp).hasMessageContaining("out of memory");
    }

    @Test
    void callsDoNotWaitLongForALinkThatIsSlowerThanTheLogGrows() throws IOException {
        JournaledFilter filter = service.open("bloom");
        linkOf(filter).threads.pause(); // as if its round in the background never ended
        service.server.pageRecords = 1;
        addInBatches(service.open("bloom"), 100, 400);
        assertThat(service.time(() -> assertThat(filter.mightContain(1)).isTrue()))
                .isEqualTo(2);
        assertThat(service.time(() -> filter.mightContain(1))).isZero();
        assertThat(filter.failure()).get().asString().contains("within 2 seconds");
        assertThat(service.time(() -> assertThatThrownBy(() -> filter.add(1)).hasMessageContaining("within 60")))
                .isEqualTo(60);
        service.link().threads.schedule(Thread.currentThread()::interrupt, 1_000);
        assertThatThrownBy(() -> filter.add(1)).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();
        long began = service.clockwork.now();
        filter.close();
        assertThat(service.clockwork.now() - began).isEqualTo(Replica.LOOKUP_TIMEOUT);
    }

    @Test
    void aStaleCopyAnswersByItselfOnlyWithinItsStaleness() {
        JournaledFilter filter = service.open(COMPACTING.staleness(Duration.ofMillis(200)), "bloom", SPEC);
        List<Step> steps = watch(filter);
        assertThat(filter.mightContain(1)).isFalse();
        assertThat(found(filter, range(0, 10))).isZero();
        assertThat(steps).isEmpty();
        service.open("bloom").add(1);
        service.pass(1);
        assertThat(steps).hasSize(20);
        assertThat(found(filter, range(0, 10))).isEqualTo(1);
        linkOf(filter).fault = Fault.DOWN;
        service.pass(0.19);
        assertThat(filter.mightContain(2)).isFalse();
        service.pass(0.01);
        assertThat(filter.mightContain(2)).isTrue();
        assertThat(found(filter, range(0, 10))).isEqualTo(10);
        linkOf(filter).fault = Fault.NONE;
        service.pass(0.1);
        assertThat(filter.mightContain(2)).isFalse();
    }

    @Test
    void lookupsGoOnWhileTheCopyIsSavedAndWritesWait() {
        service.server.pageRecords = 1;
        JournaledFilter filter = service.open(COMPACTING, "bloom", SPEC);
        JournaledFilter other = service.open("bloom");
        List<Integer> answers = new ArrayList<>();
        linkOf(filter).duringUpload = () -> {
            answers.add(found(filter, range(0, 9_000)));
            other.addIfAbsent(100);
            answers.add(found(filter, range(0, 9_000)));
            other.addAll(range(101, 1_100));
            other.now();
            assertThat(service.time(() -> answers.add(found(filter, range(0, 1_100)))))
                    .isZero();
            assertThat(found(filter, range(1_100, 9_000))).isLessThan(5);
            assertThat(filter.stats().keys()).as("it stands still").isLessThan(110);
            assertThatThrownBy(() -> filter.add(-1)).hasMessageContaining("within 60");
            other.clear();
            answers.add(found(filter, range(0, 9_000)));
        };
        filter.addAll(range(0, 100));
        assertThat(answers).containsExactly(100, 101, 1_100, 9_000);
        filter.catchUp();
        assertThat(found(filter, range(0, 9_000))).isZero();
    }

    @Test
    void aSaveHasEveryAddOfTheOthersAlsoJustAfterAnotherSave() throws IOException {
        JournaledFilter filter = service.open(COMPACTING, "bloom", SPEC);
        JournaledFilter other = service.open("bloom");
        linkOf(filter).duringUpload = () -> {
            other.add(100);
            assertThat(filter.mightContain(100)).isTrue();
        };
        filter.addAll(range(0, 100));
        assertThat(found(FilterFiles.fromBytes(FilterFiles.toBytes(filter)), range(0, 200)))
                .isEqualTo(101);
        other.add(101);
        assertThat(found(filter.freeze(), range(0, 200))).isEqualTo(102);
    }

    @Test
    void noLookupWaitsForALargeReplacementToLoad() throws IOException {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter other = service.open("bloom");
        other.replace(Filters.create("bloom", SPEC.withKeys(2_500_000)), other.now());
        List<Step> steps = new ArrayList<>();
        List<Double> waits = new ArrayList<>();
        linkOf(filter).before = step -> {
            if (steps.contains(Step.SNAPSHOT) && waits.isEmpty()) {
                waits.add(service.time(() -> assertThat(filter.mightContain(1)).isTrue()));
            }
            steps.add(step);
        };
        service.pass(0.5);
        assertThat(waits).containsExactly(0.0);
        assertThat(filter.mightContain(1)).isFalse();
    }

    @Test
    void aSnapshotThatIsOvertakenIsLoadedAnew() {
        JournaledFilter writer = service.open(COMPACTING, "cuckoo", SPEC);
        Link link = service.link();
        link.before = step -> {
            if (step == Step.SNAPSHOT) {
                link.before = next -> {
                    link.before = last -> {};
                    addInBatches(writer, 0, 300);
                };
            }
        };
        assertThat(Service.open(link, COMPACTING, "cuckoo", SPEC).stats().keys())
                .isEqualTo(300);
    }

    @Test
    void aDamagedSnapshotIsRefused() {
        service.open(COMPACTING, "bloom", SPEC).addAll(range(0, 100));
        byte[] snapshot = service.server.snapshotBytes();
        for (int at : new int[] {snapshot.length / 2, snapshot.length - 1}) {
            snapshot[at] ^= 1;
            assertThatThrownBy(() -> open("bloom"))
                    .isInstanceOf(DamagedFilterException.class)
                    .hasMessageStartingWith("the snapshot: ");
            snapshot[at] ^= 1;
        }
    }

    @Test
    void aReplacementKeepsTheAddsThatOthersMakeWhileItIsStored() throws IOException {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter other = service.open("bloom");
        linkOf(filter).duringUpload = () -> {
            linkOf(filter).duringUpload = () -> other.add(2);
            other.clear();
            other.add(1);
        };
        filter.replace(Filters.create("bloom", SPEC.withKeys(5_000)), filter.now());
        assertThat(found(other, range(0, 10))).isEqualTo(2);
        assertThat(other.spec().keys()).isEqualTo(5_000);
    }

    @Test
    void aReplacementThatIsOvertakenForAMinuteGivesUp() {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter other = service.open("bloom");
        linkOf(filter).duringUpload = () -> {
            other.clear();
            service.pass(9.9);
        };
        assertThat(service.time(() -> assertThatThrownBy(filter::clear).hasMessageContaining("another snapshot")))
                .isBetween(69.8, 70.0);
    }

    @Test
    void aWindowFollowsTheJournalsClockWhateverTheInstancesClocksSay() throws IOException {
        FilterSpec spec = SPEC.withOption("span", "1h");
        JournaledFilter early =
                open(COMPACTING, "window", spec.withClock(InstantSource.offset(Clock.systemUTC(), Duration.ofDays(1))));
        JournaledFilter stopped = open(COMPACTING, "window", spec.withClock(InstantSource.fixed(Instant.EPOCH)));
        assertThat(((ExpiringFilter) early).span()).contains(Duration.ofHours(1));
        assertThat(((ExpiringFilter) early).windowAdds()).isEqualTo(4_000);
        for (long key = 0; key < 12; key++) {
            (key % 2 == 0 ? early : stopped).add(key);
            service.advance(Duration.ofMinutes(25));
        }
        for (JournaledFilter filter : List.of(early, stopped, open(COMPACTING, "window", spec))) {
            filter.catchUp();
            assertThat(found(filter, range(10, 12))).as("the last hour").isEqualTo(2);
            assertThat(found(filter, range(0, 8))).as("over two hours ago").isZero();
            assertThat(FilterFiles.toBytes(filter)).isEqualTo(FilterFiles.toBytes(early));
        }
        FilterView saved = FilterFiles.fromBytes(FilterFiles.toBytes(early));
        assertThat(saved.variant()).as("it loads without a clock").isEqualTo("window");
    }

    /** A clock that ran ahead of the server's would let a window forget its keys early. */
    @Test
    void theClockCountsNoMillisecondBeforeThatHasPassed() {
        JournalClock clock = JournalClock.of(InstantSource.system(), true, service.link().threads);
        service.pass(0.0007);
        clock.set(1_000);
        service.pass(0.0009);
        assertThat(clock.instant()).isEqualTo(Instant.ofEpochMilli(1_000));
        service.pass(0.0002);
        assertThat(clock.millis()).isEqualTo(1_001);
    }

    @Test
    void settingsOutOfRangeAreRefused() {
        JournalOptions options = JournaledFilter.options();
        for (Duration bad : List.of(Duration.ofMillis(-1), Duration.ofDays(36_501))) {
            assertThatIllegalArgumentException().isThrownBy(() -> options.staleness(bad));
            assertThatIllegalArgumentException().isThrownBy(() -> options.keepLog(bad));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> options.staleness(Duration.ofMillis(9)));
        assertThatIllegalArgumentException().isThrownBy(() -> options.compactAfter(0));
        for (Duration good : List.of(Duration.ZERO, Duration.ofMillis(10), Duration.ofDays(36_500))) {
            assertThat(options.staleness(good).keepLog(good).keepLog).isEqualTo(good);
        }
    }

    @Test
    void aCopyIsRefusedWithTheCure() {
        JournaledFilter filter = service.open("bloom");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Filters.copy(filter))
                .withMessageContaining("FilterFiles.toBytes");
    }

    @Test
    void variantsComeFromTheGivenRegistry() throws IOException {
        JournalOptions options = JournaledFilter.options()
                .registry(FilterRegistry.of(List.of(Filters.registry().provider("bloom"))));
        assertThatIllegalArgumentException().isThrownBy(() -> open(options, "cuckoo", SPEC));
        assertThat(open(options, "bloom", SPEC).tryAdd(1)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"00", "1200000000", "00000000000000000000000000", "00020000000000000000000000"})
    void aMalformedRecordStopsTheInstanceFromRulingKeysOut(String hex) {
        JournaledFilter filter = service.open("bloom");
        service.server.append(
                ((ReplicatedFilter) filter).replica.copy().position(),
                0,
                0,
                HexFormat.of().parseHex(hex));
        assertThat(filter.mightContain(1)).isTrue();
        assertThatThrownBy(filter::catchUp).hasMessageContaining("record 2 of the journal is damaged");
    }
}
