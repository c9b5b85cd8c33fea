package io.tamis.bench.plan;

import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of the advice's sentences. */
final class Prose {
    private Prose() {}

    static String time(double seconds) {
        return Quantities.format(seconds * 1e9, Units.NANOS);
    }

    /** A span that may run to days. */
    static String period(double seconds) {
        if (seconds < 120) {
            return time(seconds);
        }
        if (seconds < 7_200) {
            return count(Math.rint(seconds / 60), "minute");
        }
        return seconds < 172_800
                ? count(Math.rint(seconds / 3_600), "hour")
                : count(Math.rint(seconds / 86_400), "day");
    }

    static String size(double bits) {
        return Quantities.bytes(bits / Byte.SIZE);
    }

    static String count(double number, String noun) {
        return Quantities.number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** To two digits, for an estimate. */
    static double rounded(double number) {
        return rounded(number, 2);
    }

    static double rounded(double number, int digits) {
        return new BigDecimal(number).round(new MathContext(digits)).doubleValue();
    }

    /** How a figure stands to another: "12% more", "3.1 times as much". */
    static String against(double figure, double other) {
        double ratio = figure / other;
        if (ratio >= 2) {
            return Quantities.number(rounded(ratio)) + " times as much";
        }
        return Math.abs(ratio - 1) < 0.001
                ? "the same"
                : Quantities.rate(rounded(Math.abs(ratio - 1))) + (ratio > 1 ? " more" : " less");
    }

    static String words(Object... words) {
        return Stream.of(words).map(Object::toString).collect(Collectors.joining(" "));
    }

    static String list(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last == 0
                ? items.get(0)
                : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    /** With all its digits, as Java and JavaScript both read and write it. */
    static String exact(double number) {
        BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
        return digits.scale() < 0 ? digits.toPlainString() : digits.toString().toLowerCase(Locale.ROOT);
    }

    /** In the largest unit that divides it, as an option takes it. */
    static String option(Duration span) {
        long millis = span.toMillis();
        List<String> units = List.of("d", "h", "min", "s", "ms");
        long[] unitMillis = {86_400_000, 3_600_000, 60_000, 1_000, 1};
        int unit = 0;
        while (millis % unitMillis[unit] != 0) {
            unit++;
        }
        return millis / unitMillis[unit] + units.get(unit);
    }
}
