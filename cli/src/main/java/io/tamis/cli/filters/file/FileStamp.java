package io.tamis.cli.filters.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A file as it was when it was mapped. A mapping shows later writes to the file, which would give wrong answers. */
public record FileStamp(Path file, @Nullable Object identity, long size, FileTime modified) {
    public static FileStamp of(Path file) throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        return new FileStamp(file, now.fileKey(), now.size(), now.lastModifiedTime());
    }

    /** Not {@code equals}, whose first call on a record takes a twentieth of a small query's time. */
    boolean matches(FileStamp other) {
        return Objects.equals(identity, other.identity) && size == other.size && modified.equals(other.modified);
    }

    /** Reading a file that is being overwritten gives any answer or any failure. Either way, that is the cause. */
    public <T> T guard(IOSupplier<T> reading) throws IOException {
        T result;
        try {
            result = reading.get();
        } catch (IOException | RuntimeException | InternalError e) {
            requireUnchanged();
            throw e;
        }
        requireUnchanged();
        return result;
    }

    /** A file that was deleted, or replaced by a rename, lives on unchanged in its mapping. */
    private void requireUnchanged() throws IOException {
        FileStamp now;
        try {
            now = of(file);
        } catch (NoSuchFileException deleted) {
            return;
        }
        if (Objects.equals(identity, now.identity) && !matches(now)) {
            throw new IOException(file + " changed while it was being read, so the command stopped. Run it again. To"
                    + " replace a filter that is in use, copy the new one beside it and rename that with mv.");
        }
    }
}
