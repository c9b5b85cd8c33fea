package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.filters.file.FilterOpener;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.stream.SelectedOutput;
import io.tamis.cli.filters.stream.SelectedOutput.Output;
import io.tamis.cli.options.JsonOption;
import io.tamis.cli.options.KeyOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tamis query}. */
@Command(
        name = "query",
        description = {
            "Print the keys that might be in a filter file.",
            "Without --keys it reads standard input. As in grep, the exit status is 0 if any key was selected, 1 if"
                    + " none was, and 2 on an error."
        },
        customSynopsis = "tamis query FILTER [--keys FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  tamis query words.tamis --keys essay-words.txt --absent",
            "  tamis query blocklist.tamis --keys visits.csv --column host --rows",
            "  echo ads.example.org | tamis query blocklist.tamis"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class QueryCommand extends Subcommand {
    private static final int NONE_SELECTED = 1;

    @Parameters(paramLabel = "FILTER", description = "The filter file, which is mapped and takes no heap.")
    Path file;

    @Option(
            names = {"-v", "--absent"},
            order = 1,
            description = "Select the keys that are certainly absent instead.")
    boolean absent;

    @Option(
            names = "--rows",
            order = 2,
            description = "Print the header and the whole rows of the selected keys, as they are in the file.")
    boolean rows;

    @Option(
            names = {"-c", "--count-only"},
            order = 3,
            description = "Print only how many keys were selected.")
    boolean countOnly;

    @Option(
            names = "--json",
            order = 4,
            description = "Print only how many keys might be present and how many are absent, as JSON.")
    boolean json;

    @Option(names = "--no-verify", order = 6, description = "Skip the checksum. A damaged file may then miss keys.")
    boolean noVerify;

    @Mixin
    FilterOpener files;

    @Mixin
    KeyOptions keys;

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(
                Console.isStandardStream(file) && keys.file.readsStandardInput(),
                "the filter and the keys can't both be standard input");
        refuseIf(rows && (countOnly || json), "--rows does not go with --count-only or --json");
        SavedFilter saved = files.map(file, !noVerify);
        SelectedOutput selection = select(saved, console);
        long selected = selection.selectedKeys();
        long present = absent ? selection.keys() - selected : selected;
        if (present == 0) {
            saved.noteIfExpired(console);
        }
        if (json) {
            Map<String, Long> counts = new LinkedHashMap<>();
            counts.put("keys", selection.keys());
            counts.put("present", present);
            counts.put("absent", selection.keys() - present);
            JsonOption.print(counts, console.out());
        } else if (countOnly) {
            console.out().println(selected);
        }
        return selected > 0 ? 0 : NONE_SELECTED;
    }

    private SelectedOutput select(SavedFilter saved, Console console) throws IOException {
        SelectedOutput.Judge judge = (hashes, count, selected, print) -> {
            saved.read(() -> saved.filter().mightContainHashes(hashes, 0, count, selected));
            for (int i = 0; absent && i < count; i++) {
                selected[i] = !selected[i];
            }
            print.run();
        };
        Output output = rows ? Output.ROW : countOnly || json ? Output.NOTHING : Output.KEY;
        SelectedOutput selection = new SelectedOutput(judge, output, console.bytesOut());
        selection.run(keys.file, saved.syntax(keys), saved.filter().spec());
        return selection;
    }
}
