/**
 * Membership filters: compact sets that answer "certainly absent" or "probably present".
 *
 * <pre>{@code
 * MembershipFilter seen = Filters.create("bloom", FilterSpec.of(1_000_000, 0.01));
 * seen.add("https://example.org/a");
 * seen.mightContain("https://example.org/a"); // true, always
 * }</pre>
 *
 * <p>This package holds what a user calls. Start at {@link io.tamis.spi.MembershipFilter}, and at the three entrances:
 * {@link io.tamis.spi.Filters} makes a filter from a {@link io.tamis.spi.FilterSpec}, {@link io.tamis.spi.FilterFiles}
 * saves and loads it, and {@link io.tamis.spi.FilterGate} puts it in front of a store.
 */
@NullMarked
package io.tamis.spi;

import org.jspecify.annotations.NullMarked;
