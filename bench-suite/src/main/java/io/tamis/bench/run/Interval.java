package io.tamis.bench.run;

import io.tamis.bench.results.Measurement;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** An estimate and the range that holds the truth with 95% confidence. */
public record Interval(double value, double low, double high) {

    /** The mean of a quantity that can't be negative, with Student's interval. One sample gives no range. */
    public static Interval ofMean(double... samples) {
        double mean = StatUtils.mean(samples);
        if (samples.length < 2) {
            return new Interval(mean, Double.NaN, Double.NaN);
        }
        double t = new TDistribution(null, samples.length - 1.0).inverseCumulativeProbability(1 - Rate.SHOWN_RISK / 2);
        double margin = t * Math.sqrt(StatUtils.variance(samples) / samples.length);
        return new Interval(mean, Math.max(0, mean - margin), mean + margin);
    }

    /** The median with the least and the greatest sample: for a few timings, of which one may be far off. */
    public static Interval ofTimings(double... samples) {
        return new Interval(StatUtils.percentile(samples, 50), StatUtils.min(samples), StatUtils.max(samples));
    }

    /** The row with this as its measured value. */
    public Measurement into(Measurement row) {
        return row.measured(value, low, high);
    }
}
