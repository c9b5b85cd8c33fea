/**
 * Keeps a filter's readers, writers and snapshots apart. Start at {@code SoleWriter} for tables like a Bloom filter's,
 * and at {@code TableVersion} for those that move their entries. Not API.
 */
@NullMarked
package io.tamis.spi.internal.sync;

import org.jspecify.annotations.NullMarked;
