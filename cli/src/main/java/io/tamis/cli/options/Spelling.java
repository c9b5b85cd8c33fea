package io.tamis.cli.options;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** A number as people type it, split into its value and the unit after it. */
record Spelling(String text, String expected, String digits, BigDecimal value, String unit) {
    /** Marks that only ever group digits: underscore, apostrophes and three kinds of space. */
    private static final String GROUP_MARKS = "_'\u2019 \u00a0\u202f";

    private static final Pattern SHAPE =
            Pattern.compile("([+-]?)([.,]?\\d(?:[\\d.," + GROUP_MARKS + "]*\\d)?)([eE][+-]?\\d{1,3})?\\h*(\\D*)");

    /** Reads as a whole number in one country and as a fraction in the next. */
    private static final Pattern ONE_GROUP = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{2}){0,8}(,\\d{3})+(\\.\\d+)?");
    private static final Pattern DOT_GROUPS = Pattern.compile("[1-9]\\d{0,2}((\\.\\d{3}){2,}|(\\.\\d{3})+,\\d+)");
    private static final Pattern PLAIN = Pattern.compile("\\d*[.,]?\\d+");
    private static final int MAX_LENGTH = 80;

    /** Splits the text; {@code expected} finishes the sentence "... is not" when it is no number. */
    static Spelling of(String text, String expected) {
        Matcher parts = SHAPE.matcher(text.strip());
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            throw invalid(text, expected);
        }
        String digits = parts.group(2).replaceAll("[" + GROUP_MARKS + "]", "");
        String exponent = parts.group(3) == null ? "" : parts.group(3);
        String unit = parts.group(4);
        if (ONE_GROUP.matcher(digits).matches() && digits.contains(",") && !(exponent + unit).isEmpty()) {
            throw ambiguous(
                    text, digits.replace(",", "") + exponent + unit, digits.replace(',', '.') + exponent + unit);
        }
        String plain;
        if (COMMA_GROUPS.matcher(digits).matches()) {
            plain = digits.replace(",", "");
        } else if (DOT_GROUPS.matcher(digits).matches()) {
            plain = digits.replace(".", "").replace(',', '.');
        } else if (PLAIN.matcher(digits).matches()) {
            plain = digits.replace(',', '.');
        } else {
            throw invalid(text, expected);
        }
        BigDecimal value = new BigDecimal(parts.group(1) + plain + exponent);
        if (value.signum() < 0) {
            throw new TypeConversionException("'" + text + "' is negative; give " + expected);
        }
        return new Spelling(text, expected, digits + exponent, value, unit);
    }

    /** The value times its unit, which must be a whole number of {@code things}. */
    long whole(long unitValue, String things) {
        if (unitValue == 1 && digits.contains(".") && ONE_GROUP.matcher(digits).matches()) {
            throw ambiguous(text, digits.replace(".", ""), value.toBigInteger().toString());
        }
        BigDecimal total = value.multiply(BigDecimal.valueOf(unitValue));
        if (total.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new TypeConversionException("'" + text + "' is too large");
        }
        if (unitValue == 1 && total.stripTrailingZeros().scale() > 0) {
            throw new TypeConversionException("'" + text + "' is not a whole number of " + things);
        }
        return total.longValue();
    }

    TypeConversionException invalid() {
        return invalid(text, expected);
    }

    static TypeConversionException invalid(String text, String expected) {
        return new TypeConversionException("'" + text + "' is not " + expected);
    }

    static TypeConversionException ambiguous(String text, String oneReading, String otherReading) {
        return new TypeConversionException("'" + text + "' is ambiguous: write " + oneReading + " or " + otherReading);
    }
}
