package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Position;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which writes a record takes, and what becomes of those whose record never turns up. */
class OutboxTest {
    private final Copy copy = new Service().copyAt(Position.NOWHERE, "cuckoo");
    private final Outbox outbox = new Outbox(1);

    private Write add(Kind kind, int values) {
        Write write = new Write(copy.hasher, Write.ANY_EPOCH, kind, new long[values]);
        outbox.add(write);
        return write;
    }

    private List<Operation> offer() {
        return outbox.offer(copy, "the journal");
    }

    private boolean confirm(List<Operation> record) {
        return outbox.confirm(record, Collections.nCopies(record.size(), Outcome.NO), copy.position());
    }

    @Test
    void aRecordTakesOnePieceOfTheWaitingWrites() {
        List<Write> writes = List.of(add(Kind.ADD, Write.PIECE - 1), add(Kind.ADD, 1), add(Kind.ADD, 1));
        assertThat(offer()).hasSize(3);
        assertThat(writes).extracting(write -> write.offered).containsExactly(true, true, false);
    }

    @Test
    void onlyTheLatestOfferOfThisInstanceCountsAsStored() {
        List<Operation> earlier = offer();
        List<Operation> latest = offer();
        assertThat(confirm(List.of(new Operation(Kind.WRITER, 2, 2)))).isFalse();
        assertThat(confirm(earlier)).isFalse();
        assertThat(confirm(latest)).isTrue();
    }

    @Test
    void anOfferThatALaterRecordOvertookIsInNoSnapshot() {
        Write remove = add(Kind.REMOVE, 1);
        offer();
        outbox.withdraw(remove);
        confirm(offer());
        outbox.skipTo(new Ledger());
        assertThat(remove.outcome).isNull();
    }

    @Test
    void aRemoveWhoseOfferIsForgottenIsNeverRepeated() {
        Write remove = add(Kind.REMOVE, 1);
        for (int offers = 0; offers < Outbox.REMEMBERED; offers++) {
            offer();
        }
        assertThat(remove.outcome).isNull();
        offer();
        assertThat(remove.outcome).isEqualTo(Outcome.YES);
    }

    @Test
    void aFailureEndsEveryWaitingWrite() {
        Write write = add(Kind.ADD, 1);
        RuntimeException failure = new IllegalStateException();
        outbox.failAll(failure);
        assertThat(write.failure).isSameAs(failure);
        assertThat(outbox.isEmpty()).isTrue();
    }
}
