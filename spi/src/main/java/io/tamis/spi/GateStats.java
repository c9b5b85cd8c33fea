package io.tamis.spi;

import io.tamis.spi.internal.gate.Tally;

/**
 * What a {@link FilterGate} has seen. The counts cover the gate's whole life; the false-positive rates and
 * {@link #rebuildDue()} are about the filter that is serving now. Immutable.
 */
public final class GateStats {
    /** A filter that is sized for its target exceeds it half the time, so only twice the target is a sign of decay. */
    private static final double TOLERATED_FACTOR = 2;

    /** With these margins, a filter that runs at the tolerated rate is condemned by chance less than once in a million. */
    private static final double DEVIATIONS = 5;

    private static final double FEWEST_FALSE_POSITIVES = 5;

    private final Tally.Counts counts;
    private final FilterStats filter;
    private final double targetFpr;
    private final boolean ready;
    private final boolean journalFailing;

    GateStats(Tally.Counts counts, FilterView serving, boolean ready, boolean journalFailing) {
        this.counts = counts;
        this.filter = serving.stats();
        this.targetFpr = serving.spec().targetFpr();
        this.ready = ready;
        this.journalFailing = journalFailing;
    }

    /** Tells whether the filter is known to have every key of the store. If not, every lookup goes to the store. */
    public boolean ready() {
        return ready;
    }

    /** Tells whether the filter's journal can't be read or written, or may have lost writes. False without a journal. */
    public boolean journalFailing() {
        return journalFailing;
    }

    /** Returns how often the store turned out to have a key that the filter had ruled out. */
    public long failedAudits() {
        return counts.failedAudits();
    }

    /** Returns how many real lookups found their key. */
    public long hits() {
        return counts.hits();
    }

    /** Returns how many lookups the filter answered alone. */
    public long lookupsSaved() {
        return counts.saved();
    }

    /** Returns how many real lookups found nothing, including audits and those of a gate that was not ready. */
    public long falsePositives() {
        return counts.inVain();
    }

    /**
     * Returns the share of absent keys that the filter failed to rule out, since the last rebuild and while the gate was
     * ready. It is NaN until such a key has been looked up.
     */
    public double observedFpr() {
        return (double) counts.passed() / (double) (counts.passed() + counts.ruledOut());
    }

    /**
     * Returns the false-positive rate that follows from the filter's contents, or 1 if the gate is not ready.
     */
    public double expectedFpr() {
        return ready ? filter.expectedFpr() : 1;
    }

    /** Returns the state of the filter that is serving. */
    public FilterStats filterStats() {
        return filter;
    }

    /** Tells whether the gate is not ready, is overfilled, or observes a rate significantly over twice the target. */
    public boolean rebuildDue() {
        double tolerated = TOLERATED_FACTOR * targetFpr * (double) (counts.passed() + counts.ruledOut());
        return !ready
                || filter.overfilled()
                || counts.passed() > tolerated + DEVIATIONS * Math.sqrt(tolerated) + FEWEST_FALSE_POSITIVES;
    }

    @Override
    public String toString() {
        return "GateStats[ready=" + ready + ", journalFailing=" + journalFailing + ", hits=" + hits()
                + ", lookupsSaved=" + lookupsSaved() + ", falsePositives=" + falsePositives() + ", failedAudits="
                + failedAudits() + ", observedFpr=" + observedFpr() + ", expectedFpr=" + expectedFpr() + ", rebuildDue="
                + rebuildDue() + "]";
    }
}
