/**
 * Describes a filter or a variant, in words and as JSON. Start with {@link io.tamis.cli.filters.facts.Facts}.
 */
@NullMarked
package io.tamis.cli.filters.facts;

import org.jspecify.annotations.NullMarked;
