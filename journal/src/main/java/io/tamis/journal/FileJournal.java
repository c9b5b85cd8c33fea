package io.tamis.journal;

import io.tamis.journal.internal.Store;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A journal in a folder, for one process at a time. It needs no server. Safe for any number of threads.
 *
 * <pre>{@code
 * try (JournaledFilter seen = JournaledFilter.open(FileJournal.open(folder), "bloom", spec)) {
 *     seen.add(id); // survives kill -9 and a power cut from here on
 * }
 * }</pre>
 *
 * <p>A last record that a crash left incomplete is moved to a file of its own. Any other damage is refused, with the name of
 * the file.
 */
public final class FileJournal implements Journal {
    private final FolderStore store;

    private FileJournal(FolderStore store) {
        this.store = store;
    }

    /**
     * Opens the journal in a folder, which is created if need be. A write that has returned survives {@code kill -9} and a
     * power cut; concurrent writers share a sync.
     *
     * @throws IOException if it is open already, in this process or another, or if it is damaged
     */
    public static FileJournal open(Path folder) throws IOException {
        return new FileJournal(FolderStore.open(folder, true));
    }

    /**
     * Opens a journal whose writes don't wait for the disk. They survive {@code kill -9}, but a power cut or a crash of the
     * operating system can lose the latest ones, or leave a log that is refused as damaged.
     */
    public static FileJournal openWithoutSync(Path folder) throws IOException {
        return new FileJournal(FolderStore.open(folder, false));
    }

    @Override
    public Store store() {
        return store;
    }

    @Override
    public String toString() {
        return store.toString();
    }
}
