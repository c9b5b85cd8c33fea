/**
 * The commands for filter files, one class each, and nothing else. Start with {@link
 * io.tamis.cli.filters.InspectCommand}, the shortest. Their helpers are in the packages below this one.
 */
@NullMarked
package io.tamis.cli.filters;

import org.jspecify.annotations.NullMarked;
