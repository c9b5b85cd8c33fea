package io.tamis.bench.plan;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A variant that qualifies, at its target, with its times and what it costs.
 *
 * @param times for each kind of call; empty if the variant has no timings
 */
record Candidate(Sizer sizer, Sizing sizing, Map<Call.Kind, Time> times, Prices.Cost cost) {
    /** Prices a variant with the model's times. Without timings its time costs nothing yet. */
    static Candidate of(Sizer sizer, Sizing sizing, Question question, TimeModel timings) {
        Map<Call.Kind, Time> times = new EnumMap<>(Call.Kind.class);
        if (timings.knows(sizer.name)) {
            for (Call.Kind kind : Call.Kind.values()) {
                times.put(
                        kind,
                        Time.estimate(timings.estimate(
                                timings.call(sizer, kind, question.needs()),
                                sizing.mostBits() / Byte.SIZE,
                                sizing.target())));
            }
        }
        return priced(sizer, sizing, times, question.prices());
    }

    /** With the measured times in place of the model's, where just this workload was timed. */
    Candidate measured(Question question, TimeModel timings) {
        Map<Call.Kind, Time> better = new EnumMap<>(Call.Kind.class);
        times.forEach((kind, estimate) -> better.put(
                kind,
                timings.measured(timings.call(sizer, kind, question.needs()), question.mostKeys(), sizing.target())
                        .filter(time -> sizing.copies() == 1)
                        .orElse(estimate)));
        return priced(sizer, sizing, better, question.prices());
    }

    private static Candidate priced(Sizer sizer, Sizing sizing, Map<Call.Kind, Time> times, Prices prices) {
        double time = prices.ofTime(kind -> nanos(times, kind, Time::nanos));
        return new Candidate(
                sizer,
                sizing,
                times,
                new Prices.Cost(prices.ofMemory(sizing.mostBits()), time, prices.ofFallbacks(sizing.fpr())));
    }

    private static double nanos(Map<Call.Kind, Time> times, Call.Kind kind, ToDoubleFunction<Time> figure) {
        Time time = times.get(kind);
        return time == null ? 0 : figure.applyAsDouble(time);
    }

    Candidate charged(double time) {
        return new Candidate(sizer, sizing, times, new Prices.Cost(cost.memory(), time, cost.fallbacks()));
    }

    String name() {
        return sizer.name;
    }

    double mostBits() {
        return sizing.mostBits();
    }

    double fpr() {
        return sizing.fpr();
    }

    @Nullable
    Time lookup() {
        return times.get(Call.Kind.LOOKUP);
    }

    @Nullable
    Time add() {
        return times.get(Call.Kind.ADD);
    }

    /** Infinite if it has no timings. */
    double lookupNanos() {
        Time lookup = lookup();
        return lookup == null ? Double.POSITIVE_INFINITY : lookup.nanos();
    }

    /** The total cost if every time lay at this end of its interval. */
    double costAt(ToDoubleFunction<Time> end, Prices prices) {
        return times.isEmpty()
                ? cost.total()
                : cost.memory() + cost.fallbacks() + prices.ofTime(kind -> nanos(times, kind, end));
    }
}
