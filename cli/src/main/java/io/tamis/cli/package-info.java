/** The {@code tamis} command. Nothing here is API. */
@NullMarked
package io.tamis.cli;

import org.jspecify.annotations.NullMarked;
