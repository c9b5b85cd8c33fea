/**
 * Turns keys into 64-bit hashes, one at a time or in batches. Start at {@code HashFunction}. Not API.
 */
@NullMarked
package io.tamis.spi.internal.hash;

import org.jspecify.annotations.NullMarked;
