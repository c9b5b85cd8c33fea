package io.tamis.cli.filters;

import io.tamis.bench.results.Quantities;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.FilterOpener;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.cli.filters.stream.Seen;
import io.tamis.cli.filters.stream.SelectedOutput;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.options.Converters;
import io.tamis.cli.options.JsonOption;
import io.tamis.cli.options.KeyOptions;
import io.tamis.cli.options.Window;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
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
                    + " unless --column or --format picks one. Rows without a key are printed."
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

    /** The label of a state whose target was given with --fpr, so that later runs need not repeat it. */
    private static final String TARGET_CHOSEN = "tamis.dedupe";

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

    @Option(names = "--json", order = 6, description = "At the end, print the counts as JSON to standard error.")
    boolean json;

    @Mixin
    FilterOpener files;

    @Mixin
    KeyOptions keys;

    /** The labels of the state file. */
    private final Map<String, String> labels = new TreeMap<>();

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(
                count != null && (window == null || window.span() == null),
                "--count is only needed with a --window of time");
        if (state != null) {
            Destination.requireChangeable(state);
            Destination.check(Destination.FILTER, "--state", state, console, keys.file.paths(), files.secretFile);
        }
        try (WriteLock lock = state == null ? WriteLock.NONE : WriteLock.take(state, console)) {
            MembershipFilter filter =
                    state != null && Files.exists(state) && Files.size(state) > 0 ? load(state) : create();
            if (fpr != null) {
                labels.put(TARGET_CHOSEN, "true");
            }
            dedupe(filter, lock, console);
        }
        return 0;
    }

    private void dedupe(MembershipFilter filter, WriteLock lock, Console console) throws IOException {
        KeySyntax syntax = keys.syntax(String.valueOf(state), filter.spec().keyForm());
        try (Seen seen = new Seen(filter, () -> save(filter), lock, console)) {
            SelectedOutput selection =
                    new SelectedOutput(seen, SelectedOutput.Output.ROW_OR_KEYLESS, console.bytesOut());
            selection.run(keys.file, syntax, filter.spec());
            seen.save();
            console.markDone();
            if (json) {
                Map<String, Number> counts = new LinkedHashMap<>();
                counts.put("keysRead", selection.keys());
                counts.put("newKeys", selection.selectedKeys());
                counts.put("repeatedKeys", selection.keys() - selection.selectedKeys());
                counts.put("expectedFpr", filter.stats().expectedFpr());
                JsonOption.print(counts, console.err());
            }
        } catch (FilterFullException e) {
            throw new IllegalArgumentException(
                    "stopped before new lines are lost, since the filter of seen keys is full. " + cure(filter), e);
        }
    }

    private void save(MembershipFilter filter) throws IOException {
        if (state != null) {
            Destination.writer(files.registry(), labels).save(filter, state);
        }
    }

    private MembershipFilter create() throws IOException {
        double target = fpr == null ? DEFAULT_FPR : fpr;
        FilterSpec spec;
        if (window == null) {
            spec = FilterSpec.of(FIRST_KEYS, target).withMaxKeys(mostKeys(target));
        } else if (window.span() == null) {
            spec = FilterSpec.of(window.keys(), target);
        } else {
            long most = count != null ? count : state == null ? KEYS_PER_SPAN : SAVED_KEYS_PER_SPAN;
            spec = FilterSpec.of(most, target).withOption("span", window.span().toMillis() + "ms");
        }
        byte[] secret = files.secret();
        spec = (secret == null ? spec : spec.withHasher(KeyHasher.keyed(secret))).singleThreaded();
        LiveFilterProvider variant =
                (LiveFilterProvider) files.registry().provider(window == null ? GROWING_VARIANT : FORGETTING_VARIANT);
        return variant.create(spec.withKeyForm(
                keys.file.picksFields() ? keys.form() : keys.form().keepingSpaces()));
    }

    private static long mostKeys(double target) {
        return (long) Math.max(FIRST_KEYS, Math.min(MOST_KEYS, target * KEYS_PER_FPR));
    }

    private MembershipFilter load(Path file) throws IOException {
        SavedFilter saved = files.load(file);
        saved.require(MembershipFilter.class, "add keys", files.registry());
        labels.putAll(saved.header().labels());
        FilterSpec spec = saved.filter().spec();
        Window recorded = saved.filter() instanceof ExpiringFilter expiring ? Window.of(expiring) : null;
        requireAsRecorded("--window", window, recorded);
        requireAsRecorded("--fpr", fpr, spec.targetFpr());
        requireAsRecorded("--count", count, spec.keys());
        // A state of version 0.1 has no label, and is known by its sizes.
        boolean chosen = labels.containsKey(TARGET_CHOSEN)
                || (spec.keys() == FIRST_KEYS && spec.maxKeys() == mostKeys(spec.targetFpr()));
        if (fpr == null && spec.targetFpr() > DEFAULT_FPR && !chosen) {
            throw new IllegalArgumentException(file + " would take up to " + Quantities.rate(spec.targetFpr())
                    + " of the new lines for repeats, and drop them. Start a new state file, or accept that with --fpr "
                    + BigDecimal.valueOf(spec.targetFpr()) + ".");
        }
        return (MembershipFilter) saved.filter();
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
