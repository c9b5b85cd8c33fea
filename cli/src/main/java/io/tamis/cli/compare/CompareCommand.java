package io.tamis.cli.compare;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Runner;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.compare.run.Trace;
import io.tamis.bench.lab.Studies;
import io.tamis.bench.plan.Planner;
import io.tamis.bench.plan.Question;
import io.tamis.bench.report.ReportFiles;
import io.tamis.bench.report.TerminalSummary;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Results;
import io.tamis.cli.advice.NeedsOptions;
import io.tamis.cli.advice.Reports;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.options.Converters;
import io.tamis.cli.options.PluginOptions;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the studies, and writes the report. */
@Command(
        name = "compare",
        description = "Measure the installed filters side by side, and write a report that says which to use.",
        sortOptions = false,
        footer = {
            "%nWith neither --fpr nor prices, the target is 1%%.",
            "%nExamples:",
            "  tamis compare",
            "  tamis compare --keys blocklist.txt --fpr 0.1%% --need delete",
            "  tamis compare --count 50M --lookups-per-second 50k --fallback-cost 2ms --studies space,speed"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class CompareCommand extends Subcommand {
    private static final long DEFAULT_COUNT = 1_000_000;
    private static final double DEFAULT_TARGET = 0.01;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Converters.Count.class,
            description =
                    "How many keys to measure with. They are generated, or extend those of --keys. Default: 1M, or those of --keys.")
    @Nullable
    Long count;

    @Option(
            names = "--variants",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The variants to compare, each with its presets or with options, as in NAME:OPTION=VALUE. Default: all that are installed.")
    List<String> variants = new ArrayList<>();

    @Option(
            names = "--peers",
            split = ",",
            paramLabel = "NAME",
            description = "Other libraries to show beside them: their names, 'all' or 'none'. Default: Guava and an"
                    + " exact set; none with --variants; all with --full.")
    List<String> peers = new ArrayList<>();

    @Option(
            names = "--studies",
            split = ",",
            paramLabel = "NAME",
            completionCandidates = StudyNames.class,
            description = "The studies to run: ${COMPLETION-CANDIDATES}. Default: all but goals, which --full adds.")
    List<String> studies = new ArrayList<>();

    @Option(names = "--full", description = "The long run: more sizes, trials and libraries.")
    boolean full;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same seed gives the same figures, except for timings. Default: 1.")
    long seed = 1;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Requests for the cache scenario, one key per line. Default: a generated, skewed trace.")
    @Nullable
    Path trace;

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write the report. Default: tamis-report.")
    Path out = Path.of("tamis-report");

    @Mixin
    NeedsOptions needsOptions;

    @Mixin
    KeyFileOptions keyFile;

    @Mixin
    PluginOptions plugins;

    @Override
    protected int run(Console console) throws IOException {
        Reports reports = new Reports(plugins.registry());
        Runner runner = prepare(reports.planner());
        ReportFiles.prepare(out);
        console.note("this will take about " + inWords(runner.estimate()) + ".");
        Results results;
        try (Checkpoints checkpoints = new Checkpoints(out, reports, console);
                ProgressDisplay progress = new ProgressDisplay(console.err(), onTerminal())) {
            results = runner.run(progress, checkpoints::save);
            checkpoints.save(results);
        }
        console.out().print(TerminalSummary.of(reports.of(results)));
        console.out().flush();
        console.note("the summary is " + out.resolve(ReportFiles.SUMMARY) + ", and the report is "
                + out.resolve(ReportFiles.HTML));
        return 0;
    }

    /** Checks every option, the cheap ones before the key file is read, and all before anything is written. */
    private Runner prepare(Planner planner) throws IOException {
        Needs needs = needsOptions.needs();
        List<Study> chosen = Studies.named(
                names(studies).stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList(),
                full);
        Contenders installed = new Contenders(plugins.registry(), plugins.jars());
        List<Contender> contenders = installed.select(NeedsOptions.variantNames(variants), chosenPeers());
        Trace requests = trace == null ? null : RunFiles.trace(keyFile.forLinesOf(trace), full ? 2_000_000 : 500_000);
        Keys keys = keys(needs);
        if (needs.maxKeys() > 0 && needs.maxKeys() < keys.count()) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "--max-count must be at least the %,d keys of the run.", keys.count()));
        }
        String repeat = RepeatCommand.of(command.commandLine().getParseResult(), seed);
        Settings settings =
                new Settings(keys, target(planner, keys, needs, contenders), seed, full, requests, needs, repeat);
        return new Runner(settings, installed, contenders, chosen);
    }

    /** The target to measure at: that of the planner's choice if there are prices, and otherwise the first given. */
    private static double target(Planner planner, Keys keys, Needs needs, List<Contender> contenders) {
        double given =
                needs.targets().isEmpty() ? DEFAULT_TARGET : needs.targets().get(0);
        if (needs.fallbackSeconds() == null || needs.targets().size() == 1) {
            return given;
        }
        List<String> ours = contenders.stream()
                .filter(each -> each.kind() == ContenderInfo.Kind.TAMIS)
                .map(Contender::name)
                .toList();
        return planner.advise(new Question(keys.count(), null, needs), ours, null).specs().values().stream()
                .findFirst()
                .map(FilterSpec::targetFpr)
                .orElse(given);
    }

    private Keys keys(Needs needs) throws IOException {
        if (!keyFile.isGiven()) {
            return Keys.generated(count == null ? DEFAULT_COUNT : count, seed, needs.keyBytes());
        }
        if (needsOptions.hasKeyBytes()) {
            throw new IllegalArgumentException(
                    "--key-bytes is for generated keys, and those of --keys have their own length. Give only one of the two.");
        }
        Keys keys = RunFiles.keys(keyFile);
        return count == null ? keys : keys.withCount(count);
    }

    private static String inWords(Duration time) {
        long seconds = time.toSeconds();
        return seconds < 90 ? 10 * (1 + seconds / 10) + " seconds" : (seconds + 59) / 60 + " minutes";
    }

    private List<String> chosenPeers() {
        if (!peers.isEmpty()) {
            return names(peers);
        }
        if (!variants.isEmpty()) {
            return List.of("none");
        }
        return List.of(full ? "all" : "default");
    }

    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal; a log gets a bar
    private static boolean onTerminal() {
        return System.console() != null;
    }

    private static List<String> names(List<String> given) {
        return given.stream().map(String::strip).toList();
    }

    static final class StudyNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Studies.names().iterator();
        }
    }
}
