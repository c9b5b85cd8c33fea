package io.tamis.bench.report;

import io.tamis.bench.plan.WinnerMap;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The maps of winners, as {@code maps.js} draws them.
 *
 * @param kind always "map"
 * @param keys the columns
 * @param fallbacks the rows, in seconds
 * @param mark the run's own workload
 */
record MapData(
        String id,
        String kind,
        String title,
        String subtitle,
        List<Double> keys,
        List<Double> fallbacks,
        Mark mark,
        List<Panel> panels,
        List<Winner> winners)
        implements Picture {
    record Panel(WinnerMap.Job job, String title, List<List<WinnerMap.Cell>> rows) {}

    record Winner(String name, String color) {}

    /** The fallback is null if none was given. */
    record Mark(WinnerMap.Job job, double keys, @Nullable Double fallback) {}

    private static final Map<String, String> NEUTRAL_COLORS =
            Map.of(WinnerMap.NO_FILTER, "#e4e7eb", WinnerMap.EXACT_SET, "#9aa3ae", WinnerMap.NONE, "#ffffff");

    static Optional<MapData> of(Report report) {
        List<WinnerMap> maps = report.isFinished() ? report.planner.maps(report.results) : List.of();
        if (maps.isEmpty()) {
            return Optional.empty();
        }
        List<Winner> winners = maps.stream()
                .flatMap(map -> map.rows().stream())
                .flatMap(List::stream)
                .map(WinnerMap.Cell::winner)
                .distinct()
                .sorted(Comparator.<String, Boolean>comparing(NEUTRAL_COLORS::containsKey)
                        .thenComparing(name -> name))
                .map(name -> new Winner(
                        name,
                        Objects.requireNonNullElseGet(
                                NEUTRAL_COLORS.get(name),
                                () -> report.palette.of(name).color())))
                .toList();
        Needs needs = report.results.needs();
        boolean ownTargets = needs.fallbackSeconds() != null && !needs.targets().isEmpty();
        double keys = Math.max((double) needs.maxKeys(), report.results.inputNumber(Results.DISTINCT_KEYS));
        return Optional.of(new MapData(
                "which-filter",
                "map",
                "Which filter costs least?",
                "The cost is memory, time in the filter and wasted fallbacks, at "
                        + Quantities.number(WinnerMap.lookups(needs)) + " lookups per second. Each filter is at "
                        + (ownTargets ? "the run's target" : "its best false-positive rate") + ".",
                WinnerMap.KEYS,
                WinnerMap.FALLBACK_SECONDS,
                new Mark(WinnerMap.Job.of(needs), keys, needs.fallbackSeconds()),
                maps.stream()
                        .map(map -> new Panel(map.job(), title(map.job()), map.rows()))
                        .toList(),
                winners));
    }

    private static String title(WinnerMap.Job job) {
        return switch (job) {
            case BUILT_ONCE -> "Built once";
            case ADDS -> "With adds";
            case DELETES -> "With deletes";
        };
    }
}
