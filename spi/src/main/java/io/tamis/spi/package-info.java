/**
 * Membership filters: compact sets that answer "certainly absent" or "probably present".
 *
 * <pre>{@code
 * MembershipFilter seen = Filters.create("bloom", FilterSpec.of(1_000_000, 0.01));
 * seen.add("https://example.org/a");
 * seen.mightContain("https://example.org/a"); // true, always
 * }</pre>
 *
 * <p>A key is a sequence of bytes: a {@code String} is its UTF-8 bytes and a {@code long} its eight little-endian
 * bytes. A {@link io.tamis.spi.KeyHasher} turns it into 64 bits once, and a filter sees only those.
 */
@NullMarked
package io.tamis.spi;

import org.jspecify.annotations.NullMarked;
