package io.tamis.cli.filters.stream;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.spi.ConflictingKeyException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeySink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Option;

/** The mixin for {@code --except}: the keys that a filter must never report. */
public final class ExceptedKeys {
    private static final int MOST_NAMED = 20;

    @Option(
            names = "--except",
            paramLabel = "FILE",
            order = 5,
            description = "Keys that must never be reported, in a file that is read as --keys is. Repeat the option"
                    + " for more files.")
    public List<Path> files = new ArrayList<>();

    private long count;

    public boolean isGiven() {
        return !files.isEmpty();
    }

    /** Streams the keys to a builder, and names those that it refuses because they are listed. */
    public void drainTo(KeySink exceptions, KeyFileOptions layout, KeySyntax syntax, FilterSpec spec, Console console)
            throws IOException {
        Set<String> listed = new LinkedHashSet<>();
        try (HashStream hashes = new HashStream(layout, files, syntax, spec, console)) {
            hashes.forEachWithKey((key, hash) -> {
                try {
                    exceptions.addHash(hash);
                } catch (ConflictingKeyException conflict) {
                    if (listed.add(key.toString()) && listed.size() > MOST_NAMED) {
                        throw onBothLists("over " + MOST_NAMED + " keys are", listed);
                    }
                }
            });
            count = hashes.count();
        }
        if (!listed.isEmpty()) {
            throw onBothLists(listed.size() == 1 ? "1 key is" : listed.size() + " keys are", listed);
        }
    }

    private static IllegalArgumentException onBothLists(String howMany, Set<String> keys) {
        return new IllegalArgumentException(howMany + " in both --keys and --except: "
                + keys.stream().limit(MOST_NAMED).map(Text::quote).collect(joining(", "))
                + ". Take each off one of the two lists. Nothing was written.");
    }

    /** The keys that were read, repeats included. */
    public long count() {
        return count;
    }

    /** What a command's JSON tells of them. */
    public Map<String, Long> counts() {
        return isGiven() ? Map.of("exceptionsRead", count) : Map.of();
    }

    /** What a command's summary ends with. */
    public String summary() {
        return isGiven() ? "\n" + Text.count(count, "exception") + " read" : "";
    }
}
