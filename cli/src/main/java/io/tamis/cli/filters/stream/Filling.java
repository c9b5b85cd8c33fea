package io.tamis.cli.filters.stream;

import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.internal.table.DistinctHashes;
import io.tamis.spi.internal.table.FillingBuilder;
import java.io.IOException;
import java.util.function.LongFunction;
import org.apache.commons.io.function.IOConsumer;

/**
 * Builds a filter from a stream of hashes. It first counts the distinct ones, so that too many are refused: all of them
 * where that is needed, and otherwise as many as a builder would hold anyway.
 *
 * @param distinct whether the user vouches that no key repeats
 * @param force whether more keys than planned may go in
 * @param cure the sentence that tells how to plan for more keys
 */
public record Filling(FilterProvider variant, boolean distinct, boolean force, String cure) {
    /** {@code specFor} takes the number of keys that were counted. The last step gets the builder once it has them all. */
    public FilterView fill(
            HashStream hashes, boolean countsAll, LongFunction<FilterSpec> specFor, IOConsumer<FilterBuilder> lastStep)
            throws IOException {
        DistinctHashes first = hashes.collect(countsAll ? Long.MAX_VALUE : FillingBuilder.EXACT_KEYS);
        FilterSpec spec = specFor.apply(first.size());
        long planned = variant.plan(spec).maxKeys();
        boolean expires = Capabilities.is(variant, ExpiringFilter.class);
        if (first.size() > planned && (!force || expires)) {
            throw new IllegalArgumentException("there are " + (hashes.hasEnded() ? "" : "at least ")
                    + Text.count(first.size(), "distinct key") + ", but the filter is planned for "
                    + Text.count(planned) + ". " + cure + (expires ? "" : whatForceDoes()));
        }
        FilterBuilder builder = variant.builder(spec);
        if (hashes.hasEnded() || distinct) {
            builder.assumeDistinct();
        }
        try {
            first.drainTo(builder);
            hashes.drainTo(builder);
            lastStep.accept(builder);
            return builder.build();
        } catch (FilterFullException e) {
            throw new IllegalArgumentException(
                    "the " + variant.name() + " filter, planned for " + Text.count(planned, "key")
                            + ", has no room for the " + Text.count(hashes.count()) + " read so far. " + cure
                            + (distinct ? " If keys repeat, leave --distinct out." : ""),
                    e);
        }
    }

    private String whatForceDoes() {
        return variant instanceof LiveFilterProvider ? " --force overfills it." : " --force builds it for all of them.";
    }
}
