package io.tamis.bench.results;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Measured rows of one metric of a study, to be narrowed down. Rows that have only a model are left out. */
public record Selection(List<Measurement> rows) {
    public Selection variant(String name) {
        return where(Parameter.VARIANT, name);
    }

    public Selection where(Predicate<Measurement> wanted) {
        return new Selection(rows.stream().filter(wanted).toList());
    }

    public Optional<Measurement> first() {
        return rows.stream().findFirst();
    }

    /** The row with the lowest value. */
    public Optional<Measurement> lowest() {
        return rows.stream().min(Comparator.comparingDouble(Selection::value));
    }

    public Optional<Measurement> highest() {
        return rows.stream().max(Comparator.comparingDouble(Selection::value));
    }

    /** The value of a row that is known to be measured. */
    public static double value(Measurement row) {
        return Objects.requireNonNull(row.value());
    }

    /** The lower end of the row's interval, or its value if it has none. */
    public static double low(Measurement row) {
        return Objects.requireNonNullElse(row.low(), value(row));
    }

    public static double high(Measurement row) {
        return Objects.requireNonNullElse(row.high(), value(row));
    }

    /** Whether the first row's interval lies wholly under the second's. */
    public static boolean isBelow(Measurement lower, Measurement upper) {
        return high(lower) < low(upper);
    }

    public static Selection of(Results results, StudyName study, Metric metric) {
        return new Selection(results.rows(study)).where(row -> row.is(metric) && row.value() != null);
    }

    public Selection where(Parameter parameter, Object setting) {
        return where(row -> row.has(parameter, setting));
    }

    /** The rows that have all these settings. */
    public Selection where(Setting... settings) {
        return where(row -> Arrays.stream(settings).allMatch(row::has));
    }

    /** The row with the largest setting of a numeric parameter. */
    public Optional<Measurement> withLargest(Parameter parameter) {
        return rows.stream().max(Comparator.comparingDouble(row -> row.number(parameter)));
    }
}
