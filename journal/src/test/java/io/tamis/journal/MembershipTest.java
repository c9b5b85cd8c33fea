package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Position;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What an instance has to log about itself. */
class MembershipTest {
    private final Service service = new Service();
    private final Membership membership = new Membership(service.link().threads, true);

    private Copy listedAt(long term, long number) {
        Copy copy = service.copyAt(new Position(term, number, 0), "bloom");
        copy.ledger.listAll(Set.of(membership.id));
        return copy;
    }

    /** Stores the chores, and returns the record before which its heartbeat unlists the silent, if one was due. */
    private List<Long> heartbeat(Copy copy) {
        List<Operation> chores = membership.chores(copy, false);
        membership.choresDone(copy, chores);
        return chores.stream().map(chore -> chore.values[0]).toList();
    }

    @Test
    void theFourthHeartbeatOfATermUnlistsThoseThatWereSilentSinceTheFirst() {
        for (long term = 1; term <= 2; term++) {
            for (long beat = 1; beat <= 5; beat++) {
                Copy copy = listedAt(term, 10 * term + beat);
                assertThat(heartbeat(copy)).containsExactly(beat <= 3 ? 0 : 10 * term + beat - 3);
                service.pass(9);
                assertThat(heartbeat(copy)).isEmpty();
                service.pass(1);
            }
        }
    }

    @Test
    void aRecordWithoutAHeartbeatLeavesOneDue() {
        Copy copy = listedAt(1, 1);
        membership.choresDone(copy, List.of(new Operation(Kind.END_REBUILD)));
        assertThat(heartbeat(copy)).hasSize(1);
    }

    @Test
    void moreEndedCommitsThanFitARecordAreSettledInPieces() {
        Copy copy = listedAt(1, 1);
        for (long commit = 0; commit <= Write.PIECE / 2; commit++) {
            copy.ledger.commits.announce(membership.id, commit, -commit);
        }
        Operation settle = membership.chores(copy, false).get(0);
        assertThat(settle.kind).isEqualTo(Kind.SETTLE);
        assertThat(settle.values).hasSize(Write.PIECE).startsWith(0, 0, -1, 1);
    }

    @Test
    void aLaterVisitToAHealingHasAHigherNumber() {
        assertThat(membership.nextVisit()).isLessThan(membership.nextVisit());
    }
}
