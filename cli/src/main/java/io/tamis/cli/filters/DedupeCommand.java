package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.FilterOpener;
import io.tamis.cli.filters.file.FormLabels;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.cli.filters.stream.Seen;
import io.tamis.cli.filters.stream.SelectedOutput;
import io.tamis.cli.filters.stream.StateSaver;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeyType;
import io.tamis.cli.options.Converters;
import io.tamis.cli.options.JsonOption;
import io.tamis.cli.options.Window;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tamis dedupe}. */
@Command(
        name = "dedupe",
        description = {
            "Print each line or row the first time that its key is seen.",
            "It remembers keys in a filter, so a false positive drops a new line. By default that happens to at most"
                    + " one new line in a billion. Without --keys it reads standard input. The whole line is the key,"
                    + " unless --column or --format picks one."
        },
        customSynopsis = "tamis dedupe [--keys FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  tamis dedupe < urls.txt",
            "  tamis dedupe --keys orders.csv --column id --state orders.tamis",
            "  tail -f app.log | tamis dedupe --window 10min"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DedupeCommand extends Subcommand {
    private static final String GROWING_VARIANT = "cuckoo";
    private static final String FORGETTING_VARIANT = "window";
    private static final double DEFAULT_FPR = 1e-9;
    private static final long FIRST_KEYS = 60_000;
    private static final long MOST_KEYS = 2_000_000_000;

    /** Two of n keys share a 64-bit hash at a rate of n / 2^64, which may take an eighth of the target. */
    private static final double KEYS_PER_FPR = 0x1p61;

    /** A window can't grow, and a key that it plans for takes 11 bytes, in memory and in the state file. */
    private static final long KEYS_PER_SPAN = 10_000_000;

    private static final long SAVED_KEYS_PER_SPAN = 1_000_000;

    @Option(
            names = "--state",
            paramLabel = "FILE",
            order = 1,
            description = "Remember across runs, in this filter file. It is saved at the end, on Ctrl-C or kill, and"
                    + " every minute.")
    @Nullable
    Path state;

    @Option(
            names = "--window",
            paramLabel = "TIME|N",
            order = 2,
            converter = Window.Converter.class,
            description = "Forget a key that has not come for this long, as 10min, or for this many keys, as 1M. It"
                    + " is forgotten within twice that.")
    @Nullable
    Window window;

    @Option(
            names = "--fpr",
            paramLabel = "RATE",
            order = 3,
            converter = Converters.Rate.class,
            description = "The target false-positive rate: the share of new lines that may be dropped. Default: 1e-9.")
    @Nullable
    Double fpr;

    @Option(
            names = "--count",
            paramLabel = "N",
            order = 4,
            converter = Converters.Count.class,
            description = "For a --window of time: the most keys that come within it, repeats included. Default: 10M,"
                    + " or 1M with --state.")
    @Nullable
    Long count;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            order = 5,
            description = "What the keys are: string (the default), long or int. The state file records it.")
    @Nullable
    KeyType type;

    @Option(names = "--json", order = 6, description = "At the end, print the counts as JSON to standard error.")
    boolean json;

    @Mixin
    FilterOpener files;

    @Mixin
    KeyFileOptions keyFile;

    /** The filter of seen keys, and all that its file records. */
    private record Memory(
            MembershipFilter filter, KeyType type, @Nullable String recordedType, Map<String, String> labels) {}

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(
                count != null && (window == null || window.span() == null),
                "--count is only needed with a --window of time");
        keyFile.preferWholeLines();
        if (state == null) {
            dedupe(create(), WriteLock.NONE, console);
            return 0;
        }
        Destination.requireChangeable(state);
        Destination.check("--state", state, console, keyFile.paths(), files.secretFile);
        try (WriteLock lock = WriteLock.take(state, console)) {
            dedupe(Files.exists(state) && Files.size(state) > 0 ? load(state) : create(), lock, console);
        }
        return 0;
    }

    private void dedupe(Memory memory, WriteLock lock, Console console) throws IOException {
        FilterRegistry registry = files.registry();
        Seen seen = new Seen(memory.filter, registry.provider(memory.filter.variant()), cure(memory.filter));
        SelectedOutput selection =
                new SelectedOutput(seen, seen.batchSize(), SelectedOutput.Output.ROW, console.bytesOut());
        Path file = state;
        try (KeyReader keys = keyFile.openRows(FormLabels.read(memory.labels));
                StateSaver saver = file == null
                        ? null
                        : new StateSaver(seen, filter -> writer(memory, keys).save(filter, file), lock, console)) {
            selection.run(keys, memory.type, memory.filter.hasher());
        }
        if (json) {
            Map<String, Number> counts = new LinkedHashMap<>();
            counts.put("keysRead", selection.keys());
            counts.put("newKeys", selection.selectedKeys());
            counts.put("repeatedKeys", selection.keys() - selection.selectedKeys());
            counts.put("expectedFpr", memory.filter.stats().expectedFpr());
            JsonOption.print(counts, console.err());
        }
    }

    private FilterFiles.Writer writer(Memory memory, KeyReader keys) throws IOException {
        Map<String, String> labels = FormLabels.withSeparateAccents(keys.sawSeparateAccents(), memory.labels);
        return Destination.writer(files.registry(), memory.recordedType, labels);
    }

    private Memory create() throws IOException {
        double target = fpr == null ? DEFAULT_FPR : fpr;
        FilterSpec spec;
        if (window == null) {
            long most = (long) Math.max(FIRST_KEYS, Math.min(MOST_KEYS, target * KEYS_PER_FPR));
            spec = FilterSpec.of(FIRST_KEYS, target).withMaxKeys(most);
        } else if (window.span() == null) {
            spec = FilterSpec.of(window.keys(), target);
        } else {
            long keys = count != null ? count : state == null ? KEYS_PER_SPAN : SAVED_KEYS_PER_SPAN;
            spec = FilterSpec.of(keys, target).withOption("span", window.span().toMillis() + "ms");
        }
        byte[] secret = files.secret();
        spec = (secret == null ? spec : spec.withHasher(KeyHasher.keyed(secret))).singleThreaded();
        LiveFilterProvider variant =
                (LiveFilterProvider) files.registry().provider(window == null ? GROWING_VARIANT : FORGETTING_VARIANT);
        KeyType keyType = type == null ? KeyType.STRING : type;
        return new Memory(variant.create(spec), keyType, keyType.toString(), FormLabels.with(keyFile.form(), Map.of()));
    }

    private Memory load(Path file) throws IOException {
        SavedFilter saved = files.load(file);
        saved.require(MembershipFilter.class, "add", files.registry());
        FilterSpec spec = saved.filter().spec();
        Window recorded = saved.filter() instanceof ExpiringFilter expiring ? Window.of(expiring) : null;
        requireAsRecorded("--window", window, recorded);
        requireAsRecorded("--fpr", fpr, spec.targetFpr());
        requireAsRecorded("--count", count, spec.keys());
        saved.formToChange(keyFile.form());
        return new Memory(
                (MembershipFilter) saved.filter(),
                saved.keyTypeToChange(type),
                saved.header().keyType().orElse(null),
                saved.header().labels());
    }

    private void requireAsRecorded(String option, @Nullable Object given, @Nullable Object recorded) {
        if (given != null && !given.equals(recorded)) {
            throw new IllegalArgumentException(state + " was not made with this " + option + ". Leave the option out"
                    + " to go on as the file says, or start a new state file.");
        }
    }

    private String cure(MembershipFilter filter) {
        String more = filter instanceof ExpiringFilter
                ? "a --count for the most keys that come within one window"
                : "a higher --fpr, or with a --window";
        return (state == null ? "Run it with " : "Start a new state file, with ") + more + ".";
    }
}
