package io.tamis.cli.console;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers and users' text as the terminal shows them, the same in every locale. */
public final class Text {
    private static final String[] SIZE_UNITS = {"KiB", "MiB", "GiB", "TiB"};
    private static final int QUOTED_LENGTH = 60;

    private Text() {}

    /** As in "1,000,000". */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** As in "1 key" and "2 keys". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** As in "1.14 MiB". */
    public static String size(long bytes) {
        if (bytes < 1024) {
            return count(bytes, "byte");
        }
        double scaled = bytes / 1024.0;
        int unit = 0;
        while (scaled >= 1024 && unit < SIZE_UNITS.length - 1) {
            scaled /= 1024;
            unit++;
        }
        return digits(scaled, scaled < 1000 ? 3 : 4) + " " + SIZE_UNITS[unit];
    }

    /** As in "0.998%", or "1.5e-07" where a percentage would be mostly zeros. */
    public static String rate(double rate) {
        if (rate == 0 || (rate >= 1e-5 && rate <= 1)) {
            return digits(rate * 100, 4) + "%";
        }
        return String.format(Locale.ROOT, "%.2e", rate).replaceFirst("\\.?0+e", "e");
    }

    /** The value rounded to so many significant digits, without an exponent or trailing zeros. */
    public static String digits(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The start of a text from a user's file, in quotes. */
    public static String quote(String text) {
        return text.codePointCount(0, text.length()) <= QUOTED_LENGTH
                ? "'" + text + "'"
                : "'" + text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "...'";
    }

    /** The text on one line, without the control characters that a terminal would obey. */
    public static String oneLine(String text) {
        return text.replaceAll("\\R\\s*|\\t", " ").replaceAll("\\p{Cc}", "?");
    }
}
