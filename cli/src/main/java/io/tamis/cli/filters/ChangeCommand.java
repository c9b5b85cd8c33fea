package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.FilterOpener;
import io.tamis.cli.filters.file.FormLabels;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeyType;
import io.tamis.cli.options.JsonOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code add} and {@code remove} share: lock the file, load it, change it in memory, replace it, and report. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
abstract class ChangeCommand extends Subcommand {
    @Parameters(paramLabel = "FILTER", description = "The filter file, which is replaced all at once or not at all.")
    Path file;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            order = 2,
            description = "For a file that records no key type: string, long or int.")
    @Nullable
    KeyType type;

    @Option(names = "--dry-run", order = 3, description = "Print what the result would be, and write nothing.")
    boolean dryRun;

    @Mixin
    FilterOpener files;

    @Mixin
    JsonOption json;

    @Mixin
    KeyFileOptions keyFile;

    /** The counts go into the JSON, and the summary says the same in words. */
    record Outcome(
            boolean changed,
            Map<String, Long> counts,
            String summary,
            @Nullable String warning) {}

    abstract boolean addsKeys();

    /** Refuses a filter that can't take this change, before any key is read. */
    abstract void check(SavedFilter saved) throws IOException;

    /** Changes the filter in memory. If it throws, the file stays as it was. */
    abstract Outcome change(SavedFilter saved, HashStream hashes) throws IOException;

    @Override
    protected int run(Console console) throws IOException {
        Destination.requireChangeable(file);
        if (!Files.exists(file)) {
            throw new NoSuchFileException(file.toString(), null, "no such file. Make it with 'tamis build'.");
        }
        Outcome outcome;
        Facts facts;
        HashStream hashes;
        try (WriteLock lock = dryRun ? WriteLock.NONE : WriteLock.take(file, console)) {
            SavedFilter saved = files.load(file);
            check(saved);
            KeyType keyType = saved.keyTypeToChange(type);
            Map<String, String> labels = saved.header().labels();
            try (KeyReader keys = keyFile.open(saved.formToChange(keyFile.form()))) {
                hashes = new HashStream(keys, keyType, saved.filter().hasher(), console);
                outcome = change(saved, hashes);
                labels = FormLabels.withSeparateAccents(addsKeys() && keys.sawSeparateAccents(), labels);
            }
            String recordedType = saved.header().keyType().orElse(null);
            facts = Facts.of(file.toString(), saved.variant(), saved.filter(), recordedType, labels);
            if (!dryRun && outcome.changed) {
                new Destination(file, console)
                        .save(saved.filter(), Destination.writer(files.registry(), recordedType, labels));
            }
        }
        report(outcome, facts, hashes, console);
        return 0;
    }

    private void report(Outcome outcome, Facts facts, HashStream hashes, Console console) throws IOException {
        if (json.wanted) {
            Map<String, @Nullable Object> fields = facts.json();
            hashes.describe(fields);
            fields.putAll(outcome.counts);
            JsonOption.print(fields, console.out());
        } else {
            console.out().println((dryRun ? "dry run: " : "") + outcome.summary);
            console.out().println(facts.summary(OptionalLong.empty()));
            hashes.printFirstKeys(console.out());
        }
        if (outcome.warning != null) {
            console.warn(outcome.warning);
        }
        if (facts.trouble() != null) {
            console.warn("the filter is " + facts.trouble() + ".");
        }
    }
}
