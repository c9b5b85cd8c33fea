package io.tamis.cli.filters;

import io.tamis.bench.results.Quantities;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.stream.DistinctHashes;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.spi.DeletableFilter;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;

/** {@code tamis remove}. */
@Command(
        name = "remove",
        description = {
            "Remove keys from a filter file.",
            "Remove only keys that were added. A key that was never added may be a false positive. Removing it then"
                    + " takes away the entry of another key, which is reported absent from then on, and nothing can"
                    + " tell which. The same goes for removing a key twice.",
            "Without --keys it reads standard input. 'tamis variants' shows which variants can delete."
        },
        customSynopsis = "tamis remove FILTER [--keys FILE] [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nExample:",
            "  tamis build --variant cuckoo --keys blocklist.txt --out blocklist.tamis",
            "  tamis remove blocklist.tamis --keys delisted.txt"
        })
public final class RemoveCommand extends ChangeCommand {
    private long removed;

    @Override
    boolean addsKeys() {
        return false;
    }

    @Override
    void check(SavedFilter saved) throws IOException {
        saved.require(DeletableFilter.class, "remove", files.registry());
    }

    @Override
    Outcome change(SavedFilter saved, HashStream hashes) throws IOException {
        DeletableFilter filter = (DeletableFilter) saved.filter();
        double fpr = filter.stats().expectedFpr();
        DistinctHashes distinct = hashes.collect(Long.MAX_VALUE);
        distinct.drain(hash -> removed += filter.removeHash(hash) ? 1 : 0);
        long notFound = distinct.size() - removed;
        String warning = notFound == 0 || removed == 0
                ? null
                : "the list has keys that are not in the filter. Up to " + Quantities.rate(fpr) + " of such keys are"
                        + " false positives, and removing one loses another key. If no key may be lost, build the"
                        + " filter again.";
        return new Outcome(
                removed > 0,
                new TreeMap<>(Map.of("removedKeys", removed, "notFoundKeys", notFound)),
                Text.count(removed, "key") + " removed, " + Text.count(notFound) + " not found",
                warning);
    }
}
