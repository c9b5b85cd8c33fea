package io.tamis.bench.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Units;

/**
 * The time that one thread spends on one key. One that was measured has an interval, and one from the model has none.
 */
record Time(
        double nanos,
        double low,
        double high,
        @JsonProperty("estimated") boolean isEstimate) {
    /** Estimates must differ by this share for one to be called faster. */
    static final double LEAST_DIFFERENCE = 0.10;

    static Time estimate(double nanos) {
        return new Time(nanos, nanos, nanos, true);
    }

    /** By how many nanoseconds this may be shorter, against the other, than it seems. */
    double doubt(Time other) {
        return isEstimate || other.isEstimate
                ? LEAST_DIFFERENCE * other.nanos
                : Math.hypot(nanos - low, other.high - other.nanos);
    }

    String inWords() {
        return (isEstimate ? "about " : "") + Quantities.format(nanos, Units.NANOS);
    }
}
