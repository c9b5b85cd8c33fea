package io.tamis.micrometer;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.tamis.spi.FilterStats;
import io.tamis.spi.GateStats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The meters of one filter or gate in one registry. Their names are API. */
final class Meters {
    private final MeterRegistry registry;
    private final Tags tags;
    private final List<Meter> registered = new ArrayList<>();

    Meters(MeterRegistry registry, Tags tags) {
        this.registry = registry;
        this.tags = tags;
    }

    void addFilter(Reading<FilterStats> reading) {
        addCommon(reading, stats -> stats, FilterStats::expectedFpr, stats -> stats.overfilled() ? 1 : 0);
    }

    void addGate(Reading<GateStats> reading) {
        addCommon(reading, GateStats::filterStats, GateStats::expectedFpr, stats -> stats.rebuildDue() ? 1 : 0);
        gauge(
                "tamis.filter.fpr.observed",
                null,
                "The share of absent keys that the filter failed to rule out since the last rebuild",
                reading,
                GateStats::observedFpr);
        gauge(
                "tamis.gate.ready",
                null,
                "1 if the filter is known to have every key of the store, and otherwise 0",
                reading,
                stats -> stats.ready() ? 1 : 0);
        addJournal(reading, GateStats::journalFailing);
        counter(
                "tamis.gate.audits.failed",
                tags,
                "The keys that the filter had wrongly ruled out",
                reading,
                GateStats::failedAudits);
        lookups("saved", reading, GateStats::lookupsSaved);
        lookups("hit", reading, GateStats::hits);
        lookups("false_positive", reading, GateStats::falsePositives);
    }

    <S> void addJournal(Reading<S> reading, Predicate<S> failing) {
        gauge(
                "tamis.journal.failing",
                null,
                "1 if the journal can't be read or written, or may have lost writes, and otherwise 0",
                reading,
                state -> failing.test(state) ? 1 : 0);
    }

    void remove() {
        registered.forEach(registry::remove);
    }

    private <S> void addCommon(
            Reading<S> reading, Function<S, FilterStats> filter, ToDoubleFunction<S> fpr, ToDoubleFunction<S> due) {
        gauge("tamis.filter.keys", null, "The keys in the filter", reading, stats ->
                (double) filter.apply(stats).keys());
        gauge("tamis.filter.capacity", null, "The keys that the filter is planned for", reading, stats ->
                (double) filter.apply(stats).capacity());
        gauge(
                "tamis.filter.size",
                BaseUnits.BYTES,
                "The size of the filter's table",
                reading,
                stats -> filter.apply(stats).bits() / 8.0);
        gauge(
                "tamis.filter.fpr.expected",
                null,
                "The false-positive rate that follows from the filter's contents",
                reading,
                fpr);
        gauge("tamis.filter.rebuild.due", null, "1 if the filter should be rebuilt, and otherwise 0", reading, due);
    }

    /** Micrometer holds a meter's source weakly unless told otherwise, and nothing else holds the reading. */
    private <S> void gauge(
            String name, @Nullable String unit, String description, Reading<S> reading, ToDoubleFunction<S> figure) {
        registered.add(Gauge.builder(name, reading, source -> figure.applyAsDouble(source.get()))
                .strongReference(true)
                .baseUnit(unit)
                .description(description)
                .tags(tags)
                .register(registry));
    }

    private void lookups(String result, Reading<GateStats> reading, ToDoubleFunction<GateStats> count) {
        counter(
                "tamis.gate.lookups",
                tags.and("result", result),
                "The lookups through the gate, by their result",
                reading,
                count);
    }

    /** A counter can't be told to hold its source, so its function does. */
    private void counter(
            String name, Tags all, String description, Reading<GateStats> reading, ToDoubleFunction<GateStats> count) {
        registered.add(FunctionCounter.builder(name, reading, unused -> count.applyAsDouble(reading.get()))
                .description(description)
                .tags(all)
                .register(registry));
    }
}
