package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.options.JsonOption;
import io.tamis.spi.FilterHeader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tamis inspect}. */
@Command(
        name = "inspect",
        description = "Verify a filter file, and print what it holds.",
        customSynopsis = "tamis inspect FILTER [OPTIONS]",
        footer = {"%nExample:", "  tamis inspect words.tamis --json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class InspectCommand extends ReportingCommand {
    @Parameters(paramLabel = "FILTER", description = "The filter file; '-' is standard input.")
    Path file;

    @Override
    protected int run(Console console) throws IOException {
        SavedFilter saved = files.map(file, true);
        FilterHeader header = saved.header();
        Facts facts = saved.read(saved::facts);
        if (json.wanted) {
            Map<String, @Nullable Object> fields = facts.json();
            fields.put("fileBytes", header.fileBytes());
            fields.put("formatVersion", header.formatVersion());
            fields.put("layoutVersion", header.layoutVersion());
            JsonOption.print(fields, console.out());
        } else {
            String format = "version " + header.formatVersion() + ", layout " + header.layoutVersion();
            console.out().print(facts.listing().add("format", format).add("checksum", "verified"));
            console.out().flush();
        }
        facts.warnOfTrouble(
                console,
                " Build it again " + (facts.missesTargetByOptions() ? "with other options." : "for more keys."));
        saved.noteIfExpired(console);
        return 0;
    }
}
