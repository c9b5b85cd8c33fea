package io.tamis.micrometer;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.gate.SharedFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Reports the state of a filter or a gate to Micrometer, in meters that have the tag {@code filter=name}.
 *
 * <pre>{@code
 * FilterMetrics.of("seen", filter).bindTo(registry);
 * FilterMetrics.of("users", gate).bindTo(registry);
 * }</pre>
 *
 * <p>{@code stats()} may read the whole filter, so all meters share one call of it, whose result is reused for five
 * seconds, or for the time given to {@link #withMaxAge}. The call is made on the thread that reads the meters, so the
 * filter must be thread-safe or frozen. The registry keeps the filter alive until {@link #close()}. Safe for any number
 * of threads.
 */
public final class FilterMetrics implements MeterBinder, AutoCloseable {
    private static final Duration DEFAULT_MAX_AGE = Duration.ofSeconds(5);

    private interface Source {
        void addTo(Meters meters, Clock clock, Duration maxAge);
    }

    private final Source source;
    private final Tags tags;
    private final Duration maxAge;
    private final List<Meters> bound = new ArrayList<>();

    private FilterMetrics(Source source, Tags tags, Duration maxAge) {
        this.source = source;
        this.tags = tags;
        this.maxAge = maxAge;
    }

    /** Reports a live, frozen or mapped filter, and for a journaled one also whether its journal is failing. */
    public static FilterMetrics of(String name, FilterView filter) {
        Objects.requireNonNull(filter, "filter");
        return named(name, (meters, clock, maxAge) -> {
            meters.addFilter(new Reading<>(filter::stats, clock, maxAge));
            if (filter instanceof SharedFilter.Source source) {
                meters.addJournal(new Reading<>(source::shared, clock, maxAge), SharedFilter::isFailing);
            }
        });
    }

    /** Reports whichever filter the supplier returns, for a service that replaces its filter from time to time. */
    public static FilterMetrics of(String name, Supplier<? extends FilterView> current) {
        Objects.requireNonNull(current, "current");
        return named(
                name,
                (meters, clock, maxAge) ->
                        meters.addFilter(new Reading<>(() -> current.get().stats(), clock, maxAge)));
    }

    /** Reports a gate's lookups, and the filter that it is using, across rebuilds. */
    public static FilterMetrics of(String name, FilterGate<?, ?> gate) {
        Objects.requireNonNull(gate, "gate");
        return named(name, (meters, clock, maxAge) -> meters.addGate(new Reading<>(gate::stats, clock, maxAge)));
    }

    private static FilterMetrics named(String name, Source source) {
        return new FilterMetrics(source, Tags.of("filter", name), DEFAULT_MAX_AGE);
    }

    /**
     * Returns a new binder whose meters have these tags too. Give all filters of a registry the same tag names: before
     * Micrometer 1.17, its registry for Prometheus drops the meters that have others.
     */
    public FilterMetrics withTags(Iterable<Tag> more) {
        return new FilterMetrics(source, tags.and(more), maxAge);
    }

    /**
     * Returns a new binder that reuses one call of {@code stats()} for this long. Choose more than a scrape takes, and less
     * than the time between two scrapes. With zero, every meter makes a call of its own.
     */
    public FilterMetrics withMaxAge(Duration maxAge) {
        if (maxAge.isNegative()) {
            throw new IllegalArgumentException("the maximum age must be zero or more, but was " + maxAge);
        }
        return new FilterMetrics(source, tags, maxAge);
    }

    /** Registers the meters. Micrometer ignores a second filter with the same name and tags, so close the first before. */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        Meters meters = new Meters(registry, tags);
        bound.add(meters);
        source.addTo(meters, registry.config().clock(), maxAge);
    }

    /** Removes this binder's meters from every registry that it was bound to. */
    @Override
    public synchronized void close() {
        bound.forEach(Meters::remove);
        bound.clear();
    }
}
