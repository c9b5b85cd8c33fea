package io.tamis.cli.filters;

import io.tamis.bench.results.Quantities;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.spi.DeletableFilter;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tamis remove}. */
@Command(
        name = "remove",
        description = {
            "Remove keys from a filter file.",
            "Remove only keys that were added, and only once. Any other key may be a false positive, and removing it"
                    + " takes away the entry of another key. So if any key is not found, nothing is removed.",
            "Without --keys it reads standard input. 'tamis variants' shows which variants can delete."
        },
        customSynopsis = "tamis remove FILTER [--keys FILE] [OPTIONS]",
        footer = {
            "%nExample:",
            "  tamis build --variant cuckoo --keys blocklist.txt --out blocklist.tamis",
            "  tamis remove blocklist.tamis --keys delisted.txt"
        })
public final class RemoveCommand extends ChangeCommand {
    @Option(
            names = "--force",
            order = 1,
            description = "Remove the keys that are found even if others are not. That may lose keys that should stay.")
    boolean force;

    private long removed;

    @Override
    void check(SavedFilter saved) throws IOException {
        saved.require(DeletableFilter.class, "remove keys", files.registry());
        if (saved.filter().sharesEntries()) {
            throw new IllegalArgumentException(saved.name() + " can't remove keys, since two of its keys may share an"
                    + " entry. Build it again without --count, or with --distinct.");
        }
    }

    @Override
    Outcome change(SavedFilter saved, HashStream hashes, Console console) throws IOException {
        DeletableFilter filter = (DeletableFilter) saved.filter();
        double fpr = filter.stats().expectedFpr();
        hashes.collect(Long.MAX_VALUE).drain(hash -> removed += filter.removeHash(hash) ? 1 : 0);
        long notFound = hashes.distinctCount().orElseThrow() - removed;
        if (notFound > 0) {
            String risk = Text.count(notFound) + " of these " + Text.count(notFound + removed, "key") + " are not in "
                    + saved.name() + ". Up to " + Quantities.rate(fpr) + " of such keys are false positives, and"
                    + " removing one loses another key.";
            if (!force && !dryRun) {
                throw new IllegalArgumentException(risk + " Nothing was removed. Check the list, or give --force.");
            }
            console.warn(risk);
        }
        return new Outcome(
                removed > 0,
                new TreeMap<>(Map.of("removedKeys", removed, "notFoundKeys", notFound)),
                Text.count(removed, "key") + " removed, " + Text.count(notFound) + " not found");
    }
}
