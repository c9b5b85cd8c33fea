package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Position;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The rules and the bounds of the replicated state, record by record. */
class LedgerTest {
    private static final long MINUTE = 60_000;

    private final Ledger ledger = new Ledger();
    private long number;

    private void log(Operation... operations) {
        ledger.apply(new Position(1, ++number, number), List.of(operations));
    }

    @Test
    void theListDropsTheInstanceThatHasBeenSilentLongestOnceItHasTenThousand() {
        for (long writer = 1; writer <= 10_000; writer++) {
            log(new Operation(Kind.WRITER, writer, 1));
        }
        log(new Operation(Kind.WRITER, 1, 2));
        assertThat(ledger.members()).hasSize(10_000);
        log(new Operation(Kind.WRITER, 10_001, 1));
        assertThat(ledger.members().size()).isEqualTo(10_000);
        assertThat(ledger.lastSequenceOf(1)).isEqualTo(2);
        assertThat(ledger.lastSequenceOf(2)).isEqualTo(Ledger.UNKNOWN);
    }

    private void pinAt(long minutes) {
        ledger.apply(new Position(1, ++number, minutes * MINUTE), List.of(new Operation(Kind.PIN)));
    }

    private int savedBytes() {
        Longs saved = new Longs();
        ledger.writeTo(saved);
        return saved.toBytes().length;
    }

    @Test
    void aHeartbeatUnlistsOnlyThoseWhoseLastRecordIsBeforeItsMark() {
        log(new Operation(Kind.WRITER, 1, 1));
        log(new Operation(Kind.WRITER, 2, 1));
        log(new Operation(Kind.WRITER, 3, 1), new Operation(Kind.HEARTBEAT, 2));
        assertThat(ledger.members()).containsExactly(2L, 3L);
    }

    @Test
    void eachMinutesPinKeepsTheLogForAnHourAfterThatMinute() {
        pinAt(100);
        pinAt(101);
        assertThat(ledger.neededFrom(161 * MINUTE)).isEqualTo(100 * MINUTE);
        assertThat(ledger.neededFrom(161 * MINUTE + 1)).isEqualTo(101 * MINUTE);
    }

    @Test
    void pinsDoNotPileUp() {
        pinAt(100);
        int one = savedBytes();
        pinAt(100);
        assertThat(savedBytes()).isEqualTo(one);
        pinAt(200);
        assertThat(savedBytes()).isEqualTo(one);
    }

    @Test
    void aNewTermKeepsItsSurvivorsCountsAndNoPinOrRebuild() {
        log(new Operation(Kind.WRITER, 1, 8), new Operation(Kind.BEGIN_REBUILD, Ledger.IN_ANY_CASE));
        log(new Operation(Kind.WRITER, 2, 9), new Operation(Kind.PIN));
        assertThat(ledger.copy().hasRebuilder()).isTrue();
        ledger.beginTerm(new Position(2, 3, 3), Set.of(1L, 5L));
        assertThat(ledger.members()).containsExactly(1L, 5L);
        assertThat(ledger.lastSequenceOf(1)).isEqualTo(8);
        assertThat(ledger.neededFrom(3)).isEqualTo(Long.MAX_VALUE);
        assertThat(ledger.copy().hasRebuilder()).isFalse();
    }

    @Test
    void theHistoryVouchesForTheLast256Terms() {
        for (long term = 1; term <= 257; term++) {
            ledger.beginTerm(new Position(term, term, term), Set.of());
        }
        History history = ledger.copy().history;
        assertThat(history.contains(new Position(1, 1, 1))).isFalse();
        assertThat(history.contains(new Position(2, 2, 2))).isTrue();
        assertThat(history.contains(new Position(2, 3, 2))).isFalse();
        assertThat(history.contains(new Position(2, 2, 3))).isFalse();
        assertThat(history.wentThrough(1)).isFalse();
        assertThat(history.wentThrough(2)).isTrue();
    }

    @Test
    void aSettleOfVersionOneEndsOneCommitOfItsHash() {
        log(new Operation(Kind.OLD_ANNOUNCE, 5), new Operation(Kind.OLD_ANNOUNCE, 7));
        log(new Operation(Kind.OLD_ANNOUNCE, 7), new Operation(Kind.OLD_SETTLE, 7, 9));
        assertThat(ledger.copy().commits.hashes()).containsExactly(5L, 7L);
    }

    @Test
    void anInstanceThatLeavesOrIsFromAnEarlierProcessRebuildsNoMore() {
        log(new Operation(Kind.WRITER, 1, 1), new Operation(Kind.BEGIN_REBUILD, Ledger.IF_NOBODY_DOES));
        log(new Operation(Kind.WRITER, 2, 1), new Operation(Kind.BEGIN_REBUILD, Ledger.IN_ANY_CASE));
        assertThat(ledger.neededFrom(Long.MAX_VALUE)).isEqualTo(1);
        log(new Operation(Kind.WRITER, 1, 2), new Operation(Kind.LEAVE));
        assertThat(ledger.rebuilders()).containsExactly(2L);
        ledger.unlistAll();
        assertThat(ledger.members()).isEmpty();
        assertThat(ledger.hasRebuilder()).isFalse();
        assertThat(ledger.neededFrom(0)).isEqualTo(Long.MAX_VALUE);
    }
}
