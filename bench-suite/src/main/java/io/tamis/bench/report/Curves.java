package io.tamis.bench.report;

import io.tamis.bench.plan.KeyFigures;
import io.tamis.bench.report.ChartData.Axis;
import io.tamis.bench.report.ChartData.Point;
import io.tamis.bench.report.ChartData.Series;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lookup time against size over the lower bound, as the target varies: so filters meet at their measured rates. */
final class Curves {
    /** With more curves than this, other libraries move to a chart of their own. */
    private static final int MOST_CURVES = 13;

    private final Report report;
    private final Results results;
    private final KeyFigures figures;

    Curves(Report report) {
        this.report = report;
        this.results = report.results;
        this.figures = new KeyFigures(results);
    }

    /** The first chart has our variants, called as the user calls them. */
    List<ChartData> charts() {
        boolean batch = results.needs().batch();
        List<ChartData> charts = new ArrayList<>();
        for (Setting mode : batch ? List.of(Setting.BATCH, Setting.SINGLE) : List.of(Setting.SINGLE, Setting.BATCH)) {
            String id = mode == Setting.SINGLE ? "space-against-speed" : "space-against-batch-speed";
            String title = "Space against speed, " + (mode == Setting.SINGLE ? "one key at a time" : "in batches");
            Double keys = keysWithMostTargets(mode).orElse(null);
            if (keys == null) {
                continue;
            }
            List<Series> ours = curves(ContenderInfo.Kind.TAMIS, mode, keys);
            List<Series> peers = curves(ContenderInfo.Kind.PEER, mode, keys);
            if (ours.size() + peers.size() <= MOST_CURVES) {
                ours = Stream.concat(ours.stream(), peers.stream()).toList();
                peers = List.of();
            }
            chart(id, title, keys, ours).ifPresent(charts::add);
            chart(id + "-peers", title + ": other libraries", keys, peers).ifPresent(charts::add);
        }
        return charts;
    }

    private Optional<ChartData> chart(String id, String title, double keys, List<Series> curves) {
        if (curves.isEmpty()) {
            return Optional.empty();
        }
        String target = Quantities.rate(results.inputNumber(Results.TARGET_FPR));
        List<String> targets = curves.stream()
                .max(Comparator.comparingInt(curve -> curve.measured().size()))
                .orElseThrow()
                .measured()
                .stream()
                .map(Point::label)
                .toList();
        String note = "Timed with " + Quantities.number(keys) + " keys. The lower left is best. "
                + (targets.size() > 1
                        ? "Each curve joins the targets " + String.join(", ", targets) + "; the large symbol is "
                                + target + "."
                        : "The target is " + targets.get(0) + ".")
                + (curves.stream().anyMatch(curve -> curve.look().dimmed()) ? " Pale variants are ruled out." : "");
        return Optional.of(new ChartData(
                id,
                "curves",
                title,
                new Axis(
                        "Bits per key over the lower bound, at the measured false-positive rate",
                        Units.TIMES,
                        true,
                        false),
                new Axis("Time per lookup", Units.NANOS, true, false),
                curves,
                note,
                target));
    }

    private Optional<Double> keysWithMostTargets(Setting mode) {
        double own = results.inputNumber(Results.DISTINCT_KEYS);
        Map<Double, Set<Double>> targets = new TreeMap<>();
        results.contenders().stream()
                .filter(contender -> contender.kind() == ContenderInfo.Kind.TAMIS)
                .flatMap(contender -> times(contender.name(), mode).rows().stream())
                .forEach(row -> targets.computeIfAbsent(row.number(Parameter.KEYS), keys -> new HashSet<>())
                        .add(row.number(Parameter.TARGET_FPR)));
        return targets.entrySet().stream()
                .max(Comparator.<Map.Entry<Double, Set<Double>>>comparingInt(
                                size -> size.getValue().size())
                        .thenComparingDouble(size -> -Math.abs(Math.log(size.getKey() / own))))
                .map(Map.Entry::getKey);
    }

    private List<Series> curves(ContenderInfo.Kind kind, Setting mode, double keys) {
        List<Series> curves = new ArrayList<>();
        for (ContenderInfo contender : results.contenders()) {
            String name = contender.name();
            List<Point> points = times(name, mode).where(Parameter.KEYS, keys).rows().stream()
                    .sorted(Comparator.comparingDouble(row -> -row.number(Parameter.TARGET_FPR)))
                    .flatMap(time -> point(time).stream())
                    .toList();
            if (contender.kind() == kind && !points.isEmpty()) {
                Palette.Look look = report.palette.of(name);
                curves.add(new Series(name, report.ruledOut().contains(name) ? look.dim() : look, points, List.of()));
            }
        }
        return curves;
    }

    private Optional<Point> point(Measurement time) {
        return beside(time, Metric.FPR)
                .filter(rate -> rate > 0 && rate < 1)
                .flatMap(rate -> beside(time, Metric.BITS_PER_KEY).map(bits -> bits * Math.log(2) / -Math.log(rate)))
                .flatMap(over ->
                        StudyCharts.measured(time, over, Quantities.rate(time.number(Parameter.TARGET_FPR)), true));
    }

    /** What was measured on the same filter as a time. */
    private Optional<Double> beside(Measurement time, Metric metric) {
        return figures.timed(metric, time.variant())
                .where(row -> time.matches(row.parameters()))
                .first()
                .map(Selection::value);
    }

    private Selection times(String variant, Setting mode) {
        return figures.timed(Metric.NANOS_PER_KEY, variant)
                .where(results.needs().lookups(), mode)
                .where(Parameter.THREADS, 1);
    }
}
