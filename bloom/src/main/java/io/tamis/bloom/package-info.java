/** Classic and split-block Bloom filters. */
@NullMarked
package io.tamis.bloom;

import org.jspecify.annotations.NullMarked;
