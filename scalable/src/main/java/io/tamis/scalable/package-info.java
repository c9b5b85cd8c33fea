/** Layered Bloom filters: one that grows without a plan, and one that forgets. */
@NullMarked
package io.tamis.scalable;

import org.jspecify.annotations.NullMarked;
