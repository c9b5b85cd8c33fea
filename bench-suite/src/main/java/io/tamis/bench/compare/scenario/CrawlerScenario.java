package io.tamis.bench.compare.scenario;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Seeds;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A breadth-first crawl that asks a filter whether it has seen a URL, without knowing how many there are. */
public final class CrawlerScenario extends SimpleStudy {
    /** How many times more pages there are than the crawler guessed. */
    private static final int[] SURPRISES = {1, 2, 4, 16};

    /** A filter that must be told how far to grow is told this many times the guess. */
    private static final int HEADROOM = 32;

    private static final int LINKS = 6;

    /**
     * What a crawl counted.
     *
     * @param falsePositives new pages that were taken for seen ones
     * @param stopped whether it ended because the filter was full
     */
    record Outcome(int neverFetched, int falsePositives, int refetched, boolean stopped) {}

    public CrawlerScenario() {
        super(StudyName.CRAWLER, settings -> settings.full() ? 20 : 4);
    }

    @Override
    public long heapBytes(Settings settings) {
        return 300L * pageCount(settings);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        String[] urls = context.settings().keys().strings(0, pageCount(context.settings()));
        long links = context.seed("links");
        Outcome blind = crawl(urls, links, null);
        for (int surprise : SURPRISES) {
            record(context, Scenarios.NO_FILTER, urls.length, surprise, blind, 0);
        }
        context.forEach(context.contendersThatCan(Capability.ADD, "it is built once, and URLs keep coming"), each -> {
            for (int surprise : SURPRISES) {
                FilterSpec spec = spec(context, each, Math.max(1, urls.length / surprise));
                if (context.accepts(each, spec)) {
                    Subject seen = each.create(spec);
                    record(context, each.name(), urls.length, surprise, crawl(urls, links, seen), seen.bits());
                }
            }
        });
        return StudyInfo.of(
                        name(),
                        "Scenario: a crawler",
                        "How many pages does a crawler never fetch, when it has guessed their number wrong?",
                        "A false positive is a page that is skipped for good, with any that only it leads to. Filters"
                                + " that grow stay near their target; the others fail as the guess gets worse.")
                .note(String.format(
                        Locale.ROOT,
                        "%,d pages with %d links each, and as many fetches as pages: a crawler that fetches a page"
                                + " again, with no filter or one that forgets, misses another. A filter that needs a"
                                + " limit to grow is given %d times the guess.",
                        urls.length,
                        LINKS,
                        HEADROOM))
                .chart(byGuess("Pages never fetched", Metric.NEVER_FETCHED_SHARE)
                        .logY())
                .chart(byGuess("Memory at the end", Metric.MEMORY).logY())
                .table(TableSpec.of("The crawl")
                        .alsoBy(Parameter.SURPRISE)
                        .column("Never fetched", Metric.NEVER_FETCHED)
                        .column("False positives", Metric.FALSE_POSITIVES)
                        .column("Fetched again", Metric.REFETCHED)
                        .column("Memory", Metric.MEMORY)
                        .verdict("Ending", Metric.NEVER_FETCHED));
    }

    /**
     * Crawls from page 0. Page i links to 2i + 1 and 2i + 2, so that every page can be reached, and to others at random.
     *
     * @param seen the filter, or null to follow every link
     */
    static Outcome crawl(String[] urls, long linkSeed, @Nullable Subject seen) {
        int pages = urls.length;
        int[] queue = new int[pages];
        int queued = 1;
        BitSet fetched = new BitSet();
        BitSet skipped = new BitSet();
        fetched.set(0);
        boolean stopped = seen != null && !seen.add(urls[0]);
        for (int next = 0; next < queued && !stopped; next++) {
            int page = queue[next];
            for (int link = 0; link < LINKS && queued < pages && !stopped; link++) {
                long child = 2L * page + 1 + link;
                int target = (link < 2 && child < pages)
                        ? (int) child
                        : Math.floorMod(Seeds.derive(linkSeed, (long) page * LINKS + link), pages);
                if (seen != null && seen.mightContain(urls[target])) {
                    skipped.set(target);
                } else if (seen == null || seen.add(urls[target])) {
                    queue[queued++] = target;
                    fetched.set(target);
                } else {
                    stopped = true;
                }
            }
        }
        skipped.andNot(fetched);
        int distinct = fetched.cardinality();
        return new Outcome(pages - distinct, skipped.cardinality(), queued - distinct, stopped);
    }

    private static FilterSpec spec(StudyContext context, Contender contender, long guess) {
        FilterSpec spec = context.spec(guess, context.settings().targetFpr(), 0).singleThreaded();
        return contender.needsMaxKeys() ? spec.withMaxKeys(HEADROOM * guess) : spec;
    }

    private static void record(
            StudyContext context, String variant, int pages, int surprise, Outcome outcome, long bits) {
        Measurement never = context.row(variant, Metric.NEVER_FETCHED).measured(outcome.neverFetched());
        List<Measurement> rows = List.of(
                outcome.stopped() ? never.judged("stopped: the filter was full") : never,
                context.row(variant, Metric.NEVER_FETCHED_SHARE).measured((double) outcome.neverFetched() / pages),
                context.row(variant, Metric.FALSE_POSITIVES).measured(outcome.falsePositives()),
                context.row(variant, Metric.REFETCHED).measured(outcome.refetched()),
                context.row(variant, Metric.MEMORY).measured(bits / 8.0));
        rows.forEach(row -> context.add(row.with(Parameter.PAGES, pages).with(Parameter.SURPRISE, surprise)));
    }

    private static ChartSpec byGuess(String title, Metric metric) {
        return ChartSpec.lines(title, metric, Parameter.SURPRISE).logX();
    }

    private static int pageCount(Settings settings) {
        return (int) Math.min(settings.keys().count(), settings.full() ? 100_000 : 80_000);
    }
}
