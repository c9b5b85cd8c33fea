package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.Service.copyIn;
import static io.tamis.journal.Service.linkOf;
import static io.tamis.journal.Service.replicaOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.Link.Fault;
import io.tamis.journal.Link.Step;
import io.tamis.journal.internal.Store.Position;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which instance of a {@link Healing} begins the next term, when, and with what. Some posts are made up. */
class NextTermTest {
    private static final long STRANGER = 7;

    private final Service service = new Service();
    private final MemoryServer server = service.server;
    private final JournaledFilter filter = service.open("bloom");

    /** Posts for an instance that has read nothing, and whose copy has the same writes as the filter's. */
    private void post(long writer, long visit, long waitedSeconds, boolean leaving) {
        Copy copy = copyIn(filter);
        long waited = Duration.ofSeconds(waitedSeconds).toNanos();
        Position write = copy.ledger.history.latest();
        post(new Post(writer, visit, waited, true, leaving, write, copy.position(), Set.of(), 0, new Commits()));
    }

    private void post(Post post) {
        assertThat(server.post(server.read(Position.NOWHERE, 0).healing(), post.id(), post.toBytes()))
                .isPresent();
    }

    /** Restarts the server while an instance that is on the list has crashed, and returns its id. */
    private long restartWithoutOne() {
        JournaledFilter crashed = service.open("bloom");
        linkOf(crashed).crash();
        filter.add(0);
        service.restart();
        return replicaOf(crashed).membership.id;
    }

    private MemoryServer promote() {
        MemoryServer promoted = new MemoryServer(service.clockwork);
        promoted.restartFrom(server.dump());
        return promoted;
    }

    @Test
    void aListedInstanceThatHasPostedButNotReadTheOthersIsWaitedFor() {
        post(restartWithoutOne(), 1, 0, false);
        assertThat(service.secondsToHeal(filter)).isBetween(30.0, 31.0);
    }

    @Test
    void thePostOfAnInstancesLatestVisitCounts() {
        long writer = restartWithoutOne();
        post(writer, 1, 0, false);
        post(writer, 2, 0, true);
        assertThat(service.secondsToHeal(filter)).isLessThan(3);
    }

    @Test
    void theWaitOfAnInstanceThatHasGoneIsHandedOn() {
        restartWithoutOne();
        post(STRANGER, 1, 25, true);
        assertThat(service.secondsToHeal(filter)).isBetween(5.0, 6.0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFurtherCopyIsWaitedForOnlyIfItHasAllWrites(boolean hasAll) {
        filter.add(0);
        service.restart();
        Position mine = copyIn(filter).position();
        Position further = new Position(mine.term(), mine.number() + 1, mine.time());
        Position write = hasAll ? mine : Position.NOWHERE;
        post(new Post(STRANGER, 1, 0, false, false, write, further, Set.of(), 0, new Commits()));
        assertThat(service.secondsToHeal(filter) >= 30).isEqualTo(hasAll);
        assertThat(filter.failure()).isEmpty();
    }

    @Test
    void theNewTermListsTheSurvivorsThatStayAndNumbersItsRecordsOn() {
        long before = copyIn(filter).position().number();
        service.restart();
        post(STRANGER, 1, 0, false);
        post(2 * STRANGER, 1, 0, true);
        service.secondsToHeal(filter);
        assertThat(copyIn(filter).ledger.members()).containsOnly(STRANGER, replicaOf(filter).membership.id);
        assertThat(copyIn(filter).ledger.history.latest().number()).isEqualTo(before + 1);
    }

    @Test
    void theInstanceThatBeginsATermAnswersInTheSameRound() {
        List<Boolean> answers = new ArrayList<>();
        linkOf(filter).before = step -> {
            if (step == Step.BEGIN) {
                linkOf(filter).threads.execute(() -> answers.add(filter.mightContain(-1)));
            }
        };
        service.restart();
        service.pass(3);
        assertThat(answers).containsExactly(false);
    }

    @Test
    void whileAnotherSnapshotIsStoredAnInstanceTriesAgainAtItsUsualPace() {
        server.flush();
        linkOf(filter).crash();
        List<Long> attempts = new ArrayList<>();
        Link link = new Link(service.clockwork, server) {
            @Override
            public Result begin(Position start, Content content) throws IOException {
                attempts.add(clockwork.now() / 1_000_000);
                return attempts.size() % 2 == 1 ? Result.BUSY : super.begin(start, content);
            }
        };
        JournaledFilter creator = Service.open(link, COMPACTING, "bloom", SPEC);
        service.restart();
        service.secondsToHeal(creator);
        assertThat(attempts.get(1) - attempts.get(0)).isEqualTo(100);
        assertThat(attempts.get(3) - attempts.get(2)).isEqualTo(250);
    }

    @Test
    void anInstanceThatIsClosedWhileTheNextTermIsUploadedDoesNotStayOnItsList() {
        List<JournaledFilter> open = new ArrayList<>();
        class SlowLink extends Link {
            SlowLink() {
                super(service.clockwork, service.server);
            }

            @Override
            public Result begin(Position start, Content content) {
                if (open.size() == 2) {
                    JournaledFilter other = open.remove(linkOf(open.get(0)) == this ? 1 : 0);
                    threads.execute(() -> Service.close(other));
                    threads.schedule(
                            () -> assertThatNoException().isThrownBy(() -> server.begin(start, content)), 500_000_000);
                }
                return Result.BUSY;
            }
        }
        Service.close(filter);
        open.add(Service.open(new SlowLink(), JournaledFilter.options(), "bloom", SPEC));
        open.add(Service.open(new SlowLink(), JournaledFilter.options(), "bloom", SPEC));
        service.restart();
        service.pass(5);
        assertThat(open.get(0).failure()).isEmpty();
        assertThat(copyIn(open.get(0)).ledger.members()).containsOnly(replicaOf(open.get(0)).membership.id);
    }

    @Test
    void aLossThatWasAcceptedIsNotRaisedAgainByTheInstanceThatHadTheWrite() {
        JournaledFilter furthest = service.open("bloom");
        MemoryServer.Data dump = server.dump();
        furthest.add(0);
        server.restartFrom(dump);
        assertThat(furthest.mightContain(-1)).isTrue(); // which makes it post
        linkOf(furthest).fault = Fault.DOWN;
        service.secondsToHeal(filter);
        filter.acceptLoss();
        linkOf(furthest).fault = Fault.NONE;
        service.pass(1);
        assertThat(filter.failure()).isEmpty();
        assertThat(furthest.failure()).isEmpty();
    }

    @Test
    void aServerThatComesBackWithAnEarlierTermGetsTheLaterWrites() {
        MemoryServer.Data dump = server.dump();
        service.restart();
        service.secondsToHeal(filter);
        filter.add(0);
        server.restartFrom(dump);
        service.secondsToHeal(filter);
        assertThat(filter.failure()).isEmpty();
        assertThat(service.open("bloom").mightContain(0)).isTrue();
    }

    @Test
    void anInstanceThatSleptTakesTheLaterListAndWaitsForAWriterThatItNeverSaw() {
        linkOf(filter).threads.pause();
        JournaledFilter writer = service.open(COMPACTING.compactAfter(1), "bloom", SPEC);
        service.pass(25);
        linkOf(filter).server = promote();
        writer.add(0);
        linkOf(filter).threads.resume();
        service.pass(20);
        assertThat(filter.mightContain(0)).isTrue();
    }

    @Test
    void anInstanceThatPostedOnOneServerDoesNotJoinATermThatBeganWithoutItOnAnother() {
        JournaledFilter other = service.open("bloom");
        filter.catchUp();
        linkOf(filter).server = promote();
        service.pass(1);
        linkOf(filter).threads.pause();
        service.restart();
        service.secondsToHeal(other);
        linkOf(filter).server = server;
        linkOf(filter).threads.resume();
        service.pass(0.5);
        assertThat(other.failure()).get().asString().contains("is being restored");
    }

    @Test
    void aWriteThatWasRefusedDuringAHealingIsNotStoredAfterIt() {
        restartWithoutOne();
        service.pass(1);
        assertThatThrownBy(() -> filter.add(1)).hasMessageContaining("not stored");
        service.secondsToHeal(filter);
        assertThat(filter.addIfAbsent(1)).isTrue();
    }
}
