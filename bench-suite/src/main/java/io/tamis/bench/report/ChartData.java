package io.tamis.bench.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code charts.js} draws.
 *
 * @param kind "lines", "bars" or "curves"
 * @param note shown under the chart
 * @param marked the label of the points that are drawn large
 */
record ChartData(String id, String kind, String title, Axis x, Axis y, List<Series> series, String note, String marked)
        implements Picture {
    record Axis(String label, String unit, boolean log, boolean reversed) {}

    /** A line, or a group of bars. If {@code model} is not empty, it is the line. */
    record Series(String name, Palette.Look look, List<Point> measured, List<Point> model) {}

    /**
     * One mark.
     *
     * @param bound y is an upper bound, since nothing was observed
     * @param label tells the bars of a group, or the points of a curve, apart
     * @param text the value in words
     */
    record Point(
            double x,
            double y,
            @Nullable Double low,
            @Nullable Double high,
            boolean bound,
            String label,
            String text) {}
}
