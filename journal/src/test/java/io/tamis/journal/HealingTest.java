package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.addInBatches;
import static io.tamis.journal.JournalContract.found;
import static io.tamis.journal.JournalContract.range;
import static io.tamis.journal.Service.linkOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.Link.Fault;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server loses writes, one story at a time. {@link SimulationTest} mixes such stories. */
class HealingTest {
    private static final FilterSpec OTHER_HASHER = SPEC.withHasher(KeyHasher.fast());

    private final Service service = new Service();
    private final MemoryServer server = service.server;

    private void assertWhole(JournaledFilter filter, int keys) {
        assertThat(filter.failure()).isEmpty();
        assertThat(found(filter, range(0, keys))).isEqualTo(keys);
        assertThat(filter.mightContain(-1)).isFalse();
    }

    private static void assertInDoubt(JournaledFilter filter) {
        assertThat(filter.mightContain(-1)).isTrue();
        assertThat(filter.failure())
                .containsInstanceOf(JournalLostException.class)
                .get()
                .asString()
                .contains("replace", "clear()", "acceptLoss()");
    }

    /** Leaves key 0 on the server, and loses key 1 together with the only instance. */
    private JournaledFilter inDoubt(String variant, FilterSpec spec) throws IOException {
        MemoryServer.Data dump;
        try (JournaledFilter writer = service.open(COMPACTING, variant, spec)) {
            writer.add(0);
            dump = server.dump();
            writer.add(1);
        }
        server.restartFrom(dump);
        JournaledFilter filter = service.open(COMPACTING, variant, spec);
        assertThat(service.secondsToHeal(filter))
                .as("the dump lists the writer")
                .isBetween(30.0, 31.0);
        assertInDoubt(filter);
        return filter;
    }

    @ParameterizedTest
    @ValueSource(strings = {"restart", "flush", "evict", "unnoticed"})
    void survivorsRestoreWhatTheServerLostWithinSeconds(String loss) {
        JournaledFilter behind = service.open(COMPACTING.staleness(Duration.ofHours(1)), "bloom", SPEC);
        JournaledFilter writer = service.open(COMPACTING, "bloom", SPEC);
        writer.add(0);
        MemoryServer.Data dump = server.dump();
        addInBatches(writer, 0, 300);
        switch (loss) {
            case "restart" -> server.restartFrom(dump);
            case "flush" -> server.flush();
            case "evict" -> server.evict();
            default -> server.restoreUnnoticed(dump);
        }
        try (Logs logs = new Logs()) {
            assertThat(writer.mightContain(-1)).isTrue();
            service.pass(1);
            assertThat(behind.mightContain(-1)).isTrue();
            assertThat(writer.failure()).get().asString().contains("is being restored");
            assertThat(service.time(() -> writer.add(300))).isBetween(1.0, 1.5);
            service.pass(0.5);
            assertThat(logs.lines).hasSize(4).allMatch(line -> line.matches("WARNING .* restored .*|INFO .* again."));
        }
        assertWhole(behind, 301);
        assertWhole(service.open(COMPACTING, "bloom", OTHER_HASHER), 301);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInstanceThatStartsAfterAFlushWaitsForTheSurvivors(boolean existingOnly) {
        JournaledFilter survivor = service.open("bloom");
        survivor.add(0);
        linkOf(survivor).threads.pause();
        service.link().threads.schedule(linkOf(survivor).threads::resume, 1_900_000_000);
        server.flush();
        JournaledFilter newcomer =
                service.open(existingOnly ? COMPACTING.existingOnly() : COMPACTING, "bloom", OTHER_HASHER);
        assertThat(newcomer.hasher()).isEqualTo(survivor.hasher());
        assertWhole(newcomer, 1);
    }

    @Test
    void instancesThatStartTogetherCreateOneFilterAfterTwoSeconds() {
        List<JournaledFilter> filters = new ArrayList<>();
        service.link().threads.schedule(() -> filters.add(service.open(COMPACTING, "bloom", OTHER_HASHER)), 1_000);
        try (Logs logs = new Logs()) {
            assertThat(service.time(() -> filters.add(service.open("bloom")))).isBetween(2.0, 2.2);
            assertThat(logs.lines).hasSize(2).allMatch(line -> line.endsWith("so its filter is new."));
            filters.add(service.open("bloom"));
            assertThat(logs.lines).hasSize(2);
        }
        assertThat(filters.stream().map(JournaledFilter::hasher).distinct()).hasSize(1);
        assertWhole(filters.get(0), 0);
    }

    @Test
    void aHealingWaitsForAnInstanceThatStillWritesToTheOldPrimary() {
        JournaledFilter early = service.open("bloom");
        JournaledFilter slow = service.open("bloom");
        service.pass(1);
        MemoryServer promoted = new MemoryServer(service.clockwork);
        promoted.restartFrom(server.dump());
        linkOf(early).server = promoted;
        for (long key = 0; key < 25; key++) {
            slow.add(key);
            service.pass(1);
            assertThat(early.mightContain(-1)).isTrue();
        }
        assertThat(service.time(() -> assertThatThrownBy(() -> early.add(99)).hasMessageContaining("not stored")))
                .isZero();
        linkOf(slow).server = promoted;
        assertThat(service.secondsToHeal(early)).isLessThan(1.5);
        assertWhole(early, 25);
    }

    @Test
    void anInstanceThatHasReportedNeverUsesTheOldPrimaryAgain() {
        JournaledFilter filter = service.open("bloom");
        MemoryServer promoted = new MemoryServer(service.clockwork);
        promoted.restartFrom(server.dump());
        linkOf(filter).server = promoted;
        service.pass(0.5);
        linkOf(filter).server = server;
        service.pass(0.5);
        assertThat(filter.mightContain(-1)).isTrue();
    }

    @Test
    void aMissingInstanceIsWaitedForHalfAMinuteAndOnlyOnce() {
        JournaledFilter filter = service.open("bloom");
        linkOf(service.open("bloom")).crash();
        filter.add(0);
        service.restart();
        assertThat(service.time(() -> assertThatThrownBy(() -> filter.add(1)).hasMessageContaining("being restored")))
                .isBetween(5.0, 5.1);
        assertThat(service.time(filter::now)).as("a rare call is patient").isBetween(25.0, 25.6);
        assertWhole(filter, 1);
        service.restart();
        assertThat(service.secondsToHeal(filter)).isLessThan(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 45})
    void anInstanceIsTakenOffTheListAfterHalfAMinuteOfSilence(int seconds) {
        JournaledFilter filter = service.open("bloom");
        linkOf(service.open("bloom")).crash();
        service.pass(seconds);
        service.restart();
        assertThat(service.secondsToHeal(filter) < 3).isEqualTo(seconds > 30);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInstanceThatIsClosedIsNotWaitedFor(boolean duringTheHealing) throws IOException {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter closing = service.open("bloom");
        service.pass(1);
        if (duringTheHealing) {
            service.restart();
        }
        AtomicInteger staleConnections = new AtomicInteger(3);
        linkOf(closing).before =
                step -> linkOf(closing).fault = staleConnections.getAndDecrement() > 0 ? Fault.DOWN : Fault.NONE;
        closing.close();
        if (!duringTheHealing) {
            service.restart();
        }
        assertThat(service.secondsToHeal(filter)).isLessThan(3);
        service.restart();
        assertThat(service.secondsToHeal(filter)).isLessThan(3);
        assertWhole(filter, 0);
    }

    @Test
    void theDoubtStaysIfTheFurthestInstanceDiesBeforeItHasRestoredItsCopy() {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter furthest = service.open("bloom");
        MemoryServer.Data dump = server.dump();
        furthest.add(0);
        server.restartFrom(dump);
        assertThat(furthest.mightContain(-1)).isTrue();
        linkOf(furthest).crash();
        assertThat(service.secondsToHeal(filter)).isBetween(32.0, 33.0);
        assertInDoubt(filter);
    }

    @Test
    void withoutASurvivorAddsGoOnAndWhatHasNoSafeAnswerIsRefused() throws IOException {
        JournaledFilter.Deletable filter;
        try (Logs logs = new Logs()) {
            filter = (JournaledFilter.Deletable) inDoubt("cuckoo", SPEC);
            service.pass(1);
            assertThat(logs.lines).filteredOn(line -> line.startsWith("SEVERE")).hasSize(1);
        }
        filter.add(2);
        assertThat(filter.remove(0)).isFalse();
        assertThat(filter.stats().expectedFpr()).isEqualTo(1);
        for (Runnable call : List.<Runnable>of(
                () -> filter.addIfAbsent(3), filter::catchUp, filter::freeze, () -> FilterFiles.toBytes(filter))) {
            assertThatThrownBy(call::run).isInstanceOf(JournalLostException.class);
        }
        addInBatches(filter, 100, 300);
        JournaledFilter later = service.open("cuckoo");
        assertInDoubt(later);
        service.restart();
        service.secondsToHeal(later);
        assertInDoubt(later);

        later.acceptLoss();
        assertThat(found(later, range(0, 4))).isEqualTo(2);
        service.pass(1);
        assertThat(filter.addIfAbsent(3)).isTrue();
    }

    @Test
    void aReplacementOrAClearEndsTheDoubt() throws IOException {
        JournaledFilter filter = inDoubt("bloom", SPEC);
        Instant since = filter.now();
        MembershipFilter rebuilt = Filters.create("bloom", filter.spec());
        rebuilt.addAll(range(0, 2));
        filter.add(2);
        filter.replace(rebuilt, since);
        assertWhole(filter, 3);

        filter.close();
        service.restart();
        JournaledFilter next = service.open("bloom");
        assertThat(service.secondsToHeal(next)).as("nobody is on the list").isLessThan(3);
        assertInDoubt(next);
        next.clear();
        assertWhole(next, 0);
    }

    @Test
    void aTimedWindowIsWholeAgainAfterOneSpan() throws IOException {
        JournaledFilter filter = inDoubt("window", SPEC.withOption("span", "45s"));
        service.pass(44);
        assertInDoubt(filter);
        service.pass(1.6);
        assertThat(filter.addIfAbsent(1)).isTrue();
        assertThat(filter.failure()).isEmpty();
    }

    @Test
    void aJournalThatLacksAPartIsNeverTakenForANewOne() throws IOException {
        service.open("bloom").close();
        server.evict();
        assertThat(service.time(() -> assertThatThrownBy(() -> service.open(COMPACTING.existingOnly(), "bloom", SPEC))
                        .hasMessageContaining("holds no filter")))
                .isBetween(34.0, 34.2);
        assertInDoubt(service.open("bloom"));
    }

    @Test
    void aLateSurvivorWithAWriteThatTheJournalLacksRaisesADoubt() {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter late = service.open("bloom");
        MemoryServer.Data dump = server.dump();
        late.add(0);
        linkOf(late).fault = Fault.DOWN;
        server.restartFrom(dump);
        service.secondsToHeal(filter);
        assertThat(filter.mightContain(0)).as("the stated limit").isFalse();
        linkOf(late).fault = Fault.NONE;
        service.pass(4);
        assertInDoubt(filter);
        assertInDoubt(late);
        assertThat(found(service.open("bloom"), range(0, 5))).isEqualTo(5);
    }

    @Test
    void aLateSurvivorThatLacksNothingJustJoins() {
        JournaledFilter filter = service.open("bloom");
        JournaledFilter late = service.open("bloom");
        late.add(0);
        linkOf(late).fault = Fault.DOWN;
        service.restart();
        service.secondsToHeal(filter);
        filter.add(1);
        linkOf(late).fault = Fault.NONE;
        service.pass(0.3);
        assertWhole(late, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ofTwoHashersTheInstanceThatLosesMustBeOpenedAgain(boolean newcomerWrote) {
        JournaledFilter late = service.open("bloom");
        late.add(0);
        linkOf(late).fault = Fault.DOWN;
        server.flush();
        JournaledFilter newcomer = service.open(COMPACTING, "bloom", OTHER_HASHER);
        if (newcomerWrote) {
            newcomer.add(1);
        }
        linkOf(late).fault = Fault.NONE;
        service.pass(4);
        JournaledFilter loser = newcomerWrote ? late : newcomer;
        if (newcomerWrote) {
            assertInDoubt(newcomer);
            newcomer.acceptLoss();
        } else {
            assertWhole(late, 1);
        }
        assertThatThrownBy(() -> loser.add(2))
                .isInstanceOf(JournalLostException.class)
                .hasMessageContaining("open it again");
        assertThat(loser.failure()).containsInstanceOf(JournalLostException.class);
        assertThat(loser.mightContain(-1)).isTrue();
        assertThat(found(loser, range(5, 10))).isEqualTo(5);
    }

    @Test
    void aLogThatWasRolledBackUnnoticedAndHasGrownAgainIsInDoubt() {
        JournaledFilter filter = service.open("bloom");
        MemoryServer.Data dump = server.dump();
        service.pass(1);
        filter.add(0);
        linkOf(filter).fault = Fault.DOWN;
        server.restoreUnnoticed(dump);
        service.pass(1);
        JournaledFilter other = service.open("bloom");
        other.add(1);
        linkOf(filter).fault = Fault.NONE;
        service.pass(4);
        assertInDoubt(other);
    }

    @Test
    void aSurvivorReplacesASnapshotThatCameBackDamaged() {
        JournaledFilter filter = service.open("bloom");
        filter.add(0);
        MemoryServer.Data dump = server.dump();
        server.snapshotBytes()[server.snapshotBytes().length / 2] ^= 1;
        service.restart();
        service.secondsToHeal(filter);
        server.restartFrom(dump);
        service.secondsToHeal(filter);
        assertWhole(service.open("bloom"), 1);
    }

    @Test
    void aDoubtVoidsAPin() {
        JournaledFilter filter = service.open("bloom");
        Instant since = filter.now();
        service.advance(Duration.ofHours(-1));
        service.restart();
        assertThatIllegalStateException()
                .isThrownBy(() -> filter.replace(Filters.create("bloom", SPEC), since))
                .withMessageContaining("Build it again");
    }

    @Test
    void aWriteThatWaitsForAHealingEndsWhenItsFilterIsClosed() {
        JournaledFilter filter = service.open("bloom");
        service.restart();
        service.link().threads.schedule(() -> Service.close(filter), 500_000_000);
        assertThat(service.time(() -> assertThatThrownBy(() -> filter.add(0)).hasMessageContaining("was closed")))
                .isLessThan(0.6);
    }
}
