/**
 * Opens, locks and replaces filter files. Start with {@link io.tamis.cli.filters.file.FilterOpener} for reading, and
 * {@link io.tamis.cli.filters.file.Destination} for writing.
 */
@NullMarked
package io.tamis.cli.filters.file;

import org.jspecify.annotations.NullMarked;
