package io.tamis.spi.internal.gate;

import io.tamis.spi.internal.sync.Stripes;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts a gate's lookups, and picks the "absent" answers that are audited. Safe for any number of threads.
 *
 * <p>The "absent" answers are cut into periods, and one is audited at a random place in each. So no two periods pass without
 * an audit, however many threads there are, and traffic that repeats a pattern can't stay in step with the audits. A stripe
 * of threads counts its answers alone, and moves the common clock only once in a few dozen.
 */
public final class Tally {
    /** The counts of the gate's whole life, and the last two of the filter that is serving. */
    public record Counts(long hits, long saved, long inVain, long failedAudits, long passed, long ruledOut) {}

    /** The target allows this many fallbacks for each audit. */
    private static final int FALLBACKS_PER_AUDIT = 10;

    // A stripe has its own cache lines, with these two cells in their middle.
    private static final int CELLS = 16;
    private static final int ANSWERS = 8;
    private static final int NEXT_STEP = 9;

    /** A stripe moves the clock by a random number of answers, up to this power of two. */
    private static final int LONGEST_STEP = 64;

    private final AtomicLongArray cells = new AtomicLongArray(Stripes.COUNT * CELLS);
    private final LongAdder hits = new LongAdder();
    private final LongAdder inVain = new LongAdder();
    private final LongAdder passed = new LongAdder();
    private final AtomicLong clock = new AtomicLong();
    private final Scheduler chance;

    /** Written under this. */
    private volatile long nextAudit;

    // Guarded by this.
    private long audits;
    private long failedAudits;
    private long lastSaved;
    private long period;
    private long periodEnd;
    private long epoch;
    private long answersBefore;
    private long passedBefore;

    public Tally(Scheduler chance, long epoch, double targetFpr) {
        this.chance = chance;
        this.epoch = epoch;
        startPeriods(periodFor(targetFpr));
    }

    private void startPeriods(long length) {
        period = length;
        periodEnd = clock.get() + length;
        nextAudit = periodEnd;
    }

    private static long periodFor(double targetFpr) {
        return Math.min((long) Math.ceil(FALLBACKS_PER_AUDIT / targetFpr), Long.MAX_VALUE / 4);
    }

    /** Counts an "absent" answer of the filter, and tells whether the store is to be asked all the same. */
    public boolean auditsNext() {
        int stripe = Stripes.of(Thread.currentThread()) * CELLS;
        long answer = cells.incrementAndGet(stripe + ANSWERS);
        long due = cells.get(stripe + NEXT_STEP);
        return answer > due && step(stripe, due);
    }

    private boolean step(int stripe, long due) {
        int answers = 1 + (chance.random() & (LONGEST_STEP - 1));
        return cells.compareAndSet(stripe + NEXT_STEP, due, due + answers)
                && clock.addAndGet(answers) >= nextAudit
                && claimAudit();
    }

    private synchronized boolean claimAudit() {
        if (clock.get() < nextAudit) {
            return false;
        }
        double place = Integer.toUnsignedLong(chance.random()) * 0x1p-32;
        nextAudit = periodEnd + 1 + (long) (place * (double) period);
        periodEnd += period;
        audits++;
        return true;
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
            startPeriods(periodFor(targetFpr));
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
