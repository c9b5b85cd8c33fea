package io.tamis.bench.plan;

import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The best candidates side by side. The first column has their names.
 *
 * @param footnote where the figures come from
 */
public record CandidateTable(List<String> header, List<List<Figure>> rows, String footnote) {
    /** A cell, and its interval or nothing. */
    public record Figure(String text, String interval) {
        static Figure of(String text) {
            return new Figure(text, "");
        }
    }

    private static final String ESTIMATE = "*";

    static CandidateTable of(Advice advice, int mostRows) {
        Ranking ranking = advice.ranking;
        Question question = advice.question;
        Prices prices = ranking.prices;
        List<Candidate> shown = ranking.candidates.stream().limit(mostRows).toList();
        boolean grows = question.mostKeys() > question.keys();
        Map<String, Function<Candidate, Figure>> columns = new LinkedHashMap<>();
        columns.put("Variant", each -> Figure.of(each.name()));
        List<Double> targets =
                shown.stream().map(each -> each.sizing().target()).toList();
        if (Set.copyOf(targets).size() > 1 && question.maxBytes() == null) {
            columns.put(
                    "Target", each -> Figure.of(Quantities.rate(each.sizing().target())));
        }
        if (shown.stream().anyMatch(each -> each.sizing().shards() > 1)) {
            columns.put(
                    "Shards",
                    each -> Figure.of(Quantities.number((double) each.sizing().shards())));
        }
        columns.put("Size", each -> Figure.of(Prose.size(each.sizing().bits())));
        if (grows) {
            columns.put("Grown size", each -> Figure.of(Prose.size(each.mostBits())));
        }
        columns.put(grows ? "Grown FPR" : "FPR", each -> Figure.of(rate(each)));
        List<Time> times = new ArrayList<>();
        if (shown.stream().anyMatch(each -> each.lookup() != null)) {
            columns.put("Lookup", each -> time(each.lookup(), times));
            if (prices.adds() > 0 || question.needs().lookupsPerSecond() == null) {
                columns.put(question.needs().frozen() ? "Build, per key" : "Add", each -> time(each.add(), times));
            }
        }
        if (ranking.byCost) {
            columns.put(
                    "Cost per second",
                    each -> ranged(
                            each.cost().total() * 1e9,
                            each.costAt(Time::low, prices) * 1e9,
                            each.costAt(Time::high, prices) * 1e9,
                            ""));
        }
        List<List<Figure>> rows = shown.stream()
                .map(each -> columns.values().stream()
                        .map(column -> column.apply(each))
                        .toList())
                .toList();
        return new CandidateTable(
                List.copyOf(columns.keySet()), rows, shown.isEmpty() ? "" : sources(advice, shown, times));
    }

    /** In the notation of its target, so that the two can be compared at a glance. */
    private static String rate(Candidate candidate) {
        boolean percent = candidate.sizing().spec().targetFpr() >= 1e-4;
        return percent && candidate.fpr() >= 1e-5
                ? Quantities.number(100 * candidate.fpr()) + "%"
                : Quantities.rate(candidate.fpr());
    }

    static Figure time(@Nullable Time time, List<Time> seen) {
        if (time == null) {
            return Figure.of("not timed");
        }
        seen.add(time);
        return ranged(time.nanos(), time.low(), time.high(), time.isEstimate() ? ESTIMATE : "");
    }

    private static Figure ranged(double nanos, double low, double high, String mark) {
        return new Figure(
                Quantities.format(nanos, Units.NANOS) + mark, Quantities.range(nanos, low, high, Units.NANOS));
    }

    static String sources(Advice advice, List<Candidate> shown, List<Time> times) {
        TimeModel timings = advice.ranking.timings;
        List<String> sentences = new ArrayList<>();
        sentences.add(
                shown.stream().allMatch(each -> each.sizer().installed != null)
                        ? "Sizes and false-positive rates (FPR) are the variants' models."
                        : "Sizes and false-positive rates (FPR) are models, or measured for variants that are not installed.");
        if (times.isEmpty()) {
            sentences.add("There are no usable timings, so speed has no part in this ranking.");
            return String.join(" ", sentences);
        }
        String processor = timings.profile.processor();
        sentences.add((timings.isOwn() ? "Times are from this run" : "Times are from the published run")
                + (processor.isEmpty() ? "" : " (" + processor + ")")
                + (timings.isOwn() ? "." : "; 'tamis compare' measures your machine."));
        if (times.stream().anyMatch(time -> !time.isEstimate())) {
            sentences.add("The ranges are their intervals.");
        }
        if (times.stream().anyMatch(Time::isEstimate)) {
            sentences.add("A time with " + ESTIMATE + " is estimated by a model that was fitted to timings with up to "
                    + Prose.count(timings.profile.figure(Profile.MOST_KEYS), "key") + ".");
        }
        if (shown.stream().anyMatch(each -> each.lookup() == null)) {
            sentences.add("A variant that was not timed is ranked by its size.");
        }
        return String.join(" ", sentences);
    }
}
