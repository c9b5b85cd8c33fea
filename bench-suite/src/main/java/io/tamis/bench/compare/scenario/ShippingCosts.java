package io.tamis.bench.compare.scenario;

import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** What exceptions and updates cost a variant in size and in the time of a lookup, against its plain filter. */
final class ShippingCosts {
    private static final int EXCEPTIONS_PER_KEY = 10;
    private static final int OTHERS_PER_KEY = 100;

    private record Case(String name, FilterView filter) {}

    private final StudyContext context;
    private final int count;
    private final Keys keys;
    private final int rounds;
    private final int lookupsPerTurn;

    /** Keeps the compiler from dropping the lookups. */
    @SuppressWarnings("UnusedVariable")
    private volatile int reported;

    ShippingCosts(StudyContext context) {
        boolean full = context.settings().full();
        this.context = context;
        this.count = (int) Math.min(context.settings().keys().count(), full ? 1_000_000 : 50_000);
        this.keys = Keys.generated(count, context.seed("costs"));
        this.rounds = full ? 101 : 15;
        this.lookupsPerTurn = full ? 20_000 : 4_000;
    }

    static TableSpec table() {
        return TableSpec.of("What exceptions and updates cost")
                .alsoBy(Parameter.CASE)
                .column("Bits per key", Metric.BITS_PER_KEY)
                .column("Lookup of an absent key", Metric.NANOS_PER_KEY)
                .column("Against plain", Metric.TIME_RATIO);
    }

    void measure(ShippedVariant variant) {
        FilterSpec spec = FilterSpec.of(count, context.settings().targetFpr())
                .withHasher(KeyHasher.fast())
                .singleThreaded();
        Consumer<KeySink> list = range(0, count);
        FilterView plain = variant.build(spec, list, range(0, 0));
        List<Case> cases = List.of(
                new Case("plain", plain),
                new Case(
                        EXCEPTIONS_PER_KEY + " exceptions per key",
                        variant.build(spec, list, range(count, (long) EXCEPTIONS_PER_KEY * count))),
                new Case(
                        "any FPR, exact among " + OTHERS_PER_KEY + " others per key",
                        variant.build(
                                spec.withFpr(ExceptingBuilder.ANY_FPR),
                                list,
                                range(count, (long) OTHERS_PER_KEY * count))),
                new Case("after " + BlocklistScenario.UPDATES + " updates", updated(plain)));
        double[][] nanos = time(cases);
        for (int i = 0; i < cases.size(); i++) {
            Case each = cases.get(i);
            double[] ratios = new double[rounds];
            for (int round = 0; round < rounds; round++) {
                ratios[round] = nanos[i][round] / nanos[0][round];
            }
            context.add(row(variant, each, Metric.BITS_PER_KEY)
                    .measured((double) each.filter.stats().bits() / count));
            context.add(Interval.ofTimings(nanos[i]).into(row(variant, each, Metric.NANOS_PER_KEY)));
            if (i > 0) {
                context.add(Interval.ofTimings(ratios).into(row(variant, each, Metric.TIME_RATIO)));
            }
        }
        context.note(
                "The costs of exceptions and updates are for %,d generated numbers and the fast hash. A time is the"
                        + " median of %d rounds of single lookups, in which the filters take turns in one JVM.",
                count, rounds);
    }

    private Consumer<KeySink> range(long from, long length) {
        return sink -> LongStream.range(from, from + length).forEach(i -> sink.add(keys.longAt(i)));
    }

    private FilterView updated(FilterView first) {
        long step = Math.max(1, Math.round(BlocklistScenario.CHURN * count));
        FilterView filter = first;
        for (long from = 0; from < BlocklistScenario.UPDATES * step; from += step) {
            byte[] update = ShippedVariant.diff(filter, range(from, count), range(from + step, count), range(0, 0));
            filter = ShippedVariant.patch(filter, update);
        }
        return filter;
    }

    /** Returns the ns per lookup of each case in each round. As many rounds before them warm up. */
    private double[][] time(List<Case> cases) {
        double[][] nanos = new double[cases.size()][rounds];
        long next = 0;
        for (int round = 0; round < 2 * rounds; round++) {
            for (int i = 0; i < cases.size(); i++) {
                // The first turn brings this filter back into the cache.
                for (int turn = 0; turn < 2; turn++, next += lookupsPerTurn) {
                    nanos[i][round % rounds] =
                            time(cases.get(i).filter, keys.absent().longs(next, lookupsPerTurn));
                }
            }
        }
        return nanos;
    }

    private double time(FilterView filter, long[] absent) {
        int found = 0;
        long start = System.nanoTime();
        for (long key : absent) {
            found += filter.mightContain(key) ? 1 : 0;
        }
        long elapsed = System.nanoTime() - start;
        reported = found;
        return (double) elapsed / absent.length;
    }

    private Measurement row(ShippedVariant variant, Case each, Metric metric) {
        return context.row(variant.contender().name(), metric)
                .with(Parameter.KEYS, count)
                .with(Parameter.CASE, each.name);
    }
}
