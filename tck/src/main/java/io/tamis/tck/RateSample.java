package io.tamis.tck;

import static org.assertj.core.api.Assertions.fail;

import io.tamis.spi.FilterView;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The false positives of independent filters of one spec, and whether they contradict a rate.
 *
 * <p>Two things spread the counts: the luck of the probes, and the luck of the keys, which gives each filter a rate of
 * its own. So a difference counts only if both a Poisson bound on the total and a t test across the filters find it.
 * Each has a false-alarm chance under 1e-9, and a run of the contract makes fewer than 1,000 comparisons.
 *
 * <p>A t test can't see a few hits where none is due. For those there is a bound that needs no spread: a filter has
 * any hit at all with a chance of at most probes times rate.
 */
final class RateSample {
    static final int FILTERS = 32;

    /** Models are approximations. The target has no such allowance. */
    static final double MODEL_TOLERANCE = 0.05;

    private static final double LOG_FALSE_ALARM = Math.log(1e-9);

    /** Student's t with FILTERS - 1 degrees of freedom exceeds this with a chance of 6.7e-10. */
    private static final double CRITICAL_T = 8.5;

    private final long probesEach;
    private final long[] hits;

    private RateSample(long probesEach, long[] hits) {
        this.probesEach = probesEach;
        this.hits = hits;
    }

    /** Takes {@code hitsOfFilter} for the filters 0 to {@code FILTERS - 1}. */
    static RateSample of(long probesEach, IntToLongFunction hitsOfFilter) {
        return new RateSample(
                probesEach, IntStream.range(0, FILTERS).mapToLong(hitsOfFilter).toArray());
    }

    /** Probes each filter with random hashes, and checks the sample against the rates that the filters state. */
    static RateSample assertAgreesWithStats(long probesEach, IntFunction<FilterView> filters) {
        double[] stated = new double[FILTERS];
        RateSample sample = of(probesEach, trial -> {
            FilterView filter = filters.apply(trial);
            stated[trial] = filter.stats().expectedFpr();
            return Hashes.falsePositives(filter, trial, probesEach);
        });
        sample.assertAgreesWith(Arrays.stream(stated).average().orElseThrow(), "stats().expectedFpr()");
        return sample;
    }

    double rate() {
        return total() / ((double) probesEach * FILTERS);
    }

    void assertAtMost(double bound, String what) {
        long filtersHit = Arrays.stream(hits).filter(count -> count > 0).count();
        double dueHits = bound * probesEach * FILTERS;
        boolean tooManyFiltersHit = filtersHit > dueHits && isImplausible(filtersHit, dueHits);
        if (tooManyFiltersHit || (rate() > bound && differsFrom(bound))) {
            fail("false-positive rate above %s: %s, against %.4g", what, this, bound);
        }
    }

    void assertAgreesWith(double model, String what) {
        assertAtMost(model * (1 + MODEL_TOLERANCE), what);
        double lowest = model * (1 - MODEL_TOLERANCE);
        if (rate() < lowest && differsFrom(lowest)) {
            fail("false-positive rate below %s: %s, against %.4g", what, this, model);
        }
    }

    private boolean differsFrom(double rate) {
        double mean = (double) total() / FILTERS;
        double squares = Arrays.stream(hits)
                .mapToDouble(count -> (count - mean) * (count - mean))
                .sum();
        double standardError = Math.sqrt(squares / (FILTERS - 1) / FILTERS);
        return Math.abs(mean - rate * probesEach) > CRITICAL_T * standardError
                && isImplausible(total(), rate * probesEach * FILTERS);
    }

    /** Chernoff's bound on either tail of a sum of independent trials with this mean. */
    static boolean isImplausible(long count, double mean) {
        double logChance = count == 0 ? -mean : count - mean - count * Math.log(count / mean);
        return logChance < LOG_FALSE_ALARM;
    }

    private long total() {
        return Arrays.stream(hits).sum();
    }

    @Override
    public String toString() {
        return "measured %.4g (%d hits in %d filters of %d probes each)"
                .formatted(rate(), total(), FILTERS, probesEach);
    }
}
