package io.tamis.spi.internal.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** Replaces a file all at once or not at all: writes beside it, syncs and renames. */
public final class FileReplacement {
    /** As many as Linux follows before it reports a loop. */
    private static final int MAX_LINKS = 40;

    /** Writes the new contents. */
    public interface Contents {
        void writeTo(WritableByteChannel channel) throws IOException;
    }

    private FileReplacement() {}

    public static void replace(Path file, Contents contents) throws IOException {
        Path target = followLinks(file);
        Path directory = target.getParent();
        if (directory == null || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new IOException(file + ": is a directory or a device. Save to a file, or to an OutputStream.");
        }
        Path temporary = directory.resolve(".tamis-" + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel channel = FileAccess.createLike(target, temporary)) {
                contents.writeTo(channel);
                channel.force(true);
            }
            Files.move(temporary, target, ATOMIC_MOVE, REPLACE_EXISTING);
        } catch (IOException e) {
            delete(temporary, e);
            if (e instanceof NoSuchFileException && Files.notExists(directory)) {
                throw new NoSuchFileException(file.toString(), null, "its directory does not exist. Create it first.");
            }
            if (e instanceof AccessDeniedException && !Files.isWritable(directory)) {
                throw new AccessDeniedException(
                        file.toString(), null, "saving needs permission to write its directory.");
            }
            String reason = e.getMessage() == null ? e.toString() : e.getMessage();
            throw new IOException(file + ": was not saved, and any earlier file is unchanged: " + reason, e);
        } catch (RuntimeException | Error e) {
            delete(temporary, e);
            throw e;
        }
        syncDirectory(directory, file);
    }

    private static Path followLinks(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException(file + ": its symbolic links form a loop.");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void delete(Path temporary, Throwable failure) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    /** Makes a new or renamed file's name outlast a power cut, where the file system can. */
    public static void syncDirectory(Path directory, Path file) throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(directory);
        } catch (IOException | UnsupportedOperationException e) {
            return; // Windows and some file systems can't open a directory, and so have no way to sync it
        }
        sync(channel, file);
    }

    static void sync(FileChannel directory, Path file) throws IOException {
        try (directory) {
            directory.force(true);
        } catch (IOException e) {
            if (isUnsupported(e)) {
                return;
            }
            throw new IOException(
                    file + ": is in place, but may not outlast a power cut, since its directory could not be synced: "
                            + e,
                    e);
        }
    }

    /**
     * Some mounts answer EINVAL, since they can't sync a directory. Java gives only the error's text, in the system's
     * language, so it is compared with the same error from a device that can't be synced either.
     */
    private static boolean isUnsupported(IOException failure) {
        try (FileChannel device = FileChannel.open(Path.of("/dev/null"))) {
            device.force(true);
            return false;
        } catch (IOException unsupported) {
            return Objects.equals(unsupported.getMessage(), failure.getMessage());
        }
    }
}
