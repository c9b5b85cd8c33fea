package io.tamis.cli.filters.stream;

import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeySink;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.util.function.LongFunction;

/**
 * Puts a stream of hashes into a filter.
 *
 * <p>Repeats are best dropped exactly, by a set of hashes: that counts the keys, and leaves a filter from which they
 * can be deleted. A builder needs no memory for it, but may mark its filter as one that can only be read. So the set
 * takes all the keys where the size is not known, and otherwise the first {@link #EXACT_KEYS}.
 *
 * @param distinct whether the user vouches that no key repeats
 * @param force whether more keys than planned may go in
 * @param cure the sentence that tells how to plan for more keys
 */
public record Filling(FilterProvider variant, HashStream hashes, boolean distinct, boolean force, String cure) {
    /** At most 30 MB of hashes. */
    public static final long EXACT_KEYS = 2_000_000;

    /** Counts the distinct keys, and then sizes the filter for them. */
    public FilterView sizedByKeys(LongFunction<FilterSpec> specFor) throws IOException {
        DistinctHashes all = hashes.collect(Long.MAX_VALUE);
        return fill(specFor.apply(all.size()), all);
    }

    /** Streams the keys into a filter of this size. */
    public FilterView sizedBy(FilterSpec spec) throws IOException {
        return fill(spec, hashes.collect(EXACT_KEYS));
    }

    /** As {@link #sizedBy}, but spends the memory that it takes for the filter to stay mergeable. */
    public FilterView shardOf(FilterSpec spec) throws IOException {
        boolean mustCount = Capabilities.is(variant, DeletableFilter.class) && !distinct;
        return mustCount ? fill(spec, hashes.collect(Long.MAX_VALUE)) : sizedBy(spec);
    }

    private FilterView fill(FilterSpec spec, DistinctHashes first) throws IOException {
        FilterPlan plan = variant.plan(spec);
        boolean expires = Capabilities.is(variant, ExpiringFilter.class);
        if (first.size() > plan.maxKeys() && (!force || expires)) {
            throw new IllegalArgumentException("there are " + (hashes.hasEnded() ? "" : "at least ")
                    + Text.count(first.size(), "distinct key") + ", but the filter is planned for "
                    + Text.count(plan.maxKeys()) + ". " + cure + (expires ? "" : whatForceDoes()));
        }
        // Only its builder keeps a filter that expires from pushing earlier keys out.
        if (variant instanceof LiveFilterProvider live && (hashes.hasEnded() || (distinct && !expires))) {
            MembershipFilter filter = live.create(spec);
            pour(first, filter, plan);
            return filter;
        }
        FilterBuilder builder = variant.builder(spec);
        pour(first, builder, plan);
        try {
            return builder.build();
        } catch (FilterFullException e) {
            throw full(plan, e);
        }
    }

    private String whatForceDoes() {
        return variant instanceof LiveFilterProvider ? " --force overfills it." : " --force builds it for all of them.";
    }

    private void pour(DistinctHashes first, KeySink sink, FilterPlan plan) throws IOException {
        try {
            first.drainTo(sink);
            hashes.drainTo(sink);
        } catch (FilterFullException e) {
            throw full(plan, e);
        }
    }

    private IllegalArgumentException full(FilterPlan plan, FilterFullException cause) {
        return new IllegalArgumentException(
                "the " + variant.name() + " filter, planned for " + Text.count(plan.maxKeys(), "key")
                        + ", has no room for the " + Text.count(hashes.count()) + " read so far. " + cure
                        + (distinct ? " If keys repeat, leave --distinct out." : ""),
                cause);
    }
}
