package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.spi.provider.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An exact set, or nothing at all, in place of a filter.
 *
 * @param cost in seconds of work per second
 * @param plain whether it is better than the best filter at any prices
 */
record Alternative(String name, String reason, double cost, boolean plain) {
    static final String NO_FILTER = "no filter";
    static final String EXACT_SET = "an exact set";

    /** A {@code HashSet<Long>}: a 32-byte node, a 24-byte box, and its share of the table. */
    static final int HASH_SET_BITS = 64 * Byte.SIZE;
    /** An open-addressed table of 64-bit values, three quarters full. */
    static final int LONG_TABLE_BITS = 86;
    /** Memory that nobody would miss. */
    static final double TRIVIAL_BITS = 1 << 23;

    static final double USELESS_FPR = 0.5;
    /** A hash set is taken to be as quick as the fastest filter with this target and a table of the same size. */
    static final double USUAL_FPR = 0.01;

    /** The order of one hash and one cache miss. */
    private static final double LOOKUP_SECONDS = 100e-9;

    /** The one to advise, if any beats the best filter. An exact set must be clearly cheaper, as its cost is a guess. */
    static Optional<Alternative> to(Ranking ranking) {
        double filter = ranking.choice().map(best -> best.cost().total()).orElse(0.0);
        return all(ranking).stream()
                .filter(each -> each.plain()
                        || each.cost() * (each.name().equals(EXACT_SET) ? 1 + Ranking.NEGLIGIBLE : 1) <= filter)
                .min(Comparator.comparingDouble(Alternative::cost));
    }

    /** Those that are plainly better than a filter, or can be priced against one. */
    static List<Alternative> all(Ranking ranking) {
        Candidate best = ranking.choice().orElse(null);
        if (best == null && ranking.question.needs().needs(ContenderInfo.EXPIRE)) {
            return List.of();
        }
        return Stream.concat(
                        Stream.ofNullable(best).flatMap(filter -> noFilter(ranking.prices, filter).stream()),
                        exactSet(ranking, best).stream())
                .toList();
    }

    private static Optional<Alternative> noFilter(Prices prices, Candidate best) {
        double cost = prices.ofFallbacks(1);
        if (best.fpr() > USELESS_FPR) {
            return Optional.of(new Alternative(
                    NO_FILTER,
                    "At a false-positive rate of " + Quantities.rate(best.fpr())
                            + ", most absent keys get through anyway.",
                    cost,
                    true));
        }
        if (!prices.coverFallbacks()) {
            return Optional.empty();
        }
        boolean quick = best.lookup() == null && prices.fallbackSeconds() <= LOOKUP_SECONDS;
        String reason = quick
                ? "A fallback of " + Prose.time(prices.fallbackSeconds())
                        + " is about as quick as a lookup in a filter that is out of cache."
                : "Falling back for every absent key costs " + Prose.time(cost)
                        + " per second, and the best filter costs "
                        + Prose.time(best.cost().total()) + ".";
        return Optional.of(new Alternative(NO_FILTER, reason, cost, quick));
    }

    private static Optional<Alternative> exactSet(Ranking ranking, @Nullable Candidate best) {
        Question question = ranking.question;
        Needs needs = question.needs();
        double keys = (double) question.mostKeys() * (double) question.filters();
        Long budget = question.maxBytes();
        double cost = ranking.prices.ofMemory(keys * LONG_TABLE_BITS)
                + ranking.prices.ofTime(kind -> lookupNanos(ranking, keys * LONG_TABLE_BITS / Byte.SIZE));
        Function<String, Optional<Alternative>> plain =
                reason -> Optional.of(new Alternative(EXACT_SET, reason, cost, true));
        double hashSet = keys * (HASH_SET_BITS + needs.keyBytes() * Byte.SIZE);
        if (hashSet <= (budget == null ? TRIVIAL_BITS : budget * 8.0)) {
            return plain.apply("A HashSet of these keys takes about " + Prose.size(hashSet)
                    + (needs.keyBytes() > 0 ? "" : " (more if they are long strings)") + ", and is never wrong.");
        }
        double longs = keys * (needs.frozen() ? Long.SIZE : LONG_TABLE_BITS);
        if (longs / (double) question.filters() > Words.MAX_BITS || (budget != null && longs > budget * 8.0)) {
            return Optional.empty();
        }
        if (budget != null || best == null || longs <= best.mostBits()) {
            return plain.apply(table(needs.frozen(), keys)
                    + (budget != null
                            ? ", which fits the budget."
                            : best == null ? "." : ", no more than the filter."));
        }
        return ranking.prices.coverFallbacks()
                ? Optional.of(new Alternative(
                        EXACT_SET,
                        table(false, keys) + ", which costs less than the filter and its false positives.",
                        cost,
                        false))
                : Optional.empty();
    }

    private static double lookupNanos(Ranking ranking, double bytes) {
        TimeModel timings = ranking.timings;
        return ranking.field.stream()
                .filter(each -> timings.knows(each.name))
                .mapToDouble(each -> timings.estimate(
                        timings.call(each, Call.Kind.LOOKUP, ranking.question.needs()), bytes, USUAL_FPR))
                .min()
                .orElse(0);
    }

    private static String table(boolean sorted, double keys) {
        return (sorted ? "A sorted array" : "A primitive hash set")
                + " of the keys, or of their 64-bit hashes, takes about "
                + Prose.size(keys * (sorted ? Long.SIZE : LONG_TABLE_BITS));
    }
}
