package io.tamis.journal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What is wrong with an instance's journal at present. It logs each change once. */
final class Health {
    /** Stands for a healing, and is never thrown itself. */
    private static final class Healing extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        final long since;

        Healing(String message, long since) {
            super(message, new IOException(message));
            this.since = since;
        }
    }

    private final Object journal;

    private volatile @Nullable RuntimeException readFailure;

    /** It stays until a write succeeds, however well reads work. */
    private volatile @Nullable RuntimeException writeFailure;

    private volatile int failuresInARow;
    private boolean inDoubt;

    Health(Object journal) {
        this.journal = journal;
    }

    @Nullable
    RuntimeException readFailure() {
        return readFailure;
    }

    @Nullable
    RuntimeException writeFailure() {
        return writeFailure;
    }

    Optional<RuntimeException> failure() {
        return Optional.ofNullable(readFailure).or(() -> Optional.ofNullable(writeFailure));
    }

    int failuresInARow() {
        return failuresInARow;
    }

    /** Returns when the healing began, if the last round met one. */
    OptionalLong healingSince() {
        return readFailure instanceof Healing healing ? OptionalLong.of(healing.since) : OptionalLong.empty();
    }

    synchronized void healingSince(long since) {
        failuresInARow = 0;
        if (!(readFailure instanceof Healing)) {
            Healing healing = new Healing(
                    journal + " is being restored by its instances, because its server restarted, failed over or was"
                            + " flushed. That takes a few seconds, or about half a minute if an instance is missing.",
                    since);
            Replica.LOG.log(Level.WARNING, healing.getMessage());
            readFailure = healing;
        }
    }

    synchronized RuntimeException readFailed(Throwable cause) {
        RuntimeException failure = unchecked(cause);
        if (readFailure == null || (readFailure instanceof Healing && failuresInARow == 0)) {
            Replica.LOG.log(Level.WARNING, journal + " can't be read, so lookups answer true.", cause);
        }
        failuresInARow++;
        readFailure = failure;
        return failure;
    }

    synchronized RuntimeException writeFailed(Throwable cause) {
        RuntimeException failure = unchecked(cause);
        if (writeFailure == null) {
            Replica.LOG.log(Level.WARNING, journal + " can't be written.", cause);
        }
        writeFailure = failure;
        return failure;
    }

    private static RuntimeException unchecked(Throwable cause) {
        if (cause instanceof IOException io) {
            return new UncheckedIOException(io.getMessage(), io);
        }
        return cause instanceof RuntimeException runtime
                ? runtime
                : new IllegalStateException("following the journal failed: " + cause, cause);
    }

    synchronized void read(boolean doubt) {
        if (doubt && !inDoubt) {
            Replica.LOG.log(Level.ERROR, JournalLostException.inDoubt(journal).getMessage());
        } else if (!doubt && (inDoubt || readFailure != null)) {
            Replica.LOG.log(Level.INFO, "{0} works again.", journal);
        }
        inDoubt = doubt;
        failuresInARow = 0;
        readFailure = null;
    }

    void wrote() {
        if (writeFailure != null) {
            Replica.LOG.log(Level.INFO, "{0} can be written again.", journal);
            writeFailure = null;
        }
    }
}
