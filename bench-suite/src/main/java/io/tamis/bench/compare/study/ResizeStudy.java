package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.ArrayList;
import java.util.List;

/** Growth from a 64th of the keys to all of them, in every way that a contender offers, beside a rebuild. */
public final class ResizeStudy extends SimpleStudy {
    private static final int GROWTH = 64;

    /** The long run also doubles a filter of this many times the keys, up to 50M. */
    private static final int LARGE_FACTOR = 50;

    /** A pause is the time of one batch of this many adds: few enough to hide no doubling, and to need few clocks. */
    private static final int ADDS_A_TICK = 256;

    public ResizeStudy() {
        super(StudyName.RESIZE, settings -> (settings.full() ? 30 : 2) + 7 * Budget.millions(settings));
    }

    @Override
    public long heapBytes(Settings settings) {
        return Budget.heapForAllKeys(settings);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        long all = Math.max(GROWTH, context.settings().keys().count());
        context.needsKeys(all);
        List<Contender> entrants = context.admit(
                context.contenders(),
                contender -> !contender.can(Capability.EXPIRE),
                "it forgets old keys, and so never has to grow");
        entrants = context.admit(
                entrants,
                contender -> contender.kind() != Kind.EXACT || all <= Budget.MOST_EXACT_KEYS,
                "an exact set is measured with up to a million keys");
        context.forEach(entrants, 0, context.settings().full() ? 0.5 : 1, contender -> {
            for (Setting way : waysToGrow(contender)) {
                context.attempt(contender.name(), () -> grow(context, contender, way, all));
            }
        });
        if (context.settings().full()) {
            List<Contender> doubling =
                    entrants.stream().filter(Contender::needsMaxKeys).toList();
            context.forEach(doubling, 0.5, 1, each -> largeDoubling(context, each, largeKeys(context.settings())));
        }
        context.note(
                "One filter grows from %,d keys to %,d. A rebuild needs the original keys, and is made at each"
                        + " doubling. While a thread-safe filter grows, a second thread keeps looking up keys. A wait may"
                        + " include a pause of the collector or of the machine.",
                sizeAt(all, GROWTH), all);
        context.note(Rows.CLOCK_NOTE);
        return describe(all);
    }

    /** Every way that is open to a contender; a rebuild only if there is no other. */
    private static List<Setting> waysToGrow(Contender contender) {
        List<Setting> ways = new ArrayList<>();
        if (contender.can(Capability.GROW)) {
            ways.add(contender.needsMaxKeys() ? Setting.GROWS_TO_MAX_KEYS : Setting.GROWS_BY_ITSELF);
        }
        if (contender.can(Capability.RESIZE)) {
            ways.add(Setting.RESIZED);
        }
        return ways.isEmpty() ? List.of(Setting.REBUILT) : ways;
    }

    private static long sizeAt(long all, int divisor) {
        return (all + divisor - 1) / divisor;
    }

    private static void grow(StudyContext context, Contender contender, Setting way, long all) {
        Settings settings = context.settings();
        long first = sizeAt(all, GROWTH);
        FilterSpec small = context.spec(first, settings.targetFpr(), 0);
        FilterSpec spec = way == Setting.GROWS_TO_MAX_KEYS ? small.withMaxKeys(all) : small;
        if (!context.accepts(contender, spec)
                || (way == Setting.REBUILT && !context.accepts(contender, spec.withKeys(all)))) {
            return;
        }
        long probes = Budget.probesEach(
                spec.targetFpr(), settings.full() ? 20_000 : 2_000, settings.full() ? 2_000_000 : 500_000, 1);
        Keys keys = context.keys(contender, 0);
        Stopwatch watch = new Stopwatch();
        Trial trial = Trial.filled(contender, spec, keys, first);
        long held = first;
        for (int divisor = GROWTH; divisor >= 1; divisor /= 2) {
            long size = sizeAt(all, divisor);
            FilterSpec current = way == Setting.REBUILT ? spec.withKeys(size) : spec;
            if (size > held) {
                if (way == Setting.REBUILT) {
                    watch.start();
                    trial = Trial.filled(contender, current, keys, size);
                    watch.lap();
                } else if (!extend(context, contender, way, trial, held, size, watch)) {
                    return;
                }
                held = size;
            }
            Rows rows = Rows.of(context, contender, current)
                    .with(Parameter.KEYS, size)
                    .with(Parameter.STRATEGY, way);
            // Layers that grow keep the spread of the first, smallest one.
            Rate rate = Rate.of(trial.falsePositives(probes), probes, way == Setting.GROWS_BY_ITSELF ? first : size);
            record(rows, way, trial, size, rate, watch);
        }
    }

    /** Takes a filter from one number of keys to another, beside a reader if it is safe for one. */
    private static boolean extend(
            StudyContext context, Contender contender, Setting way, Trial trial, long from, long to, Stopwatch watch) {
        try (BusyReader reader = contender.can(Capability.THREAD_SAFE) ? new BusyReader(trial, from) : null) {
            watch.start();
            if (way == Setting.RESIZED && !resized(context, contender, trial, to)) {
                return false;
            }
            watch.lap();
            addInTicks(trial, from, to, watch);
            if (reader != null) {
                watch.longestLookup = Math.max(watch.longestLookup, reader.stop());
            }
            return true;
        }
    }

    /** One doubling of a filter that is far larger than any cache. */
    private static void largeDoubling(StudyContext context, Contender contender, long keys) {
        FilterSpec spec = context.spec(keys, context.settings().targetFpr(), 0).withMaxKeys(2 * keys);
        if (!context.accepts(contender, spec)) {
            return;
        }
        long step = Math.max(1, keys / 20);
        Trial trial = Trial.filled(contender, spec, Keys.generated(keys, context.seed("large")), keys - step);
        long bits = trial.subject().bits();
        Stopwatch watch = new Stopwatch();
        for (long held = keys - step; trial.subject().bits() == bits && held + step <= 2 * keys; held += step) {
            extend(context, contender, Setting.GROWS_TO_MAX_KEYS, trial, held, held + step, watch);
        }
        Rows rows = Rows.of(context, contender, spec).with(Parameter.STRATEGY, Setting.ONE_DOUBLING);
        rows.add(Metric.LONGEST_PAUSE_NANOS, (double) watch.longest);
        rows.add(Metric.LONGEST_LOOKUP_NANOS, (double) watch.longestLookup);
    }

    private static long largeKeys(Settings settings) {
        return LARGE_FACTOR * Math.min(settings.keys().count(), 1_000_000);
    }

    private static boolean resized(StudyContext context, Contender contender, Trial trial, long size) {
        try {
            trial.subject().resize(size);
            return true;
        } catch (IllegalArgumentException refused) {
            context.skip(contender.name(), "resize alone does not reach the last size: " + refused.getMessage());
            return false;
        }
    }

    private static void addInTicks(Trial trial, long from, long to, Stopwatch watch) {
        for (long at = from; at < to; at += ADDS_A_TICK) {
            trial.add(at, Math.min(to, at + ADDS_A_TICK));
            watch.lap();
        }
    }

    private static void record(Rows rows, Setting way, Trial trial, long size, Rate rate, Stopwatch watch) {
        if (way == Setting.RESIZED) {
            // The first plan says nothing of a resized filter, and the target was not promised.
            rows.add(Metric.FPR, rate);
            rows.add(Metric.BITS_PER_KEY, trial.bitsPerKey(size));
        } else {
            rows.addPromised(Metric.FPR, size, rate);
            rows.context().add(rows.modelledBits(size).measured(trial.bitsPerKey(size)));
        }
        rows.addLost(trial.missing(0, size));
        if (watch.total > 0) {
            rows.add(Metric.LONGEST_PAUSE_NANOS, (double) watch.longest);
            rows.add(Metric.TOTAL_NANOS, (double) watch.total);
        }
        if (watch.longestLookup > 0) {
            rows.add(Metric.LONGEST_LOOKUP_NANOS, (double) watch.longestLookup);
        }
    }

    private static final class Stopwatch {
        private long last;
        long longest;
        long longestLookup;
        long total;

        void start() {
            last = System.nanoTime();
        }

        void lap() {
            long now = System.nanoTime();
            longest = Math.max(longest, now - last);
            total += now - last;
            last = now;
        }
    }

    private StudyInfo describe(long all) {
        return StudyInfo.of(
                        name(),
                        "Resize",
                        "What does it cost to start small and grow 64 times?",
                        "Growth is paid for in one of three ways: spare bits per key (withMaxKeys, or layers that grow by"
                                + " themselves), a false-positive rate that doubles with the size (resize alone), or keeping every"
                                + " key to hand for a rebuild.")
                .chart(ChartSpec.lines("FPR while growing with withMaxKeys", Metric.FPR, Parameter.KEYS)
                        .where(Parameter.STRATEGY, Setting.GROWS_TO_MAX_KEYS)
                        .logX()
                        .logY()
                        .withModel())
                .chart(bars("FPR at the last size", Metric.FPR, all))
                .chart(bars("Bits per key at the last size", Metric.BITS_PER_KEY, all))
                .chart(bars("Longest wait of a writer", Metric.LONGEST_PAUSE_NANOS, all))
                .chart(bars("Longest wait of a reader", Metric.LONGEST_LOOKUP_NANOS, all))
                .table(TableSpec.of("At the last size")
                        .where(Parameter.KEYS, all)
                        .alsoBy(Parameter.STRATEGY)
                        .column("Bits per key", Metric.BITS_PER_KEY)
                        .column("FPR", Metric.FPR)
                        .column("Longest wait of a writer", Metric.LONGEST_PAUSE_NANOS)
                        .column("Longest wait of a reader", Metric.LONGEST_LOOKUP_NANOS)
                        .column("Time in all", Metric.TOTAL_NANOS)
                        .column("Keys lost", Metric.KEYS_LOST))
                .table(TableSpec.of("One doubling of a large filter")
                        .where(Parameter.STRATEGY, Setting.ONE_DOUBLING)
                        .alsoBy(Parameter.KEYS)
                        .column("Longest wait of a writer", Metric.LONGEST_PAUSE_NANOS)
                        .column("Longest wait of a reader", Metric.LONGEST_LOOKUP_NANOS));
    }

    private static ChartSpec bars(String title, Metric metric, long all) {
        return ChartSpec.bars(title, metric)
                .where(Parameter.KEYS, all)
                .seriesBy(Parameter.STRATEGY)
                .logY();
    }
}
