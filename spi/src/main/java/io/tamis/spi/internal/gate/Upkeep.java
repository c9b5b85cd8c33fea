package io.tamis.spi.internal.gate;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.spi.GateStats;
import java.util.function.Supplier;

/** Rebuilds a gate in the background whenever that is due. Its checks follow one another, and hold no thread in between. */
public final class Upkeep {
    /** One try at a rebuild. */
    public interface Attempt {
        /** Returns false, without a scan, if it is not this gate's turn or the filter has left that epoch. */
        boolean run(long epoch) throws Exception;
    }

    public static final System.Logger LOG = System.getLogger("io.tamis.spi.FilterGate");

    private static final long CHECK_INTERVAL = SECONDS.toNanos(1) / 2;
    private static final long FIRST_DELAY = SECONDS.toNanos(1);
    private static final long LONGEST_DELAY = MINUTES.toNanos(5);

    /** A filter's stats may take a pass over its table, which gets at most this share of a core. */
    private static final int STATS_SHARE_DIVISOR = 200;

    /**
     * A rebuild may not lower the observed rate, as when one false positive is asked for again and again and the hasher
     * stays. So rebuilds for that reason alone rest this long, and keep the store busy for at most a tenth of the time.
     */
    private static final long LEAST_REST = MINUTES.toNanos(1);

    private static final int REST_PER_SCAN_TIME = 9;

    private final GateFilter filter;
    private final Scheduler scheduler;
    private final Supplier<GateStats> stats;
    private final Attempt attempt;

    private volatile boolean stopped;
    private long delay = FIRST_DELAY;
    private long nextStats;
    private long restEnd;

    public Upkeep(GateFilter filter, Supplier<GateStats> stats, Attempt attempt) {
        this.filter = filter;
        this.scheduler = filter.scheduler();
        this.stats = stats;
        this.attempt = attempt;
        this.nextStats = scheduler.nanoTime();
        this.restEnd = nextStats;
    }

    public void start() {
        scheduler.execute(this::check);
    }

    public void stop() {
        stopped = true;
    }

    public boolean isStopped() {
        return stopped || filter.isClosed();
    }

    private void check() {
        if (isStopped()) {
            return;
        }
        long pause;
        try {
            pause = rebuildIfDue();
        } catch (Throwable failure) { // an OutOfMemoryError too: nobody else would start the checks again
            pause = longerDelay();
            if (!isStopped()) {
                LOG.log(
                        WARNING,
                        "A gate's rebuild failed, and is tried again in " + NANOSECONDS.toSeconds(pause) + " s.",
                        failure);
            }
        }
        scheduler.schedule(this::start, pause);
    }

    /** Returns the time until the next check. */
    private long rebuildIfDue() throws Exception {
        long epoch = filter.epoch();
        long start = scheduler.nanoTime();
        if (filter.isReady() && (start - nextStats < 0 || !hasDecayed(start))) {
            return CHECK_INTERVAL;
        }
        if (!attempt.run(epoch)) {
            return CHECK_INTERVAL;
        }
        long end = scheduler.nanoTime();
        restEnd = end + Math.max(LEAST_REST, REST_PER_SCAN_TIME * (end - start));
        if (filter.isOpen() || stats.get().filterStats().overfilled()) {
            LOG.log(
                    WARNING,
                    "A gate's filter is too small just after its rebuild. Let its factory plan for more keys.");
            return longerDelay();
        }
        delay = FIRST_DELAY;
        return CHECK_INTERVAL;
    }

    private boolean hasDecayed(long now) {
        GateStats present = stats.get();
        nextStats = now + STATS_SHARE_DIVISOR * (scheduler.nanoTime() - now);
        if (!present.rebuildDue()) {
            delay = FIRST_DELAY; // another instance may have rebuilt
            return false;
        }
        return present.filterStats().overfilled() || now - restEnd >= 0;
    }

    private long longerDelay() {
        long present = delay;
        delay = Math.min(2 * delay, LONGEST_DELAY);
        return present;
    }
}
