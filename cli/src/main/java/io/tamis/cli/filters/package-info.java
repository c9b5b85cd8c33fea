/** The commands for filter files: build, query, inspect, merge and variants. */
@NullMarked
package io.tamis.cli.filters;

import org.jspecify.annotations.NullMarked;
