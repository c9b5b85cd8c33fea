package io.tamis.bench.results;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * A chart of one metric of a study. Its filter must leave one row for each series and x; of several, the first is
 * drawn. A chart that matches no row is left out. Intervals are drawn where rows have them.
 *
 * @param x for lines, the numeric parameter along the x axis; empty for bars
 * @param series what tells lines apart, or bars within one variant's group: "variant" or parameters
 * @param filter settings that a row must have; "variant" may be among them
 */
public record ChartSpec(
        Kind kind,
        String title,
        String metric,
        String x,
        String xLabel,
        String xUnit,
        String yLabel,
        List<String> series,
        Map<String, Object> filter,
        List<Flag> flags) {

    public enum Kind {
        LINES,
        BARS
    }

    public enum Flag {
        LOG_X,
        LOG_Y,
        REVERSE_X,
        MODEL
    }

    public ChartSpec {
        Objects.requireNonNull(kind, "a chart needs a kind");
        Objects.requireNonNull(metric, "a chart needs a metric");
        title = Values.text(title);
        x = Values.text(x);
        xLabel = Values.text(xLabel);
        xUnit = Values.text(xUnit);
        yLabel = Values.text(yLabel);
        series = Values.copy(series);
        filter = Values.copy(filter);
        flags = Values.copy(flags);
    }

    /** One line for each variant: the metric against a numeric parameter. */
    public static ChartSpec lines(String title, Metric y, Parameter x) {
        List<String> byVariant = List.of(Parameter.VARIANT.toString());
        return new ChartSpec(
                Kind.LINES, title, y.toString(), x.toString(), x.label, x.unit, y.axis, byVariant, Map.of(), List.of());
    }

    /** One horizontal bar for each variant, or with {@link #seriesBy} a group of bars for each. */
    public static ChartSpec bars(String title, Metric y) {
        return new ChartSpec(Kind.BARS, title, y.toString(), "", "", "", y.axis, List.of(), Map.of(), List.of());
    }

    /** For example {@code seriesBy(VARIANT, HASHER)} for lines, {@code seriesBy(MODE)} for bars. */
    public ChartSpec seriesBy(Parameter... parameters) {
        List<String> fields = Arrays.stream(parameters).map(Parameter::toString).toList();
        return new ChartSpec(kind, title, metric, x, xLabel, xUnit, yLabel, fields, filter, flags);
    }

    public ChartSpec where(Parameter field, Object setting) {
        Map<String, Object> narrower = new LinkedHashMap<>(filter);
        narrower.put(field.toString(), setting);
        return new ChartSpec(kind, title, metric, x, xLabel, xUnit, yLabel, series, narrower, flags);
    }

    public ChartSpec logX() {
        return flagged(Flag.LOG_X);
    }

    /** A logarithmic axis for the metric, in bars too. A zero is then drawn at its upper bound, if it has one. */
    public ChartSpec logY() {
        return flagged(Flag.LOG_Y);
    }

    /** Large x on the left, so that targets get stricter toward the right. */
    public ChartSpec reverseX() {
        return flagged(Flag.REVERSE_X);
    }

    /** Draws the model as the line and measurements as points on it. A series with only models always shows them. */
    public ChartSpec withModel() {
        return flagged(Flag.MODEL);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    private ChartSpec flagged(Flag flag) {
        Set<Flag> more = new TreeSet<>(flags);
        more.add(flag);
        return new ChartSpec(kind, title, metric, x, xLabel, xUnit, yLabel, series, filter, List.copyOf(more));
    }
}
