/**
 * What the author of a variant builds on. Start at {@link io.tamis.spi.provider.AbstractLiveProvider}. Users of filters
 * need nothing from here.
 *
 * <p>A variant is a {@link io.tamis.spi.provider.Shape} (sizing and the model of the false-positive rate), a
 * {@link io.tamis.spi.provider.FilterTable} (the structure, on hashes), a filter that extends
 * {@link io.tamis.spi.provider.LockedFilter} or {@link io.tamis.spi.provider.AtomicFilter}, and a provider that extends
 * {@link io.tamis.spi.provider.AbstractLiveProvider}. The base classes supply hashing, batches, thread safety,
 * freezing, builders, budgets and files.
 */
@NullMarked
package io.tamis.spi.provider;

import org.jspecify.annotations.NullMarked;
