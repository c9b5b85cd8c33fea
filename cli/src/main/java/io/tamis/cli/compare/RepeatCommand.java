package io.tamis.cli.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.ParseResult;

/** The command line that repeats a run: as it was typed, with the seed spelled out, quoted for a POSIX shell. */
final class RepeatCommand {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

    private RepeatCommand() {}

    static String of(ParseResult parsed, long seed) {
        List<String> words = new ArrayList<>(parsed.originalArgs());
        if (!parsed.hasMatchedOption("--seed")) {
            words.addAll(List.of("--seed", Long.toString(seed)));
        }
        return words.stream().map(RepeatCommand::quote).collect(Collectors.joining(" ", "tamis ", ""));
    }

    private static String quote(String word) {
        return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
