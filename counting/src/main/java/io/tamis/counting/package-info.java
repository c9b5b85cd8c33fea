/** A counting Bloom filter. */
@NullMarked
package io.tamis.counting;

import org.jspecify.annotations.NullMarked;
