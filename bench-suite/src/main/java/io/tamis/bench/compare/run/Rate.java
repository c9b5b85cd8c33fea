package io.tamis.bench.compare.run;

import java.util.Arrays;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A false-positive rate, measured on one or more filters that differ in their hash secret.
 *
 * <p>It errs in two ways: the probes are a sample, and so are the filters, each of which has a true rate of its own.
 * The interval covers both. It is the Clopper-Pearson interval for the number of independent probes that would be as
 * uncertain as the trials turned out to be (Korn and Graubard, 1998). With no hit it is a plain upper bound.
 */
public final class Rate {
    /** Intervals in the results miss the truth one time in twenty. */
    public static final double SHOWN_RISK = 0.05;

    /**
     * The spread of true rates between filters of n keys is taken to be at least this over sqrt(n), relative to the
     * rate, where the trials can't be trusted to show it. Split-block filters, which vary most, have 2.6 at 1%.
     */
    private static final double SPREAD_OF_ONE_KEY = 5;

    /** Fewer trials than this say too little about their own spread. */
    private static final int FEWEST_TRIALS_FOR_SPREAD = 4;

    /** Models are first-order formulas; one within this share of the truth agrees with it. */
    private static final double MODEL_TOLERANCE = 0.01;

    private final long[] hits;
    private final long probesEach;
    private final long keys;

    /** The hits of each trial, in which a filter that holds {@code keys} was asked about absent keys. */
    public Rate(long[] hits, long probesEach, long keys) {
        if (hits.length == 0 || probesEach <= 0) {
            throw new IllegalArgumentException("a rate needs at least one trial and one probe");
        }
        this.hits = hits.clone();
        this.probesEach = probesEach;
        this.keys = Math.max(1, keys);
    }

    /** A single trial. Its interval assumes the spread between filters, since it can't see it. */
    public static Rate of(long hits, long probes, long keys) {
        return new Rate(new long[] {hits}, probes, keys);
    }

    /** The share of independent events, such as trials that ended in a refusal: no spread but the binomial one. */
    public static Rate ofEvents(long events, long chances) {
        return new Rate(new long[] {events}, chances, Long.MAX_VALUE);
    }

    public double value() {
        return (double) hits() / probes();
    }

    public long hits() {
        return Arrays.stream(hits).sum();
    }

    public long probes() {
        return probesEach * hits.length;
    }

    public Interval interval() {
        return interval(SHOWN_RISK, hits.length < FEWEST_TRIALS_FOR_SPREAD);
    }

    /** Whether the rate is above {@code limit}, with at most the given chance of saying so wrongly. */
    public boolean exceeds(double limit, double risk) {
        return value() > limit && interval(risk, true).low() > limit;
    }

    /** Whether the rate is not what {@code model} says, with at most the given chance of saying so wrongly. */
    public boolean contradicts(double model, double risk) {
        Interval interval = interval(risk, true);
        return interval.low() > model * (1 + MODEL_TOLERANCE) || interval.high() < model * (1 - MODEL_TOLERANCE);
    }

    /**
     * Verdicts always assume some spread: the rates of small filters are skewed, so a run of trials that misses the
     * rare bad filter shows both too low a mean and too little spread.
     */
    private Interval interval(double risk, boolean assumeSpread) {
        double rate = value();
        double probes = Math.min((double) probes(), independentProbes(risk, assumeSpread));
        double found = rate * probes;
        double low = found == 0 ? 0 : betaQuantile(found, probes - found + 1, risk / 2);
        double high = rate == 1 ? 1 : betaQuantile(found + 1, probes - found, 1 - risk / 2);
        return new Interval(rate, Math.min(low, rate), Math.max(high, rate));
    }

    private double independentProbes(double risk, boolean assumeSpread) {
        double rate = value();
        double varianceOfOneProbe = rate * (1 - rate);
        if (varianceOfOneProbe == 0) {
            return (double) probes();
        }
        double variance = varianceOfOneProbe / probesEach;
        if (assumeSpread) {
            variance += Math.pow(SPREAD_OF_ONE_KEY * varianceOfOneProbe, 2) / keys;
        }
        if (hits.length >= FEWEST_TRIALS_FOR_SPREAD) {
            double[] rates = Arrays.stream(hits)
                    .mapToDouble(each -> (double) each / probesEach)
                    .toArray();
            double t = new TDistribution(null, hits.length - 1.0).inverseCumulativeProbability(risk / 2);
            double z = new NormalDistribution(null, 0, 1).inverseCumulativeProbability(risk / 2);
            variance = Math.max(variance, StatUtils.variance(rates) * (t / z) * (t / z));
        }
        return varianceOfOneProbe * hits.length / variance;
    }

    private static double betaQuantile(double alpha, double beta, double probability) {
        return new BetaDistribution(null, alpha, beta, 1e-15).inverseCumulativeProbability(probability);
    }
}
