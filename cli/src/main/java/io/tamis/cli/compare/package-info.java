/** The {@code compare} command: its options, its progress, and the saving of what has finished. */
@NullMarked
package io.tamis.cli.compare;

import org.jspecify.annotations.NullMarked;
