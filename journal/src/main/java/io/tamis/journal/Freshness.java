package io.tamis.journal;

import io.tamis.spi.internal.gate.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether the copy may answer "absent" without a round trip. Reading the clock would cost more than a lookup, so
 * lookups read only one field, which a timer clears when the copy has not caught up with the log within the accepted
 * staleness.
 */
final class Freshness {
    private final boolean shared;
    private final long staleness;
    private final Scheduler scheduler;

    private volatile @Nullable Copy trusted;

    // Guarded by this.
    private @Nullable Copy copy;
    private long confirmedAt;
    private boolean fresh;
    private boolean closed;

    Freshness(boolean shared, JournalOptions options) {
        this.shared = shared;
        this.staleness = options.staleness.toNanos();
        this.scheduler = options.scheduler;
        this.fresh = !shared;
    }

    /** Returns the copy if its answers hold without a look at the journal. */
    @Nullable
    Copy trusted() {
        return trusted;
    }

    /** Tells whether a lookup that finds nothing has to read the log. */
    boolean needsRoundTrip() {
        return shared && staleness == 0;
    }

    /** Lets no copy answer until the next confirmation. */
    synchronized void revoke() {
        copy = null;
        publish();
    }

    synchronized void close() {
        closed = true;
        revoke();
    }

    /** Records that the copy has every write that had returned by this time. */
    synchronized void confirm(Copy serving, long nanoTime) {
        copy = serving;
        confirmedAt = nanoTime;
        if (!fresh && staleness != 0) {
            checkAge();
        }
        publish();
    }

    private synchronized void checkAge() {
        long left = staleness - (scheduler.nanoTime() - confirmedAt);
        fresh = left > 0;
        if (fresh) {
            scheduler.schedule(this::checkAge, left);
        }
        publish();
    }

    private void publish() {
        trusted = fresh && !closed ? copy : null;
    }
}
