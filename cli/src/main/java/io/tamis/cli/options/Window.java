package io.tamis.cli.options;

import io.tamis.spi.ExpiringFilter;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How long {@code dedupe} remembers a key: for a span of time or, if there is none, for a number of keys. */
public record Window(@Nullable Duration span, long keys) {
    public static Window of(ExpiringFilter filter) {
        return filter.span().map(span -> new Window(span, 0)).orElse(new Window(null, filter.windowAdds()));
    }

    public static final class Converter implements ITypeConverter<Window> {
        @Override
        public Window convert(String text) {
            if (text.matches("[\\d.,]+ ?m")) {
                String number = text.replaceAll("[ m]", "");
                throw new TypeConversionException("'" + text + "' is ambiguous: write " + number + "min for a time or "
                        + number + "M for a number of keys");
            }
            Window window = text.matches("(?i).*[\\d ]([mn\u00b5u]?s|sec\\w*|min\\w*|h|hours?|d|days?)")
                    ? new Window(new Converters.Time().convert(text).truncatedTo(ChronoUnit.MILLIS), 0)
                    : new Window(null, new Converters.Count().convert(text));
            if (window.span == null ? window.keys == 0 : window.span.isZero()) {
                throw new TypeConversionException("a window is at least 1 key or 1ms long");
            }
            return window;
        }
    }
}
