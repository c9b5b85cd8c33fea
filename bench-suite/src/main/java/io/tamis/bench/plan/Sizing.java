package io.tamis.bench.plan;

import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a variant promises for one question.
 *
 * @param spec what to ask of the provider for one filter, headroom and options included
 * @param shards into how many filters a set is split
 * @param copies how many filters there are in all
 * @param bits the size of all of them with the first keys
 * @param mostBits the same with the most keys
 * @param fpr the expected rate with the most keys
 * @param fullFpr the same once the headroom is used up
 * @param heldKeys the most keys for which one filter holds its target
 * @param fprAtTwice the expected rate with twice the keys; null if it would refuse them, or is unknown
 * @param fprBeyond the same with twice the held keys
 * @param lastGrowth one filter's last step on the way to the most keys; null if it takes none
 */
record Sizing(
        FilterSpec spec,
        long shards,
        long copies,
        double bits,
        double mostBits,
        double fpr,
        double fullFpr,
        long heldKeys,
        @Nullable Double fprAtTwice,
        @Nullable Double fprBeyond,
        boolean refusesWhenFull,
        @Nullable Growth lastGrowth,
        Map<String, String> parameters) {
    /** The option with which a filter that forgets goes by time. */
    static final String SPAN = "span";

    private static final int PEAK_SAMPLES = 120;

    /** The keys at which a filter grows, and its size until then. */
    record Growth(long keys, long bitsBefore) {}

    /**
     * One filter for a question.
     *
     * @param keys those that it gets at first, and at most: the spec's, less the headroom
     */
    record Request(
            long keys,
            long mostKeys,
            double headroom,
            double target,
            @Nullable Long maxBytes,
            @Nullable String span,
            long shards,
            long copies) {
        FilterSpec spec() {
            FilterSpec spec = maxBytes == null
                    ? FilterSpec.of(withRoom(keys), target)
                    : FilterSpec.ofBytes(withRoom(keys), maxBytes);
            return mostKeys > keys ? spec.withMaxKeys(withRoom(mostKeys)) : spec;
        }

        private long withRoom(long count) {
            return count + Math.round((double) count * headroom);
        }
    }

    /** Asks the plan everything at once, so that a provider which throws fails here and alone. */
    static Sizing of(Variant variant, Request request) {
        FilterSpec untimed = variant.spec(request.spec());
        FilterSpec spec = request.span() == null ? untimed : untimed.withOption(SPAN, request.span());
        FilterPlan plan = variant.provider().plan(spec);
        boolean expires = variant.can(Capability.EXPIRE);
        // A plan with a span takes all keys to come at once. A steady stream fills the filter as it fills one that
        // counts adds.
        double full = expires ? peakFpr(variant.provider().plan(untimed), spec.keys()) : plan.fprAt(spec.maxKeys());
        long held = plan.maxKeys();
        return new Sizing(
                spec,
                request.shards(),
                request.copies(),
                (double) plan.bitsAt(request.keys()) * (double) request.copies(),
                (double) plan.bitsAt(request.mostKeys()) * (double) request.copies(),
                expires || request.headroom() == 0 ? full : plan.fprAt(request.mostKeys()),
                full,
                held,
                expires ? Double.valueOf(full) : fprAtTwice(plan, request.keys()),
                expires ? Double.valueOf(full) : fprAtTwice(plan, held),
                plan.refusesWhenFull(),
                lastGrowth(plan, request),
                plan.parameters());
    }

    private static @Nullable Double fprAtTwice(FilterPlan plan, long keys) {
        long twice = 2 * Math.min(keys, Long.MAX_VALUE / 2);
        return plan.refusesWhenFull() && plan.maxKeys() < twice ? null : plan.fprAt(twice);
    }

    /** The rate of a filter that forgets rises and falls as adds go by, and peaks within two windows. */
    private static double peakFpr(FilterPlan plan, long window) {
        return IntStream.rangeClosed(0, PEAK_SAMPLES)
                .mapToDouble(step -> plan.fprAt(window + window * step / PEAK_SAMPLES))
                .max()
                .orElseThrow();
    }

    private static @Nullable Growth lastGrowth(FilterPlan plan, Request request) {
        long grown = plan.bitsAt(request.mostKeys());
        if (plan.bitsAt(request.keys()) == grown) {
            return null;
        }
        long before = Sizer.lastWhere(request.keys(), request.mostKeys(), keys -> plan.bitsAt(keys) < grown);
        return new Growth(before, plan.bitsAt(before));
    }

    /** The target, or under a budget the rate that stands for one. */
    double target() {
        return spec.maxBytes().isPresent() ? Math.max(Double.MIN_NORMAL, Math.min(fpr, 0.5)) : spec.targetFpr();
    }
}
