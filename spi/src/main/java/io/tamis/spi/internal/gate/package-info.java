/**
 * Keeps a gate's filter in step with its store. Start at {@code GateFilter}, which {@code LocalFilter} implements for one
 * process and a journal for several. Both take time, threads and chance from {@code Scheduler}. Not API.
 */
@NullMarked
package io.tamis.spi.internal.gate;

import org.jspecify.annotations.NullMarked;
