package io.tamis.spi;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Replaces a file all at once or not at all: writes beside it, syncs and renames. */
final class FileReplacement {
    /** As many as Linux follows before it reports a loop. */
    private static final int MAX_LINKS = 40;

    /** Writes the new contents. */
    interface Contents {
        void writeTo(WritableByteChannel channel) throws IOException;
    }

    private FileReplacement() {}

    static void replace(Path file, Contents contents) throws IOException {
        Path target = followLinks(file);
        Path directory = target.getParent();
        if (directory == null || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new IOException(file + ": is a directory or a device. Save to a file, or to an OutputStream.");
        }
        Path temporary = directory.resolve(".tamis-" + UUID.randomUUID() + ".tmp");
        Set<PosixFilePermission> permissions = permissionsOf(target);
        FileChannel channel = create(temporary, permissions, file);
        try {
            try (channel) {
                if (permissions != null && !permissions.equals(Files.getPosixFilePermissions(temporary))) {
                    Files.setPosixFilePermissions(temporary, permissions); // the umask took some away
                }
                contents.writeTo(channel);
                channel.force(true);
            }
            Files.move(temporary, target, ATOMIC_MOVE, REPLACE_EXISTING);
        } catch (IOException e) {
            delete(temporary, e);
            String reason = e.getMessage() == null ? e.toString() : e.getMessage();
            throw new IOException(file + ": was not saved, and any earlier file is unchanged: " + reason, e);
        } catch (RuntimeException | Error e) {
            delete(temporary, e);
            throw e;
        }
        syncDirectory(directory);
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

    /** The file may hold a hash key, so one that its owner has made private must stay so, also while it is written. */
    private static @Nullable Set<PosixFilePermission> permissionsOf(Path target) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        return view != null && Files.exists(target) ? view.readAttributes().permissions() : null;
    }

    private static FileChannel create(Path temporary, @Nullable Set<PosixFilePermission> permissions, Path file)
            throws IOException {
        try {
            return permissions == null
                    ? FileChannel.open(temporary, CREATE_NEW, WRITE)
                    : FileChannel.open(
                            temporary, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions));
        } catch (NoSuchFileException e) {
            throw new NoSuchFileException(file.toString(), null, "its directory does not exist. Create it first.");
        } catch (AccessDeniedException e) {
            throw new AccessDeniedException(file.toString(), null, "saving needs permission to write its directory.");
        }
    }

    private static void delete(Path temporary, Throwable failure) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    /** Makes the rename outlast a power cut. */
    private static void syncDirectory(Path directory) {
        try (FileChannel channel = FileChannel.open(directory)) {
            channel.force(true);
        } catch (IOException | UnsupportedOperationException e) {
            // Windows and some file systems can't sync a directory. The new file is in place all the same.
        }
    }
}
