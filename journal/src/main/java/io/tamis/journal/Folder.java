package io.tamis.journal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tamis.spi.internal.file.FileReplacement;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The locked folder of a {@link FileJournal}. */
final class Folder implements Closeable {
    private static final Pattern PARTS = Pattern.compile("log-[0-9]+|snapshot-[0-9]+\\.tamis");

    /** What a crash leaves of a file that was being written. Format version 1 had a fixed name for that. */
    private static final Pattern UNFINISHED = Pattern.compile("\\.tamis-.*\\.tmp|head\\.new");

    interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }

    private interface Work {
        void run() throws IOException;
    }

    private final Path path;
    private final FileChannel guard;
    private final FileChannel lock;

    private Folder(Path path, FileChannel guard, FileChannel lock) {
        this.path = path;
        this.guard = guard;
        this.lock = lock;
    }

    /**
     * Closing any channel of a file drops the process's lock on it, so a second opener in this process must be stopped before
     * it touches the file "lock". The JVM itself keeps track of its locks, across class loaders, and does that at "guard".
     */
    static Folder lock(Path path) throws IOException {
        create(path.toAbsolutePath());
        FileChannel guard = lock(path, "guard");
        try {
            return new Folder(path, guard, lock(path, "lock"));
        } catch (IOException | RuntimeException failure) {
            guard.close();
            throw failure;
        }
    }

    private static FileChannel lock(Path folder, String name) throws IOException {
        FileChannel channel = FileChannel.open(folder.resolve(name), CREATE, WRITE);
        try {
            if (channel.tryLock() != null) {
                return channel;
            }
            throw new IOException(folder + ": another process has the journal open. Stop that one, or share the filter"
                    + " through io.tamis:tamis-redis.");
        } catch (IOException | RuntimeException failure) {
            channel.close();
            if (failure instanceof OverlappingFileLockException) {
                throw new IOException(
                        folder + ": the journal is open in this process already. Share that filter between"
                                + " threads, or close it first.");
            }
            throw failure;
        }
    }

    /** A new folder survives a power cut only once its parent has been synced. */
    private static void create(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        create(parent);
        try {
            Files.createDirectories(folder);
        } catch (FileAlreadyExistsException file) {
            throw new IOException(folder + " is a file, and a journal needs a folder of its own.", file);
        }
        despiteInterrupts(() -> FileReplacement.syncDirectory(parent, folder));
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    /** Writes a file all at once, so that it survives a power cut. */
    void write(String name, Writer content) throws IOException {
        despiteInterrupts(() ->
                FileReplacement.replace(resolve(name), channel -> content.writeTo(Channels.newOutputStream(channel))));
    }

    /** Makes the names in the folder survive a power cut. */
    void sync() throws IOException {
        despiteInterrupts(() -> FileReplacement.syncDirectory(path, path));
    }

    /** An interrupt closes a channel. The journal serves other callers too, so the work is then done again. */
    private static void despiteInterrupts(Work work) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    work.run();
                    return;
                } catch (IOException failure) {
                    if (!Thread.currentThread().isInterrupted()) {
                        throw failure;
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns the names of the logs and snapshots. */
    List<String> parts() throws IOException {
        return names(PARTS);
    }

    private List<String> names(Pattern pattern) throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(pattern.asMatchPredicate())
                    .toList();
        }
    }

    void deletePartsBut(Set<String> kept) throws IOException {
        for (String name : parts()) {
            if (!kept.contains(name)) {
                Files.delete(resolve(name));
            }
        }
    }

    void deleteUnfinished() throws IOException {
        for (String name : names(UNFINISHED)) {
            Files.delete(resolve(name));
        }
    }

    @Override
    public void close() throws IOException {
        try (guard) {
            lock.close();
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
