/**
 * A filter that survives a crash and is shared between processes: see {@link io.tamis.journal.JournaledFilter}. A {@link
 * io.tamis.journal.Journal} stores a snapshot and the log of the writes since, and every instance applies that log in
 * order to its own copy of the filter.
 *
 * <p>To read the code, start at {@code Copy}, which is the replicated state. {@code Follower} keeps it in step with the log,
 * and {@code Healing} restores a log that was lost. {@code Replica} runs them in {@code Rounds}, which callers wait for.
 */
@NullMarked
package io.tamis.journal;

import org.jspecify.annotations.NullMarked;
