package io.tamis.bench.results;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps free-form values in the types that JSON gives back, so that results equal their saved copy. */
final class Values {
    private Values() {}

    static Object normal(Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) ? (Object) number : value.toString();
        }
        if (value instanceof Number number) {
            return number.longValue();
        }
        return value instanceof Boolean ? value : value.toString();
    }

    static boolean same(@Nullable Object a, Object b) {
        if (a instanceof Number x && b instanceof Number y) {
            return Math.abs(x.doubleValue() - y.doubleValue()) <= 1e-12 * Math.abs(y.doubleValue());
        }
        return a != null && a.toString().equals(b.toString());
    }

    /** An unmodifiable copy in the given order. A field that is missing from a file arrives as null. */
    static Map<String, Object> copy(@Nullable Map<String, ?> values) {
        Map<String, Object> copy = new LinkedHashMap<>();
        if (values != null) {
            values.forEach((name, value) -> copy.put(name, normal(value)));
        }
        return Collections.unmodifiableMap(copy);
    }

    static <T> List<T> copy(@Nullable List<T> values) {
        return values == null ? List.of() : List.copyOf(values);
    }

    static String text(@Nullable String value) {
        return value == null ? "" : value;
    }

    static @Nullable Double finite(@Nullable Double value) {
        return value == null || !Double.isFinite(value) ? null : value;
    }
}
