package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/**
 * The cost model, which puts memory, the filter's own time and wasted fallbacks in one currency: seconds of work per
 * second. What the user left out is zero.
 *
 * @param lookups per second, as are the absent ones among them, the adds and the removes
 */
record Prices(
        double lookups, double absentLookups, double adds, double removes, double fallbackSeconds, double gibSeconds) {
    /** Eight GiB for the price of one busy core. */
    static final double DEFAULT_GIB_SECONDS = 0.125;

    /** The load of a workload that states none, and of the map of winners. */
    static final double USUAL_LOOKUPS = 100_000;

    private static final double BITS_PER_GIB = 0x1p33;

    /** Seconds of work per second. */
    record Cost(double memory, double time, double fallbacks) {
        double total() {
            return memory + time + fallbacks;
        }
    }

    static Prices of(Needs needs, double unstatedLookups) {
        double lookups = Objects.requireNonNullElse(needs.lookupsPerSecond(), unstatedLookups);
        double adds = Objects.requireNonNullElse(needs.addsPerSecond(), 0.0);
        return new Prices(
                lookups,
                lookups * (1 - Objects.requireNonNullElse(needs.present(), 0.0)),
                adds,
                // A set that neither grows nor shrinks loses a key for each that it gains.
                needs.needs(ContenderInfo.DELETE) ? adds : 0,
                Objects.requireNonNullElse(needs.fallbackSeconds(), 0.0),
                Objects.requireNonNullElse(needs.gibSeconds(), DEFAULT_GIB_SECONDS));
    }

    /** Whether there is a load, so that time can be weighed against memory. */
    boolean coverTime() {
        return lookups + adds > 0;
    }

    /** Whether a false positive has a price, so that the target can be chosen. */
    boolean coverFallbacks() {
        return lookups > 0 && fallbackSeconds > 0;
    }

    double ofMemory(double bits) {
        return bits / BITS_PER_GIB * gibSeconds;
    }

    double ofTime(ToDoubleFunction<Call.Kind> nanos) {
        return (lookups * nanos.applyAsDouble(Call.Kind.LOOKUP)
                        + adds * nanos.applyAsDouble(Call.Kind.ADD)
                        + removes * nanos.applyAsDouble(Call.Kind.REMOVE))
                / 1e9;
    }

    double ofFallbacks(double fpr) {
        return fpr * absentLookups * fallbackSeconds;
    }
}
