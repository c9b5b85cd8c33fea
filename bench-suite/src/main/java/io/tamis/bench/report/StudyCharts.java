package io.tamis.bench.report;

import io.tamis.bench.report.ChartData.Axis;
import io.tamis.bench.report.ChartData.Point;
import io.tamis.bench.report.ChartData.Series;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ChartSpec.Flag;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.StudyInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Fills a study's chart specs with its rows. */
final class StudyCharts {
    /** With more lines than this, other libraries move to a chart of their own. */
    private static final int MOST_LINES = 13;

    private final Results results;
    private final Palette palette;

    StudyCharts(Results results, Palette palette) {
        this.results = results;
        this.palette = palette;
    }

    List<ChartData> draw(String id, StudyInfo study, ChartSpec spec) {
        List<Measurement> rows = results.rows(study).stream()
                .filter(row -> row.metric().equals(spec.metric()))
                .filter(row -> row.matches(spec.filter()))
                .filter(row -> !(spec.has(Flag.LOG_Y) && isRateOfExactSet(row)))
                .toList();
        List<ChartData> charts = new ArrayList<>();
        List<Measurement> ours = rows.stream().filter(row -> !isPeer(row)).toList();
        if (spec.kind() == ChartSpec.Kind.LINES
                && !ours.isEmpty()
                && ours.size() < rows.size()
                && lines(spec, rows).size() > MOST_LINES) {
            List<Measurement> peers = rows.stream()
                    .filter(row ->
                            isPeer(row) || results.contender(row.variant()).isEmpty())
                    .toList();
            chart(id, spec.title(), spec, ours).ifPresent(charts::add);
            chart(id + "-peers", spec.title() + ": other libraries", spec, peers)
                    .ifPresent(charts::add);
        } else {
            chart(id, spec.title(), spec, rows).ifPresent(charts::add);
        }
        return charts;
    }

    /** It is zero, so its upper bound would only show how many probes there were. */
    private boolean isRateOfExactSet(Measurement row) {
        return results.isOf(Kind.EXACT, row) && Quantities.measured(row).startsWith("<");
    }

    private boolean isPeer(Measurement row) {
        return results.isOf(Kind.PEER, row);
    }

    private Optional<ChartData> chart(String id, String title, ChartSpec spec, List<Measurement> rows) {
        boolean lines = spec.kind() == ChartSpec.Kind.LINES;
        List<Series> series = lines ? lines(spec, rows) : bars(spec, rows);
        if (series.isEmpty()) {
            return Optional.empty();
        }
        Axis x = new Axis(spec.xLabel(), spec.xUnit(), spec.has(Flag.LOG_X), spec.has(Flag.REVERSE_X));
        Axis y = new Axis(spec.yLabel(), rows.get(0).unit(), spec.has(Flag.LOG_Y), false);
        return Optional.of(new ChartData(id, lines ? "lines" : "bars", title, x, y, series, "", ""));
    }

    private List<Series> lines(ChartSpec spec, List<Measurement> rows) {
        List<Series> lines = new ArrayList<>();
        Map<String, Integer> linesOfVariant = new HashMap<>();
        grouped(rows, row -> label(row, spec.series())).forEach((name, group) -> {
            List<Measurement> sorted = grouped(group, row -> x(row, spec)).entrySet().stream()
                    .filter(entry -> spec.has(Flag.LOG_X)
                            ? entry.getKey() > 0
                            : !entry.getKey().isNaN())
                    .map(entry -> entry.getValue().get(0))
                    .sorted(Comparator.comparingDouble(row -> x(row, spec)))
                    .toList();
            boolean onlyModel = sorted.stream().allMatch(row -> row.value() == null);
            List<Point> measured = new ArrayList<>();
            List<Point> model = new ArrayList<>();
            for (Measurement row : sorted) {
                measured(row, x(row, spec), "", spec.has(Flag.LOG_Y)).ifPresent(measured::add);
                if (onlyModel || spec.has(Flag.MODEL)) {
                    modelled(row, x(row, spec), "").ifPresent(model::add);
                }
            }
            if (spec.has(Flag.LOG_Y)) {
                measured.removeIf(point -> point.y() <= 0);
                model.removeIf(point -> point.y() <= 0);
            }
            if (!measured.isEmpty() || !model.isEmpty()) {
                String variant = group.get(0).variant();
                Palette.Look look = group.stream().allMatch(row -> row.variant().equals(variant))
                        ? palette.of(variant).line(linesOfVariant.merge(variant, 1, Integer::sum) - 1)
                        : Palette.neutral(lines.size());
                lines.add(new Series(name.isEmpty() ? variant : name, look, measured, model));
            }
        });
        return lines;
    }

    private static double x(Measurement row, ChartSpec spec) {
        return row.field(spec.x()) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private List<Series> bars(ChartSpec spec, List<Measurement> rows) {
        List<String> fields = spec.series().stream()
                .filter(field -> !field.equals("variant"))
                .filter(field -> spec.series().size() == 1
                        || rows.stream().map(row -> row.field(field)).distinct().count() > 1)
                .toList();
        List<String> labels =
                rows.stream().map(row -> label(row, fields)).distinct().toList();
        List<Series> groups = new ArrayList<>();
        grouped(rows, Measurement::variant).forEach((variant, group) -> {
            List<Point> bars = new ArrayList<>();
            grouped(group, row -> label(row, fields)).forEach((label, same) -> {
                int position = labels.indexOf(label);
                measured(same.get(0), position, label, spec.has(Flag.LOG_Y))
                        .or(() -> modelled(same.get(0), position, label))
                        .ifPresent(bars::add);
            });
            bars.sort(Comparator.comparingDouble(Point::x));
            if (!bars.isEmpty()) {
                groups.add(new Series(variant, palette.of(variant), bars, List.of()));
            }
        });
        return groups;
    }

    static Optional<Point> measured(Measurement row, double x, String label, boolean log) {
        Double value = row.value();
        Double high = row.high();
        if (value == null) {
            return Optional.empty();
        }
        String text = Quantities.measured(row);
        return Optional.of(
                log && value == 0 && high != null
                        ? new Point(x, high, null, null, true, label, text)
                        : new Point(x, value, row.low(), high, false, label, text));
    }

    private static Optional<Point> modelled(Measurement row, double x, String label) {
        return Optional.ofNullable(row.model())
                .map(model -> new Point(
                        x, model, null, null, false, label, Quantities.format(model, row.unit()) + " (model)"));
    }

    /** Text speaks for itself; a number or a boolean needs its parameter's name. */
    private static String label(Measurement row, List<String> fields) {
        return fields.stream()
                .filter(field -> row.field(field) != null)
                .map(field -> {
                    Object setting = Objects.requireNonNull(row.field(field));
                    return setting instanceof String text ? text : field + " " + Quantities.setting(setting, "");
                })
                .collect(Collectors.joining(", "));
    }

    private static <K> Map<K, List<Measurement>> grouped(List<Measurement> rows, Function<Measurement, K> key) {
        return rows.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
