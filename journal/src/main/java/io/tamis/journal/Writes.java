package io.tamis.journal;

import io.tamis.journal.Calls.Patience;
import io.tamis.journal.Operation.Kind;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.table.Views;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a filter's contract, and what a retry means for each. A call can't say that it is a retry, so one is taken
 * for a retry only where that is safe if it was none: a remove that is left out loses no key.
 */
final class Writes {
    private final Replica replica;
    private final Calls calls;
    private final Compactions compactions;
    private final KeyHasher hasher;

    /** The calls of remove and addIfAbsent that failed, and may have been stored. */
    private final Deque<Write> failed = new ArrayDeque<>();

    Writes(Replica replica, Calls calls, Compactions compactions) {
        this.replica = replica;
        this.calls = calls;
        this.compactions = compactions;
        this.hasher = replica.hasher();
    }

    /** Takes a write through the log, and throws its refusal unless that is for want of room. */
    Outcome perform(Write write, Patience patience) {
        Outcome outcome = calls.write(write, patience);
        compactions.compactIfDue();
        RuntimeException refusal = outcome.refusal();
        if (refusal != null && !(refusal instanceof FilterFullException)) {
            throw refusal;
        }
        return outcome;
    }

    /** Adds the hashes, which it may keep, up to the first that does not fit. */
    Outcome add(long... hashes) {
        for (int done = 0; ; done += Write.PIECE) {
            int end = (int) Math.min(hashes.length, (long) done + Write.PIECE);
            long[] piece = end - done == hashes.length ? hashes : Arrays.copyOfRange(hashes, done, end);
            Outcome outcome = addPiece(piece, done);
            if (outcome.refusal() != null || end == hashes.length) {
                return new Outcome(done + outcome.count(), outcome.refusal());
            }
        }
    }

    private Outcome addPiece(long[] piece, int done) {
        try {
            return perform(new Write(hasher, Write.ANY_EPOCH, Kind.ADD, piece), Patience.BRIEF);
        } catch (UncheckedIOException failure) {
            if (done == 0) {
                throw failure;
            }
            String reason = Objects.requireNonNull(failure.getCause()).getMessage();
            throw new UnknownOutcomeException(
                    new IOException("Only its first " + done + " keys are certainly stored. " + reason, failure));
        }
    }

    boolean remove(long hash) {
        Write earlier = takeUp(Kind.REMOVE, hash);
        return remembering(earlier != null ? earlier : new Write(hasher, Write.ANY_EPOCH, Kind.REMOVE, hash), null);
    }

    boolean addIfAbsent(long hash) {
        checkRoom();
        Write earlier = takeUp(Kind.ADD_IF_ABSENT, hash);
        Write write = new Write(hasher, Write.ANY_EPOCH, Kind.ADD_IF_ABSENT, hash);
        if (earlier != null && remembering(earlier, null)) {
            remembering(write, earlier); // the earlier add may have expired or been replaced since
            return true;
        }
        boolean absent = remembering(write, null);
        if (!absent && write.unseen) {
            throw new UnknownOutcomeException(new IOException("This call may be the one that added the key."));
        }
        return absent;
    }

    /** Another instance may just have replaced the filter with a larger one. */
    private void checkRoom() {
        try {
            Views.checkRoom(replica.copy().filter);
        } catch (FilterFullException full) {
            calls.catchUp(Patience.BRIEF);
            Views.checkRoom(replica.copy().filter);
        }
    }

    /** @param owed a write whose result a retry must still get if this one fails */
    private boolean remembering(Write write, @Nullable Write owed) {
        Outcome outcome;
        try {
            outcome = perform(write, Patience.BRIEF);
        } catch (RuntimeException failure) {
            if (owed != null || (write.offered && write.outcome == null)) {
                remember(owed != null ? owed : write);
            }
            throw failure;
        }
        if (outcome.refusal() != null) {
            throw outcome.refusal();
        }
        return outcome.count() == 1;
    }

    private synchronized @Nullable Write takeUp(Kind kind, long hash) {
        for (Iterator<Write> writes = failed.iterator(); writes.hasNext(); ) {
            Write write = writes.next();
            if (write.operation.kind == kind && write.operation.values[0] == hash) {
                writes.remove();
                return write;
            }
        }
        return null;
    }

    private synchronized void remember(Write write) {
        if (failed.size() == Outbox.REMEMBERED) {
            failed.removeFirst();
        }
        failed.addLast(write);
    }
}
