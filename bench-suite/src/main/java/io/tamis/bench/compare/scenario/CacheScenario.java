package io.tamis.bench.compare.scenario;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.compare.run.Trace;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** An LRU cache that stores a page only on its second request, with a filter to remember the first. */
public final class CacheScenario extends SimpleStudy {
    /** The filter remembers this many times as many keys as the cache holds pages. */
    private static final int MEMORY_FACTOR = 4;

    private static final int LEAST_REMEMBERED = 1_000;

    /** What replaying a trace counted. Every miss went to the origin. */
    record Outcome(long hits, long writes) {}

    public CacheScenario() {
        super(StudyName.CACHE, settings -> settings.full() ? 15 : 3);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Trace trace = trace(context);
        int[] sizes = DoubleStream.of(0.01, 0.03, 0.1, 0.3)
                .mapToInt(share -> (int) Math.max(1, share * trace.distinct()))
                .distinct()
                .toArray();
        Map<Integer, Outcome> plain = new LinkedHashMap<>();
        for (int pages : sizes) {
            Outcome outcome = replay(trace.requests(), pages, key -> true);
            plain.put(pages, outcome);
            record(context, Scenarios.NO_FILTER, trace, pages, outcome, outcome, 0);
        }
        context.forEach(
                context.contendersThatCan(Capability.ADD, "it is built once, and requests keep coming"),
                contender -> plain.forEach((pages, without) -> {
                    long remembered = Math.max(LEAST_REMEMBERED, (long) MEMORY_FACTOR * pages);
                    FilterSpec spec = context.spec(
                                    remembered, context.settings().targetFpr(), 0)
                            .singleThreaded();
                    if (context.accepts(contender, spec)) {
                        Doorkeeper door = new Doorkeeper(contender, spec);
                        Outcome outcome = replay(trace.requests(), pages, door);
                        record(context, contender.name(), trace, pages, outcome, without, door.mostBits());
                    }
                }));
        int shown = sizes[sizes.length / 2];
        return StudyInfo.of(
                        name(),
                        "Scenario: cache admission",
                        "What does a cache gain by storing a page only on its second request?",
                        "Pages that are asked for once no longer push others out or cost a write, but every page's"
                                + " second request is a miss. A false positive merely admits a page early, so the"
                                + " filters' lines nearly coincide: choose by memory.")
                .note("A filter is planned for " + MEMORY_FACTOR + " times the cache's pages, and at least "
                        + LEAST_REMEMBERED + ". It is emptied when it has that many, unless it forgets by itself.")
                .chart(ChartSpec.lines("Hit rate", Metric.HIT_RATE, Parameter.CACHE_PAGES)
                        .logX())
                .chart(ChartSpec.bars(
                                String.format(Locale.ROOT, "Writes to a cache of %,d pages", shown), Metric.WRITES)
                        .where(Parameter.CACHE_PAGES, shown))
                .table(TableSpec.of("Admission on the second request")
                        .alsoBy(Parameter.CACHE_PAGES)
                        .column("Hit rate", Metric.HIT_RATE)
                        .column("Writes", Metric.WRITES)
                        .column("Writes saved", Metric.WRITES_SAVED)
                        .column("Memory of the filter", Metric.MEMORY));
    }

    /** Serves the requests from an LRU cache, or on a miss from the origin, storing the page if it is admitted. */
    static Outcome replay(List<String> requests, int pages, Predicate<String> admits) {
        Map<String, String> cache = new LinkedHashMap<>(16, 0.75f, true);
        long hits = 0;
        long writes = 0;
        for (String key : requests) {
            if (cache.get(key) != null) {
                hits++;
            } else if (admits.test(key)) {
                cache.put(key, "the page at " + key);
                writes++;
                if (cache.size() > pages) {
                    cache.remove(cache.keySet().iterator().next());
                }
            }
        }
        return new Outcome(hits, writes);
    }

    private static Trace trace(StudyContext context) {
        Settings settings = context.settings();
        Trace own = settings.trace();
        Trace trace = own != null ? own : Trace.generated(settings.full() ? 250_000 : 150_000, context.seed("trace"));
        context.note(
                "%s%,d requests for %,d pages, %s.",
                trace.cut() ? "The first " : "",
                trace.requests().size(),
                trace.distinct(),
                own == null ? "generated by Zipf's law; --trace FILE replays your own" : "from " + own.source());
        return trace;
    }

    private static void record(
            StudyContext context, String variant, Trace trace, int pages, Outcome outcome, Outcome plain, long bits) {
        int requests = trace.requests().size();
        List<Measurement> rows = List.of(
                context.row(variant, Metric.HIT_RATE).measured((double) outcome.hits() / requests),
                context.row(variant, Metric.WRITES).measured((double) outcome.writes()),
                context.row(variant, Metric.WRITES_SAVED).measured(1 - (double) outcome.writes() / plain.writes()),
                context.row(variant, Metric.MEMORY).measured(bits / 8.0));
        rows.forEach(row -> context.add(row.with(Parameter.REQUESTS, requests).with(Parameter.CACHE_PAGES, pages)));
    }

    /** Admits a key that it has seen lately, and notes one that it has not. */
    static final class Doorkeeper implements Predicate<String> {
        private final Contender contender;
        private final FilterSpec spec;
        private Subject seen;
        private long noted;
        private long mostBits;

        Doorkeeper(Contender contender, FilterSpec spec) {
            this.contender = contender;
            this.spec = spec;
            this.seen = contender.create(spec);
        }

        @Override
        public boolean test(String key) {
            if (seen.mightContain(key)) {
                return true;
            }
            boolean accepted = seen.add(key);
            if (!accepted || (++noted == spec.keys() && !contender.can(Capability.EXPIRE))) {
                mostBits = mostBits();
                seen = contender.create(spec);
                noted = 0;
            }
            return false;
        }

        long mostBits() {
            return Math.max(mostBits, seen.bits());
        }
    }
}
