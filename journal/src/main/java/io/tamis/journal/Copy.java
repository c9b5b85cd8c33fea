package io.tamis.journal;

import io.tamis.journal.internal.Store.Entry;
import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.table.Views;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One instance's copy of the filter. Its state depends on nothing but the snapshot and the records, so all copies at
 * one position are equal. One thread at a time applies records, and any thread may look keys up.
 */
final class Copy {
    /**
     * What a snapshot holds beside its filter.
     *
     * @param firstPlan the plan that the journal was created with
     * @param time the filter's time. An earlier record counts as made at this time, so that its clock never runs back
     * @param clockStep how far the system clock was ahead of the journal's, when that was last logged
     */
    record State(String firstPlan, KeyForm form, long time, long clockStep, Status status, Ledger ledger) {
        /** Returns the state in which a new term or a replacement starts. */
        State startingAt(long start, Status first) {
            return new State(firstPlan, form, start, clockStep, first, ledger);
        }
    }

    final MembershipFilter filter;
    final KeyHasher hasher;
    final Ledger ledger;

    private final JournalClock clock;
    private final String firstPlan;
    private final long notBefore;
    private final long replacedAt;

    /** Set while a replacement has not reached the record that installed it. */
    private @Nullable CarryOver carryOver;

    private long clockStep;
    private volatile Position position;
    private volatile Status status;

    /** Set if a record was applied only in part, as when memory ran out. */
    private volatile boolean broken;

    /** The adds that were read while the copy had to stand still, until they have been applied. */
    private volatile @Nullable Lookahead ahead;

    /** Whether the filter alone gives this copy's answers, so that the usual lookup tests one field. */
    private volatile boolean plain;

    /** Whether its hasher is another than the one that this instance's callers know. Set before the copy is published. */
    boolean foreign;

    Copy(MembershipFilter filter, State state, Position position, long replacedAt, JournalClock clock) {
        this.filter = filter;
        this.hasher = filter.hasher();
        this.ledger = state.ledger;
        this.clock = clock;
        this.firstPlan = state.firstPlan;
        this.notBefore = state.time;
        this.replacedAt = replacedAt;
        this.carryOver = position.number() < replacedAt ? new CarryOver(filter, state.status) : null;
        this.clockStep = state.clockStep;
        this.position = position;
        this.status = state.status;
        updatePlain();
    }

    private void updatePlain() {
        plain = rulesKeysOut() && ahead == null && status.exact().isEmpty();
    }

    Position position() {
        return position;
    }

    Status status() {
        return status;
    }

    /** Returns a number that grows once a record has been applied or read ahead. */
    long changes() {
        Lookahead read = ahead;
        return Math.max(position.number(), read == null ? 0 : read.position().number());
    }

    /** Returns the time that the filter saw last. */
    long time() {
        return Math.max(notBefore, position.time());
    }

    /** Returns the journal's present time. */
    long now() {
        return Math.max(time(), clock.millis());
    }

    long clockStep() {
        return clockStep;
    }

    /** Returns a state that later records leave as it is. */
    State state() {
        return new State(firstPlan, hasher.keyForm(), time(), clockStep, status, ledger.copy());
    }

    boolean rulesKeysOut() {
        return !broken && status.rulesKeysOut();
    }

    @SuppressWarnings("ReferenceEquality") // spares the usual lookup a comparison of secrets
    boolean hashesLike(KeyHasher other) {
        return hasher == other || hasher.equals(other);
    }

    boolean mightContain(long hash) {
        if (plain) {
            return filter.mightContainHash(hash);
        }
        // In this order: a hash leaves the lookahead only once it is in the filter.
        Lookahead read = ahead;
        return (read != null && read.mightContain(hash))
                || filter.mightContainHash(hash)
                || status.exact().contains(hash)
                || !rulesKeysOut();
    }

    /**
     * @param batch asks a filter for all keys at once
     * @param hash gives the hash of the key at an index
     */
    int mightContainEach(int from, int to, boolean[] answers, ToIntFunction<FilterView> batch, IntToLongFunction hash) {
        if (plain) {
            return batch.applyAsInt(filter);
        }
        int found = 0;
        for (int i = from; i < to; i++) {
            answers[i] = mightContain(hash.applyAsLong(i));
            found += answers[i] ? 1 : 0;
        }
        return found;
    }

    /** Returns the lookahead, which is made if there is none. */
    Lookahead lookAhead() {
        Lookahead read = ahead;
        if (read == null) {
            read = new Lookahead(position);
            ahead = read;
            updatePlain();
        }
        return read;
    }

    boolean isBehindItsLookahead() {
        return ahead != null;
    }

    /** Follows the last record of the log. */
    void reachedEnd() {
        if (ahead != null) {
            ahead = null;
            updatePlain();
        }
    }

    FilterStats stats() {
        FilterStats stats = filter.stats();
        return rulesKeysOut() ? stats : FilterStats.of(stats.bits(), stats.keys(), stats.capacity(), 1, true);
    }

    /** Tells why this copy lacks writes of this instance's callers, if it may. */
    Optional<JournalLostException> loss(Object journal) {
        if (foreign) {
            return Optional.of(JournalLostException.createdAnew(journal));
        }
        return status.inDoubt() ? Optional.of(JournalLostException.inDoubt(journal)) : Optional.empty();
    }

    /** Throws unless the filter may be handed out as one that has all keys. */
    void requireComplete(Object journal) {
        loss(journal).ifPresent(lost -> {
            throw lost;
        });
        if (!rulesKeysOut() || !status.exact().stream().allMatch(filter::mightContainHash)) {
            throw lacksKeys();
        }
    }

    /** Tells whether this copy can apply the record. If not, only the latest snapshot leads on. */
    boolean goesOnWith(Entry entry) {
        return !broken && (entry.data().hasRemaining() || entry.number() <= replacedAt);
    }

    boolean isBroken() {
        return broken;
    }

    /** Applies the next record, and returns the outcome of each of its operations. */
    List<Outcome> apply(Entry entry, List<Operation> operations) throws IOException {
        if (entry.number() != position.number() + 1) {
            throw new IOException("the journal gave record " + entry.number() + " after record " + position.number());
        }
        Position next = position.after(entry);
        List<Outcome> outcomes = new ArrayList<>(operations.size());
        clock.beginReplay(Math.max(notBefore, entry.time()));
        try {
            ledger.apply(next, operations);
            if (hasOutlastedDoubt(entry.time())) {
                status = status.whole();
            }
            for (Operation operation : operations) {
                outcomes.add(apply(operation, operations));
            }
            if (carryOver != null && entry.number() == replacedAt) {
                // Format version 1 marked a replacement with no record, and had put the commits into its snapshot.
                status = carryOver.finish(operations.isEmpty() ? ledger.commits.hashes() : List.of());
                carryOver = null;
            }
        } catch (RuntimeException | Error failure) {
            broken = true;
            throw failure;
        } finally {
            clock.endReplay();
            updatePlain();
        }
        position = next;
        return outcomes;
    }

    /** A timed window need not have the keys that were lost, once they would have expired. */
    boolean hasOutlastedDoubt(long time) {
        return status.inDoubt()
                && filter instanceof ExpiringFilter window
                && time - status.doubtSince()
                        > window.span().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    }

    private Outcome apply(Operation operation, List<Operation> record) {
        if (operation.kind == Operation.Kind.CLOCK_STEP) {
            clockStep = operation.values[0];
        } else if (operation.kind == Operation.Kind.BEGIN_REBUILD) {
            return Outcome.of(ledger.rebuilders().contains(record.get(0).values[0]));
        } else if (carryOver != null) {
            carryOver.apply(operation);
        } else {
            try {
                return change(operation.kind, operation.values);
            } catch (FilterFullException full) {
                return new Outcome(full.accepted(), full);
            }
        }
        return Outcome.YES;
    }

    private Outcome change(Operation.Kind kind, long[] values) {
        switch (kind) {
            case ADD -> {
                refuseIfOpen();
                filter.addHashes(values, 0, values.length);
                return new Outcome(values.length, null);
            }
            case ADD_IF_ABSENT, OLD_ADD_IF_ABSENT -> {
                if (status.inDoubt()) {
                    return new Outcome(0, JournalLostException.inDoubt("the journal"));
                }
                refuseIfOpen();
                if (kind == Operation.Kind.ADD_IF_ABSENT) {
                    Views.markSharesEntries(filter);
                }
                return Outcome.of(Views.insertIfAbsent(filter, values[0]));
            }
            case REMOVE -> {
                return remove(values[0]);
            }
            case OLD_REMOVE -> {
                return values[0] == status.epoch() ? remove(values[1]) : Outcome.NO;
            }
            case ANNOUNCE, OLD_ANNOUNCE -> {
                if (!status.open() && !filter.tryAddHash(values[0])) {
                    status = status.opened();
                }
            }
            case DISTRUST -> status = status.notReady();
            case ACCEPT_LOSS -> status = status.whole();
            default -> {}
        }
        return Outcome.YES;
    }

    /** A filter that may lack a copy of the key could lose another key's entry instead. */
    private Outcome remove(long hash) {
        if (!(filter instanceof DeletableFilter deletable)
                || !status.rulesKeysOut()
                || status.exact().contains(hash)) {
            return Outcome.NO;
        }
        try {
            return Outcome.of(deletable.removeHash(hash));
        } catch (IllegalStateException entriesAreShared) {
            return new Outcome(0, entriesAreShared);
        }
    }

    private void refuseIfOpen() {
        if (status.open()) {
            throw lacksKeys();
        }
    }

    FilterFullException lacksKeys() {
        return new FilterFullException(filter.variant() + ": the journaled filter is full and lacks some of the logged"
                + " keys, so it answers every lookup with true. Replace it with one that is planned for more keys.");
    }

    /**
     * Records that this copy lacks writes of the other one, and takes over its list and its commits.
     * That is a write in a term of its own, so no other
     * copy contains this one until a healing has made the doubt known.
     */
    void markAsLacking(Copy other, long privateTerm) {
        ledger.listAll(other.ledger.members());
        if (hashesLike(other.hasher)) {
            ledger.commits.addAll(other.ledger.commits);
        }
        position = new Position(privateTerm, position.number() + 1, position.time());
        ledger.history.note(position);
        status = status.doubted(privateTerm, now());
        updatePlain();
    }
}
