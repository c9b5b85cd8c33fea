package io.tamis.spi.provider;

import io.tamis.spi.FilterSpec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a variant's options and saved layout, and refuses bad ones with the allowed range. Holds no state. */
public final class Settings {
    private static final Pattern TIME = Pattern.compile("([0-9]{1,20}(?:\\.[0-9]{1,20})?) *(\\p{L}+)");

    private Settings() {}

    /** Returns an option that is a whole number from {@code min} to {@code max}, if it is set. */
    public static OptionalLong option(FilterSpec spec, String name, long min, long max) {
        String text = spec.options().get(name);
        if (text == null) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(inRange("option " + name, Long.parseLong(text.strip()), min, max));
        } catch (NumberFormatException e) {
            throw outOfRange("option " + name, "\"" + text + "\"", min, max);
        }
    }

    /**
     * Returns an option that is {@code true} or {@code false} (or 1 or 0, as a layout shows it), and false if it is not
     * set.
     */
    public static boolean flag(FilterSpec spec, String name) {
        String text = spec.options().getOrDefault(name, "false");
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default ->
                throw new IllegalArgumentException(
                        "option " + name + " must be true or false, but was \"" + text + "\".");
        };
    }

    /**
     * Reads a length of time, such as {@code 50us}, {@code 1.5s}, {@code 10min} or {@code 7d}. The unit {@code m} means
     * minutes.
     *
     * @throws IllegalArgumentException if the text is no such time, or is over 292 years
     */
    public static Duration duration(String text) {
        Matcher time = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
        ChronoUnit unit = switch (time.matches() ? time.group(2) : "") {
            case "ns" -> ChronoUnit.NANOS;
            case "us", "\u00b5s", "\u03bcs" -> ChronoUnit.MICROS;
            case "ms" -> ChronoUnit.MILLIS;
            case "s", "sec", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            default ->
                throw new IllegalArgumentException(
                        "\"" + text + "\" is not a time such as 50us, 2ms, 1.5s, 10min, 1h or 7d.");
        };
        BigInteger nanos = new BigDecimal(time.group(1))
                .multiply(BigDecimal.valueOf(unit.getDuration().toNanos()))
                .toBigInteger();
        if (nanos.bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException("\"" + text + "\" is longer than the limit of 292 years.");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** Returns a field of a layout, which must be there and lie from {@code min} to {@code max}. */
    public static long field(Map<String, Long> layout, String name, long min, long max) {
        Long value = layout.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the layout lacks " + name + ".");
        }
        return inRange(name, value, min, max);
    }

    private static long inRange(String what, long value, long min, long max) {
        if (value < min || value > max) {
            throw outOfRange(what, Long.toString(value), min, max);
        }
        return value;
    }

    private static IllegalArgumentException outOfRange(String what, String value, long min, long max) {
        return new IllegalArgumentException(
                what + " must be a whole number from " + min + " to " + max + ", but was " + value + ".");
    }
}
