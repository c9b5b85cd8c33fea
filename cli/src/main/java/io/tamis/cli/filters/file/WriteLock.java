package io.tamis.cli.filters.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tamis.cli.console.Console;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes the processes that change one filter file take turns. A save replaces the filter file, so the lock is on an
 * empty file beside it. The system releases it when its owner dies.
 *
 * <p>The owner deletes the lock file before letting go. So whoever gets a lock must check that its file still has the
 * name, and start again if not.
 */
public final class WriteLock implements Closeable {
    public static final WriteLock NONE = new WriteLock(null, List.of());

    private final @Nullable Path file;

    /** On Unix, closing any channel to a file releases the lock. So that of the check stays open too. */
    private final List<FileChannel> channels;

    private WriteLock(@Nullable Path file, List<FileChannel> channels) {
        this.file = file;
        this.channels = channels;
    }

    /** Waits for as long as it takes, with a note. The filter file need not exist. */
    public static WriteLock take(Path filter, Console console) throws IOException {
        Path real = Files.exists(filter) ? filter.toRealPath() : filter;
        Path file = real.resolveSibling("." + real.getFileName() + ".lock");
        boolean noted = false;
        while (true) {
            List<FileChannel> channels = new ArrayList<>();
            try {
                channels.add(FileChannel.open(file, CREATE, WRITE));
                if (channels.get(0).tryLock() == null) {
                    if (!noted) {
                        console.note("waiting for another command that is changing " + filter + ".");
                    }
                    noted = true;
                    channels.get(0).lock();
                }
                channels.add(FileChannel.open(file, CREATE, WRITE));
                if (isLockedByThisProcess(channels.get(1))) {
                    WriteLock lock = new WriteLock(file, List.copyOf(channels));
                    channels.clear();
                    return lock;
                }
            } finally {
                closeAll(channels);
            }
        }
    }

    /** Java can't tell whether two channels lead to one file, except by refusing to lock that file twice. */
    private static boolean isLockedByThisProcess(FileChannel channel) throws IOException {
        try {
            channel.tryLock();
            return false;
        } catch (OverlappingFileLockException sameFile) {
            return true;
        }
    }

    private static void closeAll(List<FileChannel> channels) throws IOException {
        IOUtils.close(channels.toArray(Closeable[]::new));
    }

    @Override
    public synchronized void close() throws IOException {
        if (file != null && channels.get(0).isOpen()) {
            try {
                Files.deleteIfExists(file);
            } finally {
                closeAll(channels);
            }
        }
    }
}
