/**
 * Runs keys through a filter in batches. Start with {@link io.tamis.cli.filters.stream.HashStream} for the commands that
 * change a filter, and {@link io.tamis.cli.filters.stream.SelectedOutput} for those that print keys.
 */
@NullMarked
package io.tamis.cli.filters.stream;

import org.jspecify.annotations.NullMarked;
