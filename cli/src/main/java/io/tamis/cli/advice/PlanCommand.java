package io.tamis.cli.advice;

import static io.tamis.cli.advice.NeedsOptions.require;

import io.tamis.bench.plan.Advice;
import io.tamis.bench.plan.Planner;
import io.tamis.bench.plan.Question;
import io.tamis.bench.plan.Variants;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.bench.results.StudyName;
import io.tamis.cli.Version;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.options.Converters;
import io.tamis.cli.options.PluginOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "plan",
        description = "Say which filter to use and what it will cost, without measuring.",
        sortOptions = false,
        footer = {
            "%nGive --fpr, or --memory, or neither: with --lookups-per-second and --fallback-cost, it finds the target that costs least.",
            "The exit status is 1 if no variant qualifies.",
            "%nExamples:",
            "  tamis plan --count 10M --fpr 0.1%% --need delete",
            "  tamis plan --count 200M --key-bytes 40 --present 10%% --lookups-per-second 50k --fallback-cost 2ms",
            "  tamis plan --span 1h --adds-per-second 20k --fpr 1e-6",
            "  tamis plan --count 1e9 --lookups-per-second 50k --fallback-cost 2ms --explain"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class PlanCommand extends Subcommand {
    private static final int NONE_QUALIFIES = 1;
    private static final double MOST_HEADROOM = 10;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The number of distinct keys, such as 1M. With --filters, those of each.")
    @Nullable
    Long keys;

    @Option(
            names = "--filters",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many such filters there are. The load and the memory are for all together. Default: 1.")
    long filters = 1;

    @Option(
            names = "--headroom",
            paramLabel = "PERCENT",
            converter = Converters.Percentage.class,
            description =
                    "Room for more keys than the count. Default: 10%% for variants that refuse adds when full, and none for others.")
    @Nullable
    Double headroom;

    @Option(
            names = "--span",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "For how long a key is remembered, such as 10min. With --adds-per-second it gives the count.")
    @Nullable
    Duration span;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The most memory, such as 64MiB.")
    @Nullable
    Long bytes;

    @Mixin
    NeedsOptions needs;

    @Option(
            names = "--variants",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The variants to consider, each with its presets or with options, as in NAME:OPTION=VALUE. Default: all that are installed.")
    List<String> variants = new ArrayList<>();

    @Option(
            names = "--measured",
            paramLabel = "RESULTS",
            description = "Take the times from your own results.json, in place of the published ones.")
    @Nullable
    Path measured;

    @Option(names = "--explain", description = "Show the arithmetic step by step.")
    boolean explain;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Mixin
    PluginOptions plugins;

    /** The other commands have this option, so it is the first that people try. */
    @Option(names = "--keys", arity = "0..1", hidden = true)
    @SuppressWarnings("DoNotCallSuggester") // picocli calls it
    void refuseKeys(String unused) {
        throw new ParameterException(
                command.commandLine(),
                "plan reads no keys. Give their number with --count N, or measure on a file of"
                        + " them with 'tamis compare --keys FILE'.");
    }

    @Override
    protected int run(Console console) throws IOException {
        Advice advice = new Planner(new Variants(plugins.registry()))
                .advise(question(), NeedsOptions.variantNames(variants), measured == null ? null : timedRun(measured));
        String version = Version.number();
        console.out().print(json ? advice.json(version, explain) : advice.text(version, explain));
        return advice.recommendsAFilter() ? 0 : NONE_QUALIFIES;
    }

    private Question question() {
        Needs workload = span == null ? needs.needs() : needs.needs(ContenderInfo.EXPIRE);
        require(headroom == null || !workload.frozen(), "a frozen filter takes no adds. Drop --frozen or --headroom.");
        require(
                headroom == null || headroom <= MOST_HEADROOM,
                "--headroom must be at most 1000%. For more, give --max-count.");
        if (span == null) {
            require(
                    keys != null,
                    "give the number of keys with --count N, or for a stream --span and --adds-per-second.");
            return new Question(Objects.requireNonNull(keys), bytes, workload, filters, headroom, null);
        }
        Double adds = workload.addsPerSecond();
        require(adds != null, "--span needs --adds-per-second too.");
        require(
                keys == null,
                "--span and --adds-per-second decide the count. Drop --count, and allow for bursts with --headroom.");
        require(
                span.toMillis() > 0 && span.toNanosPart() % 1_000_000 == 0,
                "--span must be a whole number of milliseconds, and at least 1ms.");
        long inSpan = (long) Math.ceil(
                Objects.requireNonNull(adds) * (double) span.toMillis() / 1000 / (double) Math.max(1, filters));
        return new Question(inSpan, bytes, workload, filters, headroom, span);
    }

    private static Results timedRun(Path path) throws IOException {
        Path file = ReportCommand.fileOf(path);
        Results run = ResultsJson.read(file);
        if (run.rows(StudyName.SPEED).isEmpty()) {
            throw new IOException(
                    file + " has no timings. Run 'tamis compare' with the speed study, or drop --measured.");
        }
        return run;
    }
}
