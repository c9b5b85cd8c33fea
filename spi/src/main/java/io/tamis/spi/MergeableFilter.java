package io.tamis.spi;

import java.util.Optional;

/**
 * A filter that can take in the keys of another one of its variant, shape and hasher.
 *
 * <pre>{@code
 * MergeableFilter all = Filters.create("bloom", spec, MergeableFilter.class); // planned for the union
 * all.merge(shard); // created from the same spec
 * }</pre>
 *
 * <p>Unless single-threaded, both filters may be in use by other threads, which may also merge them the other way.
 */
public interface MergeableFilter extends MembershipFilter {
    /**
     * Adds the keys of a live, frozen or mapped filter, which does not change. Merging a filter with itself changes
     * nothing. The result may exceed the target false-positive rate, which {@link #stats()} then shows.
     *
     * @throws RefusedMergeException if {@link #whyCannotMerge} gives a reason; nothing changes
     * @throws FilterFullException if the keys don't fit; nothing changes
     */
    void merge(FilterView other);

    /** Tells whether {@link #merge} accepts the other filter's variant, shape and hasher. Its keys may still not fit. */
    default boolean canMerge(FilterView other) {
        return whyCannotMerge(other).isEmpty();
    }

    /** Returns why {@link #merge} would refuse the other filter and what to do about it, or nothing if it would not. */
    Optional<String> whyCannotMerge(FilterView other);
}
