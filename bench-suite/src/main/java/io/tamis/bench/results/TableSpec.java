package io.tamis.bench.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A table of a study's rows. Of several rows that fit one cell, the first is shown. Empty columns are left out, and
 * so is a table that matches no row.
 *
 * <pre>{@code
 * TableSpec.of("At the planned load").where(FILL, 1.0)
 *         .alsoBy(TARGET_FPR)
 *         .column("Measured", FPR).model("Model", FPR).verdict("Verdict", FPR);
 * }</pre>
 *
 * @param keys what tells the table's lines apart; at first the variant alone
 * @param filter settings that a row must have
 * @param pivot if present (there is at most one), the columns are repeated for each setting of this parameter
 */
public record TableSpec(
        String title, List<Key> keys, List<Column> columns, Map<String, Object> filter, List<Key> pivot) {

    /** A parameter, or "variant", with its heading and the unit in which to print it. */
    public record Key(String label, String field, String unit) {
        public Key {
            Objects.requireNonNull(field, "a table's key needs a field");
            label = Values.text(label);
            unit = Values.text(unit);
        }

        static Key of(Parameter parameter) {
            return new Key(parameter.label, parameter.toString(), parameter.unit);
        }
    }

    public record Column(String label, String metric, Show show, Map<String, Object> filter) {
        public Column {
            Objects.requireNonNull(metric, "a column needs a metric");
            show = Objects.requireNonNullElse(show, Show.VALUE);
            label = Values.text(label);
            filter = Values.copy(filter);
        }
    }

    public enum Show {
        /** The measured value with its interval; for a row that has none, the model, marked as such. */
        VALUE,
        MODEL,
        VERDICT
    }

    public TableSpec {
        title = Values.text(title);
        keys = Values.copy(keys);
        columns = Values.copy(columns);
        filter = Values.copy(filter);
        pivot = Values.copy(pivot);
    }

    public static TableSpec of(String title) {
        return new TableSpec(title, List.of(Key.of(Parameter.VARIANT)), List.of(), Map.of(), List.of());
    }

    /** One line for each setting of the parameter, within each variant. */
    public TableSpec alsoBy(Parameter parameter) {
        return new TableSpec(title, StudyInfo.plus(keys, Key.of(parameter)), columns, filter, pivot);
    }

    /** One line for each setting of the parameter, in place of one for each variant. */
    public TableSpec by(Parameter parameter) {
        return new TableSpec(title, List.of(Key.of(parameter)), columns, filter, pivot);
    }

    /** Repeats the columns for each setting of a parameter, or of "variant". */
    public TableSpec across(Parameter field) {
        return new TableSpec(title, keys, columns, filter, List.of(Key.of(field)));
    }

    public TableSpec where(Parameter field, Object setting) {
        Map<String, Object> narrower = new LinkedHashMap<>(filter);
        narrower.put(field.toString(), setting);
        return new TableSpec(title, keys, columns, narrower, pivot);
    }

    public TableSpec column(String label, Metric metric) {
        return column(label, metric, Map.of());
    }

    /** A column of only those rows that have these settings. */
    public TableSpec column(String label, Metric metric, Map<Parameter, ?> settings) {
        return column(label, metric, Show.VALUE, settings);
    }

    public TableSpec model(String label, Metric metric) {
        return column(label, metric, Show.MODEL, Map.of());
    }

    public TableSpec verdict(String label, Metric metric) {
        return column(label, metric, Show.VERDICT, Map.of());
    }

    public TableSpec column(String label, Metric metric, Show show, Map<Parameter, ?> settings) {
        // Sorted, since the order of Map.of changes from run to run and would show in results.json.
        Map<String, Object> named = new TreeMap<>();
        settings.forEach((parameter, setting) -> named.put(parameter.toString(), setting));
        Column column = new Column(label, metric.toString(), show, named);
        return new TableSpec(title, keys, StudyInfo.plus(columns, column), filter, pivot);
    }
}
