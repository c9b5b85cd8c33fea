package io.tamis.spi.internal.gate;

import io.tamis.spi.internal.sync.Scheduler;
import io.tamis.spi.internal.sync.Stripes;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts a gate's lookups, and picks the "absent" answers that are audited. Safe for any number of threads.
 *
 * <p>Each stripe of threads cuts its "absent" answers into periods, and audits one at a random place in each. So no two
 * periods pass without an audit, and traffic that repeats a pattern can't stay in step with the audits.
 */
public final class Tally {
    /** The counts of the gate's whole life, and the last two of the filter that is serving. */
    public record Counts(long hits, long saved, long inVain, long failedAudits, long passed, long ruledOut) {}

    /** The target allows this many fallbacks for each audit. */
    private static final int FALLBACKS_PER_AUDIT = 10;

    // A stripe has its own cache lines, with these three cells in their middle.
    private static final int CELLS = 16;
    private static final int ANSWERS = 8;
    private static final int NEXT_AUDIT = 9;
    private static final int PERIOD_END = 10;

    /** No answer has this number, and every answer lies past it. */
    private static final long NOT_DRAWN = 0;

    private final AtomicLongArray cells = new AtomicLongArray(Stripes.COUNT * CELLS);
    private final LongAdder hits = new LongAdder();
    private final LongAdder inVain = new LongAdder();
    private final LongAdder passed = new LongAdder();
    private final Scheduler chance;

    // Guarded by this.
    private long audits;
    private long failedAudits;
    private long lastSaved;
    private long period;
    private long epoch;
    private long answersBefore;
    private long passedBefore;

    public Tally(Scheduler chance, long epoch, double targetFpr) {
        this.chance = chance;
        this.epoch = epoch;
        this.period = periodFor(targetFpr);
    }

    private static long periodFor(double targetFpr) {
        return Math.min((long) Math.ceil(FALLBACKS_PER_AUDIT / targetFpr), Long.MAX_VALUE / 4);
    }

    /** Counts an "absent" answer of the filter, and tells whether the store is to be asked all the same. */
    public boolean auditsNext() {
        int stripe = Stripes.of(Thread.currentThread()) * CELLS;
        long answer = cells.incrementAndGet(stripe + ANSWERS);
        return answer >= cells.get(stripe + NEXT_AUDIT) && claimAudit(stripe, answer);
    }

    private synchronized boolean claimAudit(int stripe, long answer) {
        if (cells.get(stripe + NEXT_AUDIT) == NOT_DRAWN) {
            drawAudit(stripe, answer);
        }
        if (answer < cells.get(stripe + NEXT_AUDIT)) {
            return false;
        }
        drawAudit(stripe, cells.get(stripe + PERIOD_END));
        audits++;
        return true;
    }

    private void drawAudit(int stripe, long periodStart) {
        double place = Integer.toUnsignedLong(chance.random()) * 0x1p-32;
        cells.set(stripe + NEXT_AUDIT, periodStart + (long) (place * (double) period));
        cells.set(stripe + PERIOD_END, periodStart + period);
    }

    /** Counts an answer of the store. A miss is blamed on the filter if that could have ruled the key out, and did not. */
    public void countFallback(boolean found, boolean blamed) {
        (found ? hits : inVain).increment();
        if (blamed && !found) {
            passed.increment();
        }
    }

    public synchronized void countFailedAudit() {
        failedAudits++;
    }

    /** Starts the counts of the serving filter anew if that has been replaced, by this gate or by another. */
    public synchronized void follow(long present, double targetFpr) {
        if (present == epoch) {
            return;
        }
        epoch = present;
        answersBefore = answers();
        passedBefore = passed.sum();
        if (period != periodFor(targetFpr)) {
            period = periodFor(targetFpr);
            for (int stripe = 0; stripe < cells.length(); stripe += CELLS) {
                cells.set(stripe + NEXT_AUDIT, NOT_DRAWN);
            }
        }
    }

    public synchronized Counts read() {
        long answers = answers();
        // An audit is counted just after its answer, and a meter takes a count that falls for a restart.
        lastSaved = Math.max(lastSaved, answers - audits);
        return new Counts(
                hits.sum(),
                lastSaved,
                inVain.sum(),
                failedAudits,
                passed.sum() - passedBefore,
                answers - answersBefore);
    }

    private long answers() {
        long sum = 0;
        for (int stripe = 0; stripe < cells.length(); stripe += CELLS) {
            sum += cells.get(stripe + ANSWERS);
        }
        return sum;
    }
}
