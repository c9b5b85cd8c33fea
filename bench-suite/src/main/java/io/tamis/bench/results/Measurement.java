package io.tamis.bench.results;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of results. Study, variant, parameters and metric identify it.
 *
 * <pre>{@code
 * Measurement.of(StudyName.ACCURACY, name, Metric.FPR)
 *         .with(Parameter.KEYS, 1_000_000).with(Parameter.TARGET_FPR, 0.01)
 *         .measured(0.01003, 0.00995, 0.01011).modelled(0.01).judged(Verdicts.AGREES);
 * }</pre>
 *
 * @param variant a contender's name, or the name of a reference line such as "lower bound"
 * @param parameters numbers, booleans and text
 * @param unit one of {@link Units}, or any word to print after the number
 * @param value what running the filter gave; null if only the model is known. Zero with a positive {@code high} is
 *     shown as an upper bound. A value that is not finite is stored as null
 * @param low lower end of the value's interval
 * @param high upper end of the value's interval
 * @param model what theory predicts
 * @param verdict a few words on this row; see {@link Verdicts}
 */
public record Measurement(
        String study,
        String variant,
        Map<String, Object> parameters,
        String metric,
        String unit,
        @Nullable Double value,
        @Nullable Double low,
        @Nullable Double high,
        @Nullable Double model,
        @Nullable String verdict) {

    public Measurement {
        Objects.requireNonNull(study, "a measurement needs a study");
        Objects.requireNonNull(variant, "a measurement needs a variant");
        Objects.requireNonNull(metric, "a measurement needs a metric");
        parameters = Values.copy(parameters);
        unit = Values.text(unit);
        value = Values.finite(value);
        low = Values.finite(low);
        high = Values.finite(high);
        model = Values.finite(model);
    }

    public static Measurement of(StudyName study, String variant, Metric metric) {
        return new Measurement(
                study.toString(), variant, Map.of(), metric.toString(), metric.unit, null, null, null, null, null);
    }

    public Measurement with(Map<String, ?> more) {
        Map<String, Object> all = new LinkedHashMap<>(parameters);
        all.putAll(more);
        return new Measurement(study, variant, all, metric, unit, value, low, high, model, verdict);
    }

    /** A count or a size that has no sampling error. */
    public Measurement measured(double exact) {
        return new Measurement(study, variant, parameters, metric, unit, exact, null, null, model, verdict);
    }

    public Measurement measured(double estimate, double from, double to) {
        return new Measurement(study, variant, parameters, metric, unit, estimate, from, to, model, verdict);
    }

    public Measurement modelled(double predicted) {
        return new Measurement(study, variant, parameters, metric, unit, value, low, high, predicted, verdict);
    }

    public Measurement judged(String words) {
        return new Measurement(study, variant, parameters, metric, unit, value, low, high, model, words);
    }

    public boolean matches(Map<String, Object> settings) {
        return settings.entrySet().stream().allMatch(entry -> Values.same(field(entry.getKey()), entry.getValue()));
    }

    /** A parameter's setting. "variant" and "metric" name those fields, so that charts can group by them. */
    public @Nullable Object field(String name) {
        return switch (name) {
            case "variant" -> variant;
            case "metric" -> metric;
            default -> parameters.get(name);
        };
    }

    public Measurement with(Parameter parameter, Object setting) {
        return with(Map.of(parameter.toString(), setting));
    }

    public Measurement with(Setting setting) {
        return with(setting.parameter(), setting);
    }

    public boolean is(Metric wanted) {
        return metric.equals(wanted.toString());
    }

    /** Whether the parameter has this setting. Numbers are compared by value, whatever their type. */
    public boolean has(Parameter parameter, Object setting) {
        return Values.same(field(parameter.toString()), setting);
    }

    public boolean has(Setting setting) {
        return has(setting.parameter(), setting);
    }

    /** A numeric parameter, or NaN if the row lacks it. */
    public double number(Parameter parameter) {
        return field(parameter.toString()) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** A parameter as text, which is empty if the row lacks it. */
    public String text(Parameter parameter) {
        return Objects.toString(field(parameter.toString()), "");
    }
}
