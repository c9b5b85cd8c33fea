package io.tamis.journal;

import io.tamis.journal.internal.Store;
import java.io.Closeable;
import java.io.IOException;

/**
 * The place where a {@link JournaledFilter} keeps its snapshot and its log: a {@link FileJournal}, or a journal in Redis
 * from {@code tamis-redis} or {@code tamis-spring}. Hand it to {@link JournaledFilter#open}, which takes it over.
 */
public interface Journal extends Closeable {
    /** Returns what the filter reads and writes. That is not API. */
    Store store();

    @Override
    default void close() throws IOException {
        store().close();
    }
}
