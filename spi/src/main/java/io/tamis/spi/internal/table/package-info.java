/**
 * Makes a filter of a variant's table: sizing, views, builders, the rules of a merge and the choice of kernels. Start at
 * {@code TableView}, which every filter extends. Not API.
 */
@NullMarked
package io.tamis.spi.internal.table;

import org.jspecify.annotations.NullMarked;
