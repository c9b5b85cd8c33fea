package io.tamis.journal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a caller wait for its write or for the end of the log, and for how long. An interrupt ends only the call that it
 * comes to. One from before the call is left for afterwards, or a virtual thread would close its connection.
 */
final class Calls {
    /** How a call meets a healing. */
    enum Patience {
        /** It waits only during the first seconds, which is all that a healing takes if no instance is missing. */
        BRIEF,
        /** It waits for the end. That suits the rare calls that no request is waiting for. */
        LONG
    }

    private static final long BRIEF_HEALING = SECONDS.toNanos(5);
    private static final long SHORTEST_PAUSE = MILLISECONDS.toNanos(1);
    private static final long LONGEST_PAUSE = MILLISECONDS.toNanos(50);

    /** Work that waits. */
    interface Waiting<E extends Exception> {
        void run() throws E, InterruptedException;
    }

    private final Replica replica;

    Calls(Replica replica) {
        this.replica = replica;
    }

    /** Takes a write through the log. It throws if the write has no outcome, and says whether it may be stored. */
    Outcome write(Write write, Patience patience) {
        replica.requireOpen();
        replica.outbox.add(write);
        RuntimeException failure;
        try {
            waiting(() -> await(write::isOver, false, patience));
            failure = write.failure;
        } catch (RuntimeException thrown) {
            failure = thrown;
        } finally {
            replica.outbox.withdraw(write);
        }
        Outcome outcome = write.outcome;
        if (outcome == null) {
            throw explain(failure, write);
        }
        return outcome;
    }

    /** A round's failure is shared by its writes, and means something else for each. */
    private RuntimeException explain(@Nullable RuntimeException failure, Write write) {
        IOException cause = failure instanceof UncheckedIOException && failure.getCause() instanceof IOException io
                ? io
                : new IOException(failure);
        if (write.offered && (replica.shared || failure instanceof UnknownOutcomeException)) {
            return new UnknownOutcomeException(cause);
        }
        return new UncheckedIOException("the write was not stored. " + cause.getMessage(), cause);
    }

    /** Applies every write that has returned anywhere to the copy, or throws. */
    void catchUp(Patience patience) {
        waiting(() -> await(() -> false, true, patience));
    }

    /** Joins rounds until the condition holds or, for a reader, until one has ended at the end of the log. */
    private void await(BooleanSupplier over, boolean reader, Patience patience) throws InterruptedException {
        long deadline = replica.deadline();
        for (long pause = SHORTEST_PAUSE; !over.getAsBoolean(); ) {
            replica.requireOpen();
            long now = replica.scheduler.nanoTime();
            if (now - deadline >= 0) {
                throw replica.timedOut();
            }
            OptionalLong healing = replica.health.healingSince();
            if (healing.isPresent() && patience == Patience.BRIEF && now - healing.getAsLong() >= BRIEF_HEALING) {
                throwReadFailure();
            }
            if (healing.isPresent() || replica.isStandingStill()) {
                replica.scheduler.sleep(pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE);
            } else if (replica.rounds.join(deadline, () -> over.getAsBoolean() || replica.isClosed())
                    && reader
                    && replica.health.healingSince().isEmpty()) {
                throwReadFailure();
                if (!replica.copy().isBehindItsLookahead()) {
                    return;
                }
            }
        }
    }

    private void throwReadFailure() {
        RuntimeException failure = replica.health.readFailure();
        if (failure != null) {
            throw new UncheckedIOException(failure.getMessage(), new IOException(failure.getMessage(), failure));
        }
    }

    /** Catches up, and then returns what the work finds between two rounds, in a copy that is in step with the log. */
    <T> T betweenRounds(Patience patience, Supplier<T> work) {
        if (!replica.isClosed()) {
            catchUp(patience);
        }
        List<T> result = new ArrayList<>();
        waiting(() -> replica.rounds.alone(replica.deadline(), () -> {
            if (!replica.isClosed()) {
                throwReadFailure();
            }
            result.add(work.get());
        }));
        if (result.isEmpty()) {
            throw replica.timedOut();
        }
        return result.get(0);
    }

    /** Runs work that an interrupt ends with an {@link UncheckedIOException}. */
    <E extends Exception> void waiting(Waiting<E> work) throws E {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } catch (InterruptedException cancelled) {
            interrupted = true;
            String message = "the thread was interrupted while it waited for " + replica.store + ".";
            throw new UncheckedIOException(message, new InterruptedIOException(message));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
