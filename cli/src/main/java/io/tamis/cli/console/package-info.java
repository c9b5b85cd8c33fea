/** Standard streams, notes and failures, as every command shows them. */
@NullMarked
package io.tamis.cli.console;

import org.jspecify.annotations.NullMarked;
