package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.cli.options.KeyOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code add} and {@code remove} share: lock the file, load it, change it in memory, replace it, and report. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
abstract class ChangeCommand extends ReportingCommand {
    @Parameters(paramLabel = "FILTER", description = "The filter file, which is replaced all at once or not at all.")
    Path file;

    @Option(names = "--dry-run", order = 3, description = "Print what the result would be, and write nothing.")
    boolean dryRun;

    @Mixin
    KeyOptions keys;

    /** The counts go into the JSON, and the summary says the same in words. */
    record Outcome(boolean changed, Map<String, Long> counts, String summary) {}

    /** Refuses a filter that can't take this change, before any key is read. */
    abstract void check(SavedFilter saved) throws IOException;

    /** Changes the filter in memory. If it throws, the file stays as it was. */
    abstract Outcome change(SavedFilter saved, HashStream hashes, Console console) throws IOException;

    @Override
    protected int run(Console console) throws IOException {
        Destination.requireExisting(file);
        try (WriteLock lock = dryRun ? WriteLock.NONE : WriteLock.take(file, console)) {
            SavedFilter saved = files.load(file);
            check(saved);
            try (HashStream hashes = new HashStream(
                    keys.file,
                    keys.file.paths(),
                    saved.syntax(keys),
                    saved.filter().spec(),
                    console)) {
                Outcome outcome = change(saved, hashes, console);
                Facts facts = saved.facts();
                if (!dryRun && outcome.changed) {
                    new Destination(file, console)
                            .save(saved.filter(), Destination.writer(files.registry(), facts.labels()));
                }
                facts.warnOfTrouble(console, "");
                String summary =
                        (dryRun ? "dry run: " : "") + outcome.summary + "\n" + facts.summary(OptionalLong.empty());
                hashes.report(facts, outcome.counts, summary, json.wanted, console.out());
            }
        }
        return 0;
    }
}
