package io.tamis.ribbon;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;

/**
 * The bumped ribbon filter: 6.8 bits per key at 1%, about 2% above the theoretical minimum for any filter. It is for a
 * set that is built once and then only read, and whose memory matters more than the last nanoseconds of a lookup.
 *
 * <pre>{@code
 * FilterBuilder builder = RibbonFilter.builder(FilterSpec.of(keys.length, 0.01));
 * builder.addAll(keys);
 * FilterView blocked = builder.build();
 * }</pre>
 *
 * <p>Each key is a linear equation over GF(2): the xor of some of 64 consecutive rows equals its fingerprint. A layer has
 * fewer rows than keys, so that hardly a row stays unused, and the keys that don't fit are <i>bumped</i> to the next, smaller
 * layer. From Dillinger, Hübschle-Schneider, Sanders and Walzer, <i>Fast Succinct Retrieval and Approximate Membership Using
 * Ribbon</i> (2022).
 *
 * <p>The builder keeps 8 bytes for each add and takes at most 24 bytes per add while it builds. Repeats are welcome in
 * any number. It sizes the table for the distinct keys that it really got, up to 1.5 billion, and the filter's
 * {@code spec()} has that number. So the target false-positive rate holds for more keys than planned too. With a
 * {@linkplain FilterSpec#ofBytes memory budget}, the filter gets the lowest rate that the budget allows for those keys.
 * One spec and one set of keys always give the same bits.
 *
 * <p>It can also have {@linkplain io.tamis.spi.ExceptingBuilder exceptions}, and take small
 * {@linkplain io.tamis.spi.UpdateBuilder updates}.
 *
 * <p>The built filter is safe for any number of threads, and so is the builder unless the spec is single-threaded.
 */
public final class RibbonFilter {
    private RibbonFilter() {}

    /**
     * Returns an empty builder, with no need for {@link java.util.ServiceLoader}.
     *
     * @throws IllegalArgumentException if the spec cannot be honoured, with the reason and the nearest that can
     */
    public static FilterBuilder builder(FilterSpec spec) {
        return new RibbonProvider().builder(spec);
    }
}
