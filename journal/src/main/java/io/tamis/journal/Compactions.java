package io.tamis.journal;

import io.tamis.journal.Calls.Patience;
import io.tamis.journal.internal.Store;
import io.tamis.spi.internal.gate.SharedFilter.Saver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Writes the copy out: as a snapshot when the log has grown as large as the filter, or for a caller who saves it. The copy
 * stands still meanwhile, so this instance's writes wait. Its lookups don't.
 */
final class Compactions {
    /** A small filter is not worth a snapshot, with its several syncs, for every few batches. */
    private static final long MIN_BYTES = 4 << 20;

    private final Replica replica;
    private final Calls calls;
    private final JournalOptions options;
    private final AtomicBoolean running = new AtomicBoolean();
    private final Runnable compactInTheBackgroundIfDue = this::compactInTheBackgroundIfDue;

    /** The backlog at which a compaction is due. It is worked out anew when it is reached, since a filter may grow. */
    private volatile long dueAt;

    /** The backlog at which a compaction that did not come about is tried again. */
    private volatile long nextAttempt;

    Compactions(Replica replica, Calls calls, JournalOptions options) {
        this.replica = replica;
        this.calls = calls;
        this.options = options;
        this.dueAt = options.compactAfter != 0 ? options.compactAfter : MIN_BYTES;
    }

    private boolean isDue() {
        long backlog = replica.backlog();
        if (backlog < dueAt && nextAttempt != 0) {
            nextAttempt = 0;
        }
        return backlog >= Math.max(dueAt, nextAttempt) && !replica.isBlind() && !running.get();
    }

    /** Starts the replica's rounds in the background. Their records make a log grow too. */
    void startTicking() {
        replica.startTicking(compactInTheBackgroundIfDue);
    }

    private void compactInTheBackgroundIfDue() {
        if (isDue()) {
            replica.scheduler.execute(this::compactIfDue);
        }
    }

    /** The writes are safe in the log, so a failure is reported and tried again later. */
    void compactIfDue() {
        if (!isDue() || !running.compareAndSet(false, true)) {
            return;
        }
        try {
            if (options.compactAfter == 0) {
                dueAt = Math.max(MIN_BYTES, replica.copy().filter.stats().bits() / Byte.SIZE);
            }
            if (replica.backlog() >= dueAt) {
                nextAttempt = replica.backlog() + dueAt / 4 + 1;
                calls.waiting(this::compact);
            }
        } catch (IOException | RuntimeException cause) {
            Replica.LOG.log(
                    Level.WARNING, replica.store + " could not be compacted, so its log goes on growing.", cause);
        } finally {
            running.set(false);
        }
    }

    private void compact() throws IOException {
        Copy copy = standStill();
        try {
            Copy.State state = copy.state();
            long keepFrom = Math.min(
                    copy.now() - options.keepLog.toMillis() + 1, state.ledger().neededFrom(copy.now()));
            Store.Content content = replica.snapshots.of(copy.filter, state);
            if (replica.store.compact(copy.position(), keepFrom, content) == Store.Result.STORED) {
                replica.noteCompacted();
                nextAttempt = 0;
            }
        } finally {
            replica.moveOn();
        }
    }

    /** Lends the filter, with every write that has returned anywhere, or refuses if it may lack a key. */
    void lend(Saver saver) throws IOException {
        Copy copy;
        try {
            copy = standStill();
        } catch (UncheckedIOException failure) {
            throw new IOException("the filter was not saved, since it may lack keys. " + failure.getMessage(), failure);
        }
        try {
            copy.requireComplete(replica.store);
            saver.save(copy.filter);
        } finally {
            replica.moveOn();
        }
    }

    private Copy standStill() {
        return calls.betweenRounds(Patience.BRIEF, () -> {
            replica.standStill();
            return replica.copy();
        });
    }
}
