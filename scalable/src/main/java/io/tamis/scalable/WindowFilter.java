package io.tamis.scalable;

import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterSpec;
import java.time.Duration;
import java.util.Optional;

/**
 * A sliding window over an endless stream, made of three generations of Bloom filters. It finds every key among the
 * last N adds, N being the spec's keys; or, with the option {@code span}, every key added less than that long ago. It
 * forgets a key at the latest two windows after its last add, and keeps its target false-positive rate indefinitely in
 * 1.9 times a Bloom filter's memory.
 *
 * <pre>{@code
 * WindowFilter recent = WindowFilter.create(FilterSpec.of(1_000_000, 0.01).withOption("span", "10min"));
 * if (recent.addIfAbsent(eventId)) {
 *     process(eventId);
 * }
 * }</pre>
 *
 * <p>Every add counts, repeats and {@code addIfAbsent} too, and renews its key. With a span, N is the adds planned for
 * one span: a burst beyond it raises the rate and shows in {@link #stats()}, but never shortens the span. Frozen, saved
 * and mapped windows go on expiring. The default clock measures the time that passes, so a step of the system clock
 * changes nothing. A clock of your own, such as event time, may go back for late events. After a step in either direction, the
 * false-positive rate is back at the target within three spans.
 *
 * <p>Safe for any number of threads unless single-threaded: writers take turns, and readers take no lock.
 */
public final class WindowFilter extends LayeredFilter<WindowTable> implements ExpiringFilter {
    WindowFilter(WindowTable table) {
        super(table);
    }

    /** Creates an empty window. The option {@code span}, such as {@code 10min}, measures it in time instead of adds. */
    public static WindowFilter create(FilterSpec spec) {
        return new WindowProvider().create(spec);
    }

    @Override
    public long windowAdds() {
        return table().shape().windowAdds();
    }

    @Override
    public Optional<Duration> span() {
        return Optional.of(Duration.ofMillis(table().shape().spanMillis())).filter(span -> !span.isZero());
    }
}
