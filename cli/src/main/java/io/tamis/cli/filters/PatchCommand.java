package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.spi.FilterFileException;
import io.tamis.spi.FilterView;
import io.tamis.spi.UpdatableProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tamis patch}. */
@Command(
        name = "patch",
        description = {
            "Apply updates from 'tamis diff' to a filter file.",
            "If one is damaged, out of order, applied already or made for another filter, nothing changes."
        },
        customSynopsis = "tamis patch FILTER UPDATE... [OPTIONS]",
        footer = {"%nExample:", "  tamis patch list.tamis 1.update 2.update"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class PatchCommand extends ReportingCommand {
    @Parameters(
            index = "0",
            paramLabel = "FILTER",
            description = "The filter file, which is replaced all at once or not at all.")
    Path file;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "UPDATE",
            description = "The updates, oldest first; '-' is standard input.")
    List<Path> updates;

    @Override
    protected int run(Console console) throws IOException {
        Destination.requireExisting(file);
        Facts facts;
        try (WriteLock lock = WriteLock.take(file, console)) {
            SavedFilter saved = files.load(file);
            UpdatableProvider variant = saved.requireUpdatable(files.registry());
            FilterView filter = saved.filter();
            for (Path update : updates) {
                try {
                    filter = variant.patch(filter, read(update, console));
                } catch (FilterFileException refused) {
                    throw new IOException(
                            update + ": " + refused.getMessage() + " " + file + " is unchanged.", refused);
                }
            }
            facts = Facts.of(saved.name(), variant, filter, saved.header().labels());
            new Destination(file, console).save(filter, Destination.writer(files.registry(), facts.labels()));
        }
        print(facts, OptionalLong.of(facts.stats().keys()), console.out());
        return 0;
    }

    private static byte[] read(Path update, Console console) throws IOException {
        if (Console.isStandardStream(update)) {
            return console.in().readAllBytes();
        }
        if (Files.isDirectory(update)) {
            throw new IOException(update + " is a folder, not an update");
        }
        return Files.readAllBytes(update);
    }
}
