package io.tamis.journal;

import io.tamis.journal.Journal.Entry;
import io.tamis.journal.Journal.Position;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.table.Views;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One instance's copy of the filter. Its state depends on nothing but the snapshot and the records, so all copies at
 * one position are equal. One thread at a time applies records, and any thread may look keys up.
 *
 * <p>A replacement is a snapshot that stands before the end of the log. The records from there up to the moment of its
 * installation are <i>carried over</i>: their adds are applied, and their removes are not.
 */
final class Copy {
    /** What an operation gave: how many keys it added or removed, and why it stopped short, if it was refused. */
    record Outcome(int count, @Nullable FilterFullException refusal) {
        static Outcome of(boolean done) {
            return new Outcome(done ? 1 : 0, null);
        }
    }

    /**
     * The copies of a hash that were carried over since its first remove. A key that comes and goes must not pile up
     * copies until they no longer fit, so a remove, which is not applied, leaves one of them spare for the next add.
     */
    private static final class Churn {
        private int inUse;
        private int spare;

        void remove() {
            if (inUse > 0) {
                inUse--;
                spare++;
            }
        }

        /** Counts an add, and tells whether a spare copy serves for it. */
        boolean takeSpare() {
            inUse++;
            if (spare == 0) {
                return false;
            }
            spare--;
            return true;
        }
    }

    final MembershipFilter filter;

    /** The plan that the journal was created with. */
    final String firstPlan;

    private final JournalClock clock;
    private final long replacedAt;

    /** Records that are carried over to a replacement count as made at this time, so that its clock never runs back. */
    private final long notBefore;

    /** The hashes that were removed, while adds are carried over. */
    private Map<Long, Churn> churning = new HashMap<>();

    /** How far the system clock was ahead of the journal's, when that was last logged. */
    private long clockStep;

    private volatile Position position;

    /** Set once the filter lacks a key that it must have. It can then rule no key out, until it is replaced. */
    private volatile boolean open;

    /** Set if a record was applied only in part, as when memory ran out. */
    private volatile boolean broken;

    Copy(
            MembershipFilter filter,
            Journal.Snapshot snapshot,
            JournalClock clock,
            String firstPlan,
            long notBefore,
            long clockStep,
            boolean open) {
        this.filter = filter;
        this.position = snapshot.position();
        this.replacedAt = snapshot.replacedAt();
        this.clock = clock;
        this.firstPlan = firstPlan;
        this.notBefore = notBefore;
        this.clockStep = clockStep;
        this.open = open;
    }

    Position position() {
        return position;
    }

    /** Returns the time that the filter saw last. */
    long time() {
        return Math.max(notBefore, position.time());
    }

    long clockStep() {
        return clockStep;
    }

    boolean isOpen() {
        return open;
    }

    boolean isBroken() {
        return broken;
    }

    boolean rulesKeysOut() {
        return !open && !broken;
    }

    /** Applies the next record, and returns the outcome of each of its operations. */
    List<Outcome> apply(Entry entry) throws IOException {
        if (entry.number() != position.number() + 1) {
            throw new IOException("the journal gave record " + entry.number() + " after record " + position.number());
        }
        List<Operation> operations = Operation.decode(entry);
        List<Outcome> outcomes = new ArrayList<>();
        clock.beginReplay(Math.max(notBefore, entry.time()));
        try {
            for (Operation operation : operations) {
                outcomes.add(entry.number() <= replacedAt ? carryOver(operation) : apply(operation));
            }
        } catch (RuntimeException | Error failure) {
            broken = true;
            throw failure;
        } finally {
            clock.endReplay();
        }
        if (entry.number() == replacedAt) {
            churning = new HashMap<>();
        }
        position = position.after(entry);
        return outcomes;
    }

    private Outcome apply(Operation operation) {
        long hash = operation.hashes[0];
        try {
            return switch (operation.kind) {
                case ADD -> {
                    refuseIfOpen();
                    filter.addHashes(operation.hashes, 0, operation.hashes.length);
                    yield new Outcome(operation.hashes.length, null);
                }
                case ADD_IF_ABSENT -> {
                    refuseIfOpen();
                    yield Outcome.of(Views.insertIfAbsent(filter, hash));
                }
                case REMOVE ->
                    Outcome.of(!open
                            && operation.epoch == position.epoch()
                            && filter instanceof DeletableFilter deletable
                            && deletable.removeHash(hash));
                case ANNOUNCE -> {
                    addOrOpen(hash);
                    yield Outcome.of(true);
                }
                case SETTLE -> Outcome.of(true);
                case CLOCK_STEP -> {
                    clockStep = hash;
                    yield Outcome.of(true);
                }
            };
        } catch (FilterFullException full) {
            return new Outcome(full.accepted(), full);
        }
    }

    /**
     * Repeats on a replacement what was done to the filter before it. A remove is left out, because the replacement may
     * never have had the key.
     */
    private Outcome carryOver(Operation operation) {
        for (long hash : operation.hashes) {
            switch (operation.kind) {
                case ADD, ANNOUNCE -> {
                    if (!takesSpareCopy(hash)) {
                        addOrOpen(hash);
                    }
                }
                case ADD_IF_ABSENT -> {
                    if (!(filter instanceof DeletableFilter) || !filter.mightContainHash(hash)) {
                        addOrOpen(hash);
                    }
                }
                case REMOVE ->
                    churning.computeIfAbsent(hash, first -> new Churn()).remove();
                case SETTLE -> {}
                case CLOCK_STEP -> clockStep = hash;
            }
        }
        return infer(operation);
    }

    private boolean takesSpareCopy(long hash) {
        Churn churn = churning.get(hash);
        return churn != null && churn.takeSpare();
    }

    /** Returns the safe outcome of an operation that is known to be logged, but whose own outcome was not seen. */
    Outcome infer(Operation operation) {
        if (operation.kind != Operation.Kind.ADD) {
            return Outcome.of(operation.kind != Operation.Kind.ADD_IF_ABSENT);
        }
        int present = (int) Arrays.stream(operation.hashes)
                .takeWhile(filter::mightContainHash)
                .count();
        return new Outcome(present, null);
    }

    private void addOrOpen(long hash) {
        if (!open && !filter.tryAddHash(hash)) {
            open = true;
        }
    }

    private void refuseIfOpen() {
        if (open) {
            throw lacksKeys();
        }
    }

    FilterFullException lacksKeys() {
        return new FilterFullException(filter.variant() + ": the journaled filter is full and lacks some of the logged"
                + " keys, so it answers every lookup with true. Replace it with one that is planned for more keys.");
    }
}
