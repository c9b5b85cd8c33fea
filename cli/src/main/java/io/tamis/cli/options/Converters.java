package io.tamis.cli.options;

import io.tamis.spi.provider.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Converters for options that take numbers, as in {@code @Option(converter = Converters.Count.class)}. None gives a
 * negative value, and a spelling with two readings is refused with both.
 */
public final class Converters {
    private Converters() {}

    /** A whole number: 1M, 1e6, 1,000,000 or 1_000_000. */
    public static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Spelling number = Spelling.of(text, "a count such as 1M, 1e6 or 1,000,000");
            return number.whole(magnitude(number), "keys");
        }
    }

    /** A number that may have a fraction, such as a price or lookups per second: 2.5 or 50k. */
    public static final class Amount implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            Spelling number = Spelling.of(text, "a number such as 2.5, 50k or 1e6");
            double amount = number.value()
                    .multiply(BigDecimal.valueOf(magnitude(number)))
                    .doubleValue();
            if (Double.isInfinite(amount)) {
                throw new TypeConversionException("'" + text + "' is too large");
            }
            return amount;
        }
    }

    /** A rate above 0 and below 1: 1%, 0.01, 1e-2, 1/100 or "1 in 100". */
    public static final class Rate implements ITypeConverter<Double> {
        private static final String EXPECTED = "a rate above 0 and below 1, such as 1%, 0.01 or 1e-2";
        private static final Pattern ODDS = Pattern.compile("(.+?)(?:/| in )(.+)");

        @Override
        public Double convert(String text) {
            Matcher odds = ODDS.matcher(text);
            double rate = odds.matches()
                    ? (double) new Count().convert(odds.group(1)) / new Count().convert(odds.group(2))
                    : share(Spelling.of(text, EXPECTED));
            if (!(rate > 0 && rate < 1)) {
                throw Spelling.invalid(text, EXPECTED);
            }
            return rate;
        }

        private static double share(Spelling number) {
            double value = number.value().doubleValue();
            if (number.unit().isEmpty() && value >= 1 && value < 100) {
                throw new TypeConversionException("'" + number.text() + "' is ambiguous: a rate is above 0 and below"
                        + " 1, so for a percentage write " + number.text() + "% or "
                        + number.value().movePointLeft(2).toPlainString());
            }
            return switch (number.unit()) {
                case "" -> value;
                case "%" -> number.value().movePointLeft(2).doubleValue();
                case "ppm" -> number.value().movePointLeft(6).doubleValue();
                default -> throw number.invalid();
            };
        }
    }

    /** A share of any size, always with its sign, so that 2 is not left to mean 2% or 200%. */
    public static final class Percentage implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            Spelling number = Spelling.of(text, "a percentage such as 50% or 200%");
            if (!number.unit().equals("%")) {
                throw number.invalid();
            }
            return number.value().movePointLeft(2).doubleValue();
        }
    }

    /** A number of bytes: 64MiB (powers of 1024), 64MB (powers of 1000) or 4096. */
    public static final class Size implements ITypeConverter<Long> {
        private static final String PREFIXES = "kmgt";
        private static final Pattern UNIT = Pattern.compile("([" + PREFIXES + "])(i?)(b?)", Pattern.CASE_INSENSITIVE);

        @Override
        public Long convert(String text) {
            Spelling number = Spelling.of(text, "a size such as 64MiB, 500MB or 4096 (bytes)");
            if (number.unit().matches("(?i)(b|bytes?)?")) {
                return number.whole(1, "bytes");
            }
            Matcher unit = UNIT.matcher(number.unit());
            if (!unit.matches()) {
                throw number.invalid();
            }
            boolean binary = !unit.group(2).isEmpty();
            String prefix = unit.group(1).toUpperCase(Locale.ROOT);
            boolean mayBeBits = number.unit().equals(prefix + "b");
            if (mayBeBits || (!binary && unit.group(3).isEmpty())) {
                throw Spelling.ambiguous(text, number.digits() + prefix + "iB", number.digits() + prefix + "B");
            }
            int power = PREFIXES.indexOf(prefix.toLowerCase(Locale.ROOT)) + 1;
            return number.whole((long) Math.pow(binary ? 1024 : 1000, power), "bytes");
        }
    }

    /** A length of time, always with its unit: 50us, 2ms, 1.5s, 10min, 1h or 7d. */
    public static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Spelling number = Spelling.of(text, "a time such as 50us, 2ms, 1.5s, 10min, 1h or 7d");
            if (number.unit().isEmpty()) {
                throw Spelling.ambiguous(text, number.digits() + "ms", number.digits() + "s");
            }
            try {
                return Settings.duration(number.value().toPlainString() + number.unit());
            } catch (IllegalArgumentException e) {
                throw number.invalid();
            }
        }
    }

    private static long magnitude(Spelling number) {
        return switch (number.unit().toLowerCase(Locale.ROOT)) {
            case "" -> 1;
            case "k", "thousand" -> 1_000;
            case "m", "million" -> 1_000_000;
            case "g", "b", "bn", "billion" -> 1_000_000_000;
            case "t", "trillion" -> 1_000_000_000_000L;
            default -> throw number.invalid();
        };
    }
}
