package io.tamis.bench.compare.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.ProviderSubject;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.BrokenPromise;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * A blocklist that is shipped as a file and then updated. A client asks the server, which has the exact list, only about
 * the names that its filter reports.
 */
public final class BlocklistScenario extends SimpleStudy {
    static final int UPDATES = 5;

    /** Each update removes this share of the names and adds as many. */
    static final double CHURN = 0.02;

    /** This share of the lookups is for names that are listed at some time. */
    private static final double LISTED_LOOKUPS = 0.01;

    /** The names that are not listed, and that users would miss at once. */
    private static final int POPULAR = 20_000;

    public BlocklistScenario() {
        super(StudyName.BLOCKLIST, settings -> settings.full() ? 30 : 6);
    }

    @Override
    public long heapBytes(Settings settings) {
        return Math.max(400L * nameCount(settings), settings.full() ? 200L << 20 : 0);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Scenarios.inFolder(folder -> {
            Publisher publisher = new Publisher(context, folder.resolve("blocklist.tamis"));
            publisher.measureWithoutFilter();
            context.forEach(Scenarios.thatNeverForget(context), 0.1, 1, publisher::measure);
        });
        return StudyInfo.of(
                        name(),
                        "Scenario: a shipped blocklist",
                        "How large is the download, and how many lookups still go to the server?",
                        "A filter that deletes takes each update as a list of changes. One that only adds keeps the"
                                + " delisted names and fills up, so more lookups of unlisted names reach the server. One that is built"
                                + " once is shipped again whole, unless it takes updates of its own. Only a filter that takes exceptions"
                                + " can keep the popular names out.")
                .note("A change takes 8 bytes, the name's hash; for an exact set it takes the name. Tamis filters are"
                        + " saved and loaded again. Other libraries are counted at the size they state.")
                .chart(ChartSpec.bars("The shipped file", Metric.FILE_BYTES).logY())
                .chart(ChartSpec.lines("Lookups that escalate needlessly", Metric.NEEDLESS, Parameter.UPDATE)
                        .logY())
                .table(TableSpec.of("After " + UPDATES + " updates")
                        .column("File", Metric.FILE_BYTES)
                        .column("All updates", Metric.UPDATE_BYTES)
                        .column("Popular names reported", Metric.POPULAR_BLOCKED)
                        .column("Lookups that escalate", Metric.ESCALATED, Map.of(Parameter.UPDATE, UPDATES))
                        .column("Needlessly", Metric.NEEDLESS, Map.of(Parameter.UPDATE, UPDATES))
                        .column("Needlessly at first", Metric.NEEDLESS, Map.of(Parameter.UPDATE, 0)))
                .table(ShippingCosts.table());
    }

    private static int nameCount(Settings settings) {
        return (int) Math.min(settings.keys().count(), settings.full() ? 200_000 : 150_000);
    }

    /** The list is a window that slides over the names: update u lists those from u * step on. */
    private static final class Publisher {
        private final StudyContext context;
        private final Path file;
        private final String[] names;
        private final int step;
        private final int listed;
        private final Map<String, Integer> server = new HashMap<>();
        private final String[] lookups;
        private final String[] popular;
        private long shippedBytes;

        Publisher(StudyContext context, Path file) {
            this.context = context;
            this.file = file;
            Keys keys = context.settings().keys();
            int count = nameCount(context.settings());
            step = Math.max(1, (int) (CHURN * count / (1 + CHURN * UPDATES)));
            listed = Math.max(step, count - UPDATES * step);
            names = keys.strings(0, listed + UPDATES * step);
            context.needsKeys(names.length);
            Collections.shuffle(Arrays.asList(names), new Random(context.seed("order")));
            for (int i = 0; i < names.length; i++) {
                server.put(names[i], i);
            }
            lookups = keys.absent().strings(0, context.settings().full() ? 300_000 : 100_000);
            popular = keys.absent().strings(lookups.length, POPULAR);
            SplittableRandom random = new SplittableRandom(context.seed("lookups"));
            for (int i = 0; i < LISTED_LOOKUPS * lookups.length; i++) {
                lookups[i] = names[random.nextInt(names.length)];
            }
            context.note(
                    "%,d listed names. Each of %d updates removes %,d and adds as many. Of %,d lookups, %.0f%% are for"
                            + " names that are listed at some time. Another %,d names are popular, and never listed.",
                    listed, UPDATES, step, lookups.length, 100 * LISTED_LOOKUPS, POPULAR);
        }

        void measureWithoutFilter() {
            boolean[] everything = new boolean[lookups.length];
            Arrays.fill(everything, true);
            for (int update = 0; update <= UPDATES; update++) {
                escalate(Scenarios.NO_FILTER, everything, update);
            }
            recordSizes(Scenarios.NO_FILTER, 0, 0);
        }

        /** Whoever has the file can compute its hash, so a hash secret would protect nothing. */
        void measure(Contender contender) {
            FilterSpec spec =
                    FilterSpec.of(listed, context.settings().targetFpr()).withHasher(KeyHasher.fast());
            if (!context.accepts(contender, spec)) {
                return;
            }
            shippedBytes = 0;
            Optional<ShippedVariant> shipped = ShippedVariant.of(contender, spec);
            Subject first = shipped.<Subject>map(
                            variant -> new ProviderSubject(variant.build(spec, adding(list(0)), adding(popular))))
                    .orElseGet(() -> contender.build(spec, list(0)));
            Subject client = ship(contender, first, 0);
            long fileBytes = shippedBytes;
            boolean[] reported = new boolean[lookups.length];
            for (int update = 0; update <= UPDATES; update++) {
                if (update > 0 && shipped.isPresent()) {
                    client = patch(client, update);
                } else if (update > 0 && !apply(contender, client, update)) {
                    client = ship(contender, contender.build(spec, list(update)), update);
                }
                client.mightContainEach(lookups, reported);
                escalate(contender.name(), reported, update);
            }
            if (client.count(list(UPDATES)) != listed) {
                throw new BrokenPromise("lost a key: a listed name would not be blocked");
            }
            recordSizes(contender.name(), fileBytes, shippedBytes - fileBytes);
            context.add(row(contender.name(), Metric.POPULAR_BLOCKED).measured(client.count(popular)));
            shipped.ifPresent(new ShippingCosts(context)::measure);
        }

        private static Consumer<KeySink> adding(String[] keys) {
            return sink -> sink.addAll(keys);
        }

        /** Ships an update of the filter's own, and returns what the client makes of it. */
        private Subject patch(Subject client, int update) {
            FilterView filter = client.view().orElseThrow();
            byte[] bytes = ShippedVariant.diff(filter, adding(list(update - 1)), adding(list(update)), adding(popular));
            shippedBytes += bytes.length;
            return new ProviderSubject(ShippedVariant.patch(filter, bytes));
        }

        /** Ships the filter of a release, and returns the client's copy of it. */
        private Subject ship(Contender contender, Subject built, int update) {
            if (built.view().isEmpty()) {
                shippedBytes += contender.kind() == Kind.EXACT ? textBytes(list(update)) : built.bits() / 8;
                return built;
            }
            try {
                FilterRegistry registry = context.installed().registry();
                FilterFiles.writer().registry(registry).save(built.view().orElseThrow(), file);
                shippedBytes += Files.size(file);
                return new ProviderSubject(
                        FilterFiles.reader().registry(registry).load(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Applies an update as a list of changes, or returns false if the filter must be shipped again. */
        private boolean apply(Contender contender, Subject client, int update) {
            if (!contender.can(Capability.ADD)) {
                return false;
            }
            int from = (update - 1) * step;
            String[] removed = Arrays.copyOfRange(names, from, contender.can(Capability.DELETE) ? from + step : from);
            String[] added = Arrays.copyOfRange(names, from + listed, from + listed + step);
            for (String name : removed) {
                if (!client.remove(name)) {
                    throw new BrokenPromise("lost a key: it could not remove a listed name");
                }
            }
            if (client.addAll(added) < added.length) {
                return false;
            }
            shippedBytes += contender.kind() == Kind.EXACT
                    ? textBytes(removed) + textBytes(added)
                    : (long) Long.BYTES * (removed.length + added.length);
            return true;
        }

        /** Asks the server about every name that the client's filter reported. */
        private void escalate(String variant, boolean[] reported, int update) {
            long escalated = 0;
            long needless = 0;
            for (int i = 0; i < lookups.length; i++) {
                if (reported[i]) {
                    int place = server.getOrDefault(lookups[i], -1) - update * step;
                    escalated++;
                    needless += (place >= 0 && place < listed) ? 0 : 1;
                }
            }
            context.add(row(variant, Metric.ESCALATED)
                    .with(Parameter.UPDATE, update)
                    .measured((double) escalated / lookups.length));
            context.add(Rate.ofEvents(needless, lookups.length)
                    .interval()
                    .into(row(variant, Metric.NEEDLESS).with(Parameter.UPDATE, update)));
        }

        private void recordSizes(String variant, long fileBytes, long updateBytes) {
            context.add(row(variant, Metric.FILE_BYTES).measured((double) fileBytes));
            context.add(row(variant, Metric.UPDATE_BYTES).measured((double) updateBytes));
        }

        private String[] list(int update) {
            return Arrays.copyOfRange(names, update * step, update * step + listed);
        }

        private static long textBytes(String[] lines) {
            return Arrays.stream(lines)
                    .mapToLong(line -> line.getBytes(UTF_8).length + 1)
                    .sum();
        }

        private Measurement row(String variant, Metric metric) {
            return context.row(variant, metric).with(Parameter.KEYS, listed);
        }
    }
}
