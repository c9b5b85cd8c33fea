package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tamis add}. */
@Command(
        name = "add",
        description = {
            "Add keys to a filter file.",
            "Without --keys it reads standard input. A variant that can remove keys counts copies: a key that two"
                    + " commands added stays until two have removed it."
        },
        customSynopsis = "tamis add FILTER [--keys FILE] [OPTIONS]",
        footer = {
            "%nExample:",
            "  tamis build --keys blocklist.txt --headroom 50%% --out blocklist.tamis",
            "  tamis add blocklist.tamis --keys today.txt"
        })
public final class AddCommand extends ChangeCommand {
    private static final String CURE =
            "Nothing was added. Build it again from all the keys, with --headroom 50% or a larger --count";

    @Option(
            names = "--force",
            order = 1,
            description =
                    "Add the keys even if that takes the false-positive rate over the target, or a window forgets some of them.")
    boolean force;

    private long newKeys;

    @Override
    void check(SavedFilter saved) throws IOException {
        saved.require(MembershipFilter.class, "add keys", files.registry());
    }

    @Override
    Outcome change(SavedFilter saved, HashStream hashes, Console console) throws IOException {
        MembershipFilter filter = (MembershipFilter) saved.filter();
        // Also the keys that it reports: one may be a false positive, whose removal would then take another's entry.
        LongConsumer add = hash -> {
            newKeys += filter.mightContainHash(hash) ? 0 : 1;
            filter.addHash(hash);
        };
        long copies = 0;
        try {
            if (filter instanceof DeletableFilter) {
                hashes.collect(Long.MAX_VALUE).drain(add);
                copies = hashes.distinctCount().orElseThrow() - newKeys;
            } else {
                hashes.forEach(add);
            }
        } catch (FilterFullException e) {
            throw new IllegalArgumentException(
                    saved.name() + " has no room for these keys, or for one more copy of a key that was added many"
                            + " times. " + CURE + ".",
                    e);
        }
        if (!force
                && filter instanceof ExpiringFilter window
                && window.span().isEmpty()
                && hashes.count() > window.windowAdds()) {
            throw new IllegalArgumentException(
                    saved.name() + " remembers its last " + Text.count(window.windowAdds(), "add")
                            + ", and would at once forget some of these " + Text.count(hashes.count()) + ". " + CURE
                            + ", or give --force to keep only the last ones.");
        }
        boolean changed = newKeys + copies > 0 || (filter instanceof ExpiringFilter && hashes.count() > 0);
        Facts facts = saved.facts();
        if (changed && !force && facts.holdsTooMany()) {
            throw new IllegalArgumentException(saved.name() + " would be " + facts.trouble() + ". " + CURE
                    + ", or give --force to accept that rate.");
        }
        if (copies > expectedByChance(newKeys + copies, facts)) {
            console.warn(Text.count(copies, "key") + " that the filter already reported went in again, as a "
                    + saved.variant().name() + " filter counts copies. Each add of a key takes its own remove.");
        }
        String summary = Text.count(newKeys, "new key") + " of " + Text.count(hashes.count()) + " read";
        return new Outcome(changed, Map.of("newKeys", newKeys), summary);
    }

    /** The most of so many new keys that are plausibly false positives: their mean and five standard deviations. */
    private static double expectedByChance(long keys, Facts facts) {
        double mean = keys * facts.stats().expectedFpr();
        return mean + 5 * Math.sqrt(mean);
    }
}
