package io.tamis.spi.internal.file;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The bytes of a filter file, from a channel, a stream or a buffer, and the errors that name it. */
public final class FileSource {
    /** Work on an open source. */
    public interface Task<T> {
        T run(FileSource source) throws IOException;
    }

    /** Reads until the buffer is full or the source ends. */
    private interface Filler {
        void fill(ByteBuffer buffer) throws IOException;
    }

    static final long UNKNOWN_SIZE = -1;

    private final String name;
    private final @Nullable FileChannel channel;
    private final Filler filler;
    private final long size;

    /** Whether other data may follow the filter. */
    private final boolean embedded;

    /** The last exception that came from here, and so is no provider's complaint about the contents. */
    private @Nullable Exception raised;

    private FileSource(String name, @Nullable FileChannel channel, Filler filler, long size, boolean embedded) {
        this.name = name;
        this.channel = channel;
        this.filler = filler;
        this.size = size;
        this.embedded = embedded;
    }

    /** Reads a file that holds one filter and nothing else. */
    public static <T> T read(Path file, Task<T> task) throws IOException {
        return read(file, 0, false, task);
    }

    public static <T> T read(Path file, long offset, boolean embedded, Task<T> task) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (attributes.isDirectory()) {
            throw new FilterFileException(file + ": is a directory, not a filter file.");
        }
        String name = embedded ? file + " at byte " + offset : file.toString();
        if (attributes.isRegularFile()) {
            try (FileChannel channel = openChannel(file)) {
                if (channel != null) {
                    long size = Math.max(0, channel.size() - offset);
                    channel.position(Math.min(offset, channel.size()));
                    return task.run(new FileSource(name, channel, buffer -> fill(buffer, channel), size, embedded));
                }
            }
        }
        // A pipe, or a file system without channels.
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            return task.run(of(name, in));
        }
    }

    public static FileSource of(InputStream in) {
        return of("the stream", Objects.requireNonNull(in, "in"));
    }

    private static FileSource of(String name, InputStream in) {
        Filler filler = buffer -> buffer.position(buffer.position()
                + in.readNBytes(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining()));
        return new FileSource(name, null, filler, UNKNOWN_SIZE, true);
    }

    /** Reads from the buffer's position on, and moves it. */
    public static FileSource of(String name, ByteBuffer bytes, boolean embedded) {
        Filler filler = buffer -> {
            int count = Math.min(buffer.remaining(), bytes.remaining());
            buffer.put(bytes.slice(bytes.position(), count));
            bytes.position(bytes.position() + count);
        };
        return new FileSource(name, null, filler, bytes.remaining(), embedded);
    }

    private static @Nullable FileChannel openChannel(Path file) throws IOException {
        try {
            return FileChannel.open(file);
        } catch (UnsupportedOperationException e) {
            return null;
        }
    }

    private static void fill(ByteBuffer buffer, FileChannel channel) throws IOException {
        for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
            count = channel.read(buffer);
        }
    }

    /** Null unless the source is a regular file. */
    @Nullable
    FileChannel channel() {
        return channel;
    }

    boolean hasKnownSize() {
        return size != UNKNOWN_SIZE;
    }

    TransferBuffer newBuffer(long payloadBytes) {
        return channel != null ? TransferBuffer.forChannel() : TransferBuffer.forStream(payloadBytes);
    }

    /** Reads until the buffer is full or the source ends. */
    void fill(ByteBuffer buffer) throws IOException {
        try {
            filler.fill(buffer);
        } catch (IOException | RuntimeException failure) {
            raised = failure;
            throw failure;
        }
    }

    void readFully(ByteBuffer buffer) throws IOException {
        fill(buffer);
        if (buffer.hasRemaining()) {
            throw cutOff();
        }
    }

    /** Compares the length that the header claims with the true one, where that is known. */
    void checkLength(long claimed) throws IOException {
        if (hasKnownSize() && (size < claimed || (size > claimed && !embedded))) {
            throw damaged((size < claimed ? "its end is cut off" : "bytes follow its end") + ": it has " + size
                    + " bytes, where its header says " + claimed);
        }
    }

    /** Returns what to throw for the failure of a provider's {@code read}. The source's own failure comes first. */
    IOException blame(Exception failure) {
        if (raised instanceof RuntimeException own) {
            throw own;
        }
        if (raised instanceof IOException own) {
            return own;
        }
        if (failure instanceof IOException complaint) {
            boolean aboutContents =
                    complaint.getClass() == IOException.class || complaint instanceof DamagedFilterException;
            return aboutContents
                    ? causedBy(complaint, refused(DamagedFilterException::new, complaint.getMessage()))
                    : complaint;
        }
        return causedBy(failure, damaged("its provider did not foresee its contents: " + failure));
    }

    static IOException causedBy(Throwable cause, IOException exception) {
        exception.initCause(cause);
        return exception;
    }

    IOException cutOff() {
        return damaged("its end is cut off");
    }

    IOException damaged(String how) {
        return refused(
                DamagedFilterException::new,
                "the filter file is damaged: " + how + (how.endsWith(".") ? "" : ".") + " Copy or build it again.");
    }

    IOException refused(String reason) {
        return refused(FilterFileException::new, reason);
    }

    /** Reasons quote the file's texts, whose control characters must not reach a terminal or a log. */
    IOException refused(Function<String, IOException> kind, @Nullable String reason) {
        return raise(kind.apply(name + ": " + String.valueOf(reason).replaceAll("\\p{Cc}", "?")));
    }

    /** Marks a failure as the source's own. */
    IOException raise(IOException failure) {
        raised = failure;
        return failure;
    }
}
