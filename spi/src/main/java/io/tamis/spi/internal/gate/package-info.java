/**
 * Keeps a gate's filter in step with its store. Start at {@code SharedFilter}, which a journal implements. Not API.
 */
@NullMarked
package io.tamis.spi.internal.gate;

import org.jspecify.annotations.NullMarked;
