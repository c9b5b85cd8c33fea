package io.tamis.bench.lab;

import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.timing.Entry;
import io.tamis.bench.compare.timing.Floor;
import io.tamis.bench.compare.timing.Forks;
import io.tamis.bench.compare.timing.Heat;
import io.tamis.bench.compare.timing.Jdk;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Setup;
import io.tamis.bench.compare.timing.Timings;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TextTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times a few entries in pairs and prints a table, for work on a hot loop. See docs/measuring.md. */
@Command(
        name = "Tune",
        sortOptions = false,
        showDefaultValues = true,
        description = "Times the entries side by side, and sets each against the first.")
public final class Tune implements Runnable {

    private static final Pattern ENTRY = Pattern.compile(
            "(?<name>[^+@]+)(?:\\+(?<settings>fastest|fast-hash))?(?:\\+fpr=(?<fpr>[^+@]+))?(?:@(?<build>.+))?");
    private static final Pattern OPERATION = Pattern.compile("(add|remove|absent|present|half)(-batch)?(?:-x([1-9]))?");

    @Parameters(
            arity = "1..*",
            paramLabel = "NAME[+fastest|+fast-hash][+fpr=P][@JARS]",
            description =
                    "A variant, with options as in cuckoo:bucket-slots=8; another library; or floor. JARS is a folder with another build of Tamis. A flag such as -Xlog:gc goes to the forks, whose output is then shown.")
    List<String> words = new ArrayList<>();

    @Option(names = "--count", description = "Keys, such as 30M.")
    String count = "1M";

    @Option(names = "--key-bytes", description = "Strings of this length, in place of long keys.")
    int keyBytes;

    @Option(names = "--fpr", description = "The target of entries that give none.")
    double target = 0.01;

    @Option(
            names = "--ops",
            split = ",",
            description =
                    "Of add, remove, absent, present, half. Each may end in -batch, and then in -x2 for two threads.")
    List<String> ops = List.of("half", "half-batch");

    @Option(names = "--forks", description = "0 means 4, or 3 above 2M keys, or 1 above 50M.")
    int forkCount;

    @Option(names = "--scalar", description = "No vector module.")
    boolean scalar;

    @Option(names = "--mixed", description = "The variants share their call sites.")
    boolean mixed;

    @Option(names = "--jdk", description = "The home of another Java.")
    Path jdk = Setup.STANDARD.jdk().home();

    @Option(names = "--plugin", description = "A jar with more providers.")
    List<Path> plugins = new ArrayList<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Tune())
                .setUnmatchedOptionsArePositionalParams(true)
                .setExecutionExceptionHandler((wrong, command, parsed) -> {
                    System.err.println("Tune: " + wrong.getMessage());
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(args));
    }

    @Override
    public void run() {
        List<String> flags =
                words.stream().filter(word -> word.matches("-[^-].*")).toList();
        Contenders installed = Contenders.installed(plugins);
        List<Operation> operations = ops.stream().map(Tune::operation).toList();
        Heat heat = heat(flags);
        Map<Entry, String> entries = new LinkedHashMap<>();
        for (String name : words.stream().filter(word -> !flags.contains(word)).toList()) {
            Entry given = entry(installed, name);
            Entry entry = entries.containsKey(given) ? given.again() : given;
            entry.contender().refusal(entry.spec(heat.keys().count())).ifPresent(reason -> {
                throw new IllegalArgumentException(reason);
            });
            entries.put(entry, name);
            heat.enter(entry, operations.stream().map(entry::nearest).toList());
        }
        Forks forks = Forks.of(1, installed.plugins(), flags.isEmpty() ? printed -> {} : System.err::print);
        System.out.print(describe(forks.run(heat, done -> {}), entries, operations));
    }

    private Heat heat(List<String> flags) {
        long keys = Long.parseLong(
                count.toUpperCase(Locale.ROOT).replace("M", "000000").replace("K", "000"));
        if (keys < 1) {
            throw new IllegalArgumentException("--count must be at least 1");
        }
        Setup setup = new Setup(Setup.STANDARD.label(), Jdk.at(jdk), flags, !scalar, mixed);
        return new Heat(
                Keys.generated(keys, 1, keyBytes), 0.5, setup, forkCount > 0 ? forkCount : Heat.usualForks(keys));
    }

    private Entry entry(Contenders installed, String text) {
        Matcher parts = ENTRY.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("cannot read the entry " + text);
        }
        String name = parts.group("name");

        Entry entry = Entry.of(
                name.equals(Floor.CONTENDER.name()) ? Floor.CONTENDER : installed.named(name),
                parts.group("fpr") == null ? target : Double.parseDouble(parts.group("fpr")),
                setting(Objects.requireNonNullElse(parts.group("settings"), Setting.DEFAULTS.toString())));
        String build = parts.group("build");
        if (build != null && !Files.isDirectory(Path.of(build))) {
            throw new IllegalArgumentException(build + " is not a folder");
        }
        return build == null ? entry : entry.fromBuild(Path.of(build));
    }

    private static Operation operation(String text) {
        Matcher parts = OPERATION.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("unknown operation " + text);
        }
        int threads = Integer.parseInt(Objects.requireNonNullElse(parts.group(3), "1"));
        return new Operation(setting(parts.group(1)), parts.group(2) != null, threads);
    }

    private static Setting setting(String word) {
        return Arrays.stream(Setting.values())
                .filter(each -> each.toString().equals(word))
                .findFirst()
                .orElseThrow();
    }

    private static String describe(Timings timings, Map<Entry, String> names, List<Operation> operations) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("Operation", "Entry", "ns per key", "Speed-up", "95% interval", "", "B/key", "Bits", "FPR"));
        for (Operation operation : operations) {
            List<Entry> timed = timings.finishers().stream()
                    .filter(each -> timings.has(each, each.nearest(operation)))
                    .toList();
            for (Entry entry : timed) {
                Entry first = timed.get(0);
                Operation own = entry.nearest(operation);
                Interval speedUp = timings.ratio(first, first.nearest(operation), entry, own);
                Measurement slowdown = Pairs.judged(timings.ratio(entry, own, first, first.nearest(operation))
                        .into(Measurement.of(StudyName.SPEED, entry.name(), Metric.TIME_RATIO)));
                boolean judged = !entry.equals(first) && slowdown.verdict() != null;
                lines.add(List.of(
                        operation.toString(),
                        String.valueOf(names.get(entry)),
                        decimals(timings.time(entry, own).value()),
                        decimals(speedUp.value()),
                        judged ? decimals(speedUp.low()) + " to " + decimals(speedUp.high()) : "",
                        judged ? String.valueOf(slowdown.verdict()) : "",
                        decimals(timings.allocated(entry, own)),
                        decimals(timings.bitsPerKey(entry)),
                        Quantities.rate(timings.falsePositives(entry).value())));
            }
        }
        StringBuilder text = new StringBuilder(TextTable.of(lines));
        timings.failures().forEach((entry, reason) -> text.append(names.get(entry) + " " + reason + "\n"));
        timings.tooLarge().forEach(entry -> text.append(names.get(entry) + " does not fit the heap: raise -Xmx\n"));
        return text.toString();
    }

    private static String decimals(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
