package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
            "  echo ads.example.org | tamis query blocklist.tamis"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class QueryCommand implements Callable<Integer> {
    private static final int NONE_SELECTED = 1;

    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "FILTER", description = "The filter file, which is mapped and takes no heap.")
    Path file;

    @Option(
            names = {"-v", "--absent"},
            order = 1,
            description = "Select the keys that are certainly absent instead.")
    boolean absent;

    @Option(
            names = {"-c", "--count-only"},
            order = 2,
            description = "Print only how many keys were selected.")
    boolean countOnly;

    @Option(
            names = "--json",
            order = 3,
            description = "Print only how many keys might be present and how many are absent, as JSON.")
    boolean json;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            order = 4,
            description = "For a file that records no key type: string (the default), long or int.")
    @Nullable
    KeyType type;

    @Option(
            names = "--no-verify",
            order = 5,
            description = "Skip the pass over the file that checks it for damage, which could then lose keys.")
    boolean noVerify;

    @Mixin
    FileAccess files;

    @Mixin
    KeyFileOptions keyFile;

    @Override
    public Integer call() throws IOException {
        if (FileAccess.isStandardStream(file) && keyFile.path() == null) {
            throw new ParameterException(command.commandLine(), "the filter and the keys can't both be standard input");
        }
        Console console = Console.of(command);
        SavedFilter saved = files.map(file, !noVerify);
        if (saved.header().keyType().isEmpty() && type == null) {
            console.note(saved.name() + " records no key type, so keys are looked up as text. If numbers were added,"
                    + " give --type long.");
        }
        Answers answers = new Answers(
                saved.filter(), saved.keyType(type), !absent, countOnly || json ? null : console.bytesOut());
        try (KeyReader keys = keyFile.open()) {
            answers.answerAll(keys);
        }

        if (answers.present() == 0) {
            saved.noteIfExpired(console);
        }
        long selected = absent ? answers.absent() : answers.present();
        if (json) {
            Map<String, Long> counts = new LinkedHashMap<>();
            counts.put("keys", answers.present() + answers.absent());
            counts.put("present", answers.present());
            counts.put("absent", answers.absent());
            JsonOption.print(counts, console.out());
        } else if (countOnly) {
            console.out().println(selected);
        }
        return selected > 0 ? 0 : NONE_SELECTED;
    }
}
