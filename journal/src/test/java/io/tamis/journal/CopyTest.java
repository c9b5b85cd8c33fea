package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.JournalContract.range;
import static io.tamis.journal.Service.copyIn;
import static io.tamis.journal.Service.linkOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.journal.Link.Fault;
import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Entry;
import io.tamis.journal.internal.Store.Position;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When a copy may answer from its filter alone, and when it may rule nothing out. */
class CopyTest {
    private static final JournalOptions STALE = COMPACTING.staleness(Duration.ofHours(1));

    private final Service service = new Service();
    private final Copy copy = service.copyAt(new Position(1, 4, 0), "cuckoo");

    private List<Outcome> apply(Operation... operations) throws IOException {
        ByteBuffer data = ByteBuffer.wrap(Operation.encode(List.of(operations)));
        return copy.apply(new Entry(copy.position().number() + 1, 0, data), List.of(operations));
    }

    private boolean asksItsFilterForAWholeBatch() {
        return copy.mightContainEach(0, 1, new boolean[1], filter -> 1, index -> -1) == 1;
    }

    @Test
    void aBatchGoesToTheFilterWholeExceptWhileTheLogIsReadAhead() {
        assertThat(asksItsFilterForAWholeBatch()).isTrue();
        copy.lookAhead();
        assertThat(asksItsFilterForAWholeBatch()).isFalse();
        copy.reachedEnd();
        assertThat(asksItsFilterForAWholeBatch()).isTrue();
    }

    @Test
    void everyOperationOfARecordGetsItsOutcome() throws IOException {
        long epoch = copy.status().epoch();
        assertThat(apply(
                        new Operation(Kind.ADD, 5, 6),
                        new Operation(Kind.CLOCK_STEP, 0),
                        new Operation(Kind.OLD_REMOVE, epoch + 1, 5),
                        new Operation(Kind.OLD_REMOVE, epoch, 5)))
                .containsExactly(new Outcome(2, null), Outcome.YES, Outcome.NO, Outcome.YES);
    }

    @Test
    void aCopyThatFailedWithinARecordRulesNothingOut() {
        copy.filter.freeze();
        assertThatIllegalStateException().isThrownBy(() -> apply(new Operation(Kind.ADD, 5)));
        assertThat(copy.isBroken()).isTrue();
        assertThat(copy.mightContain(5)).isTrue();
    }

    @Test
    void aCopyThatLacksTheWritesOfAnotherRulesNothingOutAndIsContainedInNoOther() {
        Copy other = service.copyAt(new Position(2, 9, 0), "cuckoo");
        copy.markAsLacking(other, 3);
        assertThat(copy.mightContain(5)).isTrue();
        assertThat(copy.ledger.history.latest()).isEqualTo(new Position(3, 5, 0));
    }

    @Test
    void aWindowIsInDoubtUntilAWholeSpanHasPassed() {
        Copy window = copyIn(service.open(COMPACTING, "window", SPEC.withOption("span", "1s")));
        window.markAsLacking(copy, 3);
        long since = window.status().doubtSince();
        assertThat(window.hasOutlastedDoubt(since + 1_000)).isFalse();
        assertThat(window.hasOutlastedDoubt(since + 1_001)).isTrue();
    }

    @Test
    void batchesOfEveryKindSeeTheAddsOfOthersWhileTheCopyIsSaved() {
        JournaledFilter filter = service.open(COMPACTING, "bloom", SPEC);
        JournaledFilter other = service.open("bloom");
        String[] keys = {"absent", "added"};
        List<Integer> found = new ArrayList<>();
        linkOf(filter).duringUpload = () -> {
            other.add("added");
            long[] hashes = Stream.of(keys).mapToLong(filter.hasher()::hash).toArray();
            byte[][] bytes = Stream.of(keys).map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
            found.add(filter.mightContainEach(keys, new boolean[2]));
            found.add(filter.mightContainEach(bytes, new boolean[2]));
            found.add(filter.mightContainHashes(hashes, 0, 2, new boolean[2]));
        };
        filter.addAll(range(0, 100));
        assertThat(found).containsExactly(1, 1, 1);
    }

    @Test
    void aCopyThatIsBeingSavedStopsAnsweringWhenTheServerRestarts() {
        JournaledFilter filter = service.open(COMPACTING, "bloom", SPEC);
        List<Boolean> answers = new ArrayList<>();
        linkOf(filter).duringUpload = () -> {
            answers.add(filter.mightContain(-1));
            service.restart();
            answers.add(filter.mightContain(-1));
        };
        filter.addAll(range(0, 100));
        assertThat(answers).containsExactly(false, true);
    }

    @Test
    void aStaleCopyStopsAnsweringWhenTheFilterIsReplacedWhileItIsSaved() {
        JournaledFilter filter = service.open(STALE, "bloom", SPEC);
        JournaledFilter other = service.open("bloom");
        List<Boolean> answers = new ArrayList<>();
        linkOf(filter).duringUpload = () -> {
            answers.add(filter.mightContain(-1));
            other.clear();
            service.pass(0.3);
            answers.add(filter.mightContain(-1));
        };
        filter.addAll(range(0, 100));
        assertThat(answers).containsExactly(false, true);
    }

    @Test
    void aStaleCopyStopsAnsweringWhenItsInstanceIsTakenOffTheList() {
        JournaledFilter filter = service.open(STALE, "bloom", SPEC);
        service.open("bloom");
        linkOf(filter).fault = Fault.REFUSES_WRITES;
        service.pass(25);
        assertThat(filter.mightContain(-1)).isFalse();
        service.pass(20);
        assertThat(filter.mightContain(-1)).isTrue();
    }
}
