package io.tamis.journal;

import io.tamis.spi.internal.gate.Scheduler;
import io.tamis.spi.internal.table.Clocks;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The clock that a copy of the filter sees. The thread that applies a record sees that record's time, so that all copies
 * expire and rotate alike. Every other thread sees the journal's present time.
 */
class JournalClock implements InstantSource {
    /** The two clocks are read one after the other. A difference under this is no step. */
    private static final long NOISE_MILLIS = 250;

    /** The time at one reading of the ticker. Only whole milliseconds since then count, so the clock is never ahead. */
    private record Origin(long millis, long ticks) {}

    /** It counts elapsed time, which a step of the system clock does not change. */
    private static final class TimeOfDay extends JournalClock implements Clocks.TimeOfDay {
        TimeOfDay(Scheduler scheduler, boolean startsFromSystem) {
            super(scheduler::nanoTime, TimeUnit.NANOSECONDS, startsFromSystem);
        }
    }

    private final LongSupplier ticker;
    private final TimeUnit tick;

    /** Whether the time starts from the system clock in each process, and is counted on from there. */
    private final boolean startsFromSystem;

    private volatile Origin origin = new Origin(0, 0);

    /** Needs no fence: a thread finds itself here only if it wrote the field. */
    private @Nullable Thread replaying;

    private long recordTime;

    private JournalClock(LongSupplier ticker, TimeUnit tick, boolean startsFromSystem) {
        this.ticker = ticker;
        this.tick = tick;
        this.startsFromSystem = startsFromSystem;
    }

    /** Follows the caller's own clock only if the journal is not shared, and so has no clock. */
    static JournalClock of(InstantSource local, boolean shared, Scheduler scheduler) {
        if (!shared && Clocks.isCallers(local)) {
            return new JournalClock(local::millis, TimeUnit.MILLISECONDS, false);
        }
        JournalClock clock = new TimeOfDay(scheduler, !shared);
        clock.set(local.millis());
        return clock;
    }

    void set(long now) {
        origin = new Origin(now, ticker.getAsLong());
    }

    /**
     * Returns how far the system clock has run ahead of this one, by a step or while the machine slept. The next process
     * must start that much earlier, or a window would forget the latest keys at once.
     */
    long step() {
        return startsFromSystem ? Math.max(0, System.currentTimeMillis() - millis()) : 0;
    }

    boolean hasSteppedSince(long knownStep) {
        return startsFromSystem && Math.abs(step() - knownStep) >= NOISE_MILLIS;
    }

    /** Goes on, in a new process, from where the last one's clock would stand now. */
    void resume(long step, long lastRecord) {
        if (startsFromSystem) {
            set(System.currentTimeMillis() - step);
        }
        notBefore(lastRecord);
    }

    /** Returns the present time. If the clock was set back behind the last record, time runs on from that record. */
    long notBefore(long lastRecord) {
        long now = millis();
        if (now >= lastRecord) {
            return now;
        }
        set(lastRecord);
        return lastRecord;
    }

    void beginReplay(long time) {
        recordTime = time;
        replaying = Thread.currentThread();
    }

    void endReplay() {
        replaying = null;
    }

    @Override
    public long millis() {
        if (Thread.currentThread() == replaying) {
            return recordTime;
        }
        Origin from = origin;
        return from.millis() + tick.toMillis(ticker.getAsLong() - from.ticks());
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }
}
