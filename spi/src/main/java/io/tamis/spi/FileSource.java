package io.tamis.spi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bytes of a filter file, from a channel whose size is known or from a stream, and the errors that name it. */
final class FileSource {
    /** Work on an open source. */
    interface Task<T> {
        T run(FileSource source) throws IOException;
    }

    private final String name;
    private final @Nullable FileChannel channel;
    private final InputStream stream;

    private FileSource(String name, @Nullable FileChannel channel, InputStream stream) {
        this.name = name;
        this.channel = channel;
        this.stream = stream;
    }

    static <T> T read(Path file, Task<T> task) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (attributes.isDirectory()) {
            throw new IOException(file + ": is a directory, not a filter file.");
        }
        if (attributes.isRegularFile()) {
            try (FileChannel channel = openChannel(file)) {
                if (channel != null) {
                    return task.run(new FileSource(file.toString(), channel, InputStream.nullInputStream()));
                }
            }
        }
        // A pipe, or a file system without channels.
        try (InputStream in = Files.newInputStream(file)) {
            return task.run(new FileSource(file.toString(), null, in));
        }
    }

    static <T> T read(InputStream in, Task<T> task) throws IOException {
        return task.run(new FileSource("the stream", null, Objects.requireNonNull(in, "in")));
    }

    private static @Nullable FileChannel openChannel(Path file) throws IOException {
        try {
            return FileChannel.open(file);
        } catch (UnsupportedOperationException e) {
            return null;
        }
    }

    /** Null for a stream. */
    @Nullable
    FileChannel channel() {
        return channel;
    }

    TransferBuffer newBuffer(long payloadBytes) {
        return channel != null ? TransferBuffer.forChannel() : TransferBuffer.forStream(payloadBytes);
    }

    /** Reads until the buffer is full or the source ends. */
    void fill(ByteBuffer buffer) throws IOException {
        if (channel == null) {
            int count = stream.readNBytes(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
            buffer.position(buffer.position() + count);
            return;
        }
        for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
            count = channel.read(buffer);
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
        long actual = channel == null ? claimed : channel.size();
        if (actual != claimed) {
            throw damaged((actual < claimed ? "its end is cut off" : "bytes follow its end") + ": it has " + actual
                    + " bytes, where its header says " + claimed);
        }
    }

    /** Puts the file's name before a provider's complaint. Errors that have it, or a type of their own, stay as they are. */
    IOException named(IOException e) {
        boolean plain = e.getClass() == IOException.class
                && !String.valueOf(e.getMessage()).startsWith(name + ": ");
        return plain ? refused(e.getMessage(), e) : e;
    }

    IOException cutOff() {
        return damaged("its end is cut off");
    }

    IOException damaged(String how) {
        return refused(
                "the filter file is damaged: " + how + (how.endsWith(".") ? "" : ".") + " Copy or build it again.");
    }

    IOException refused(@Nullable String reason) {
        return refused(reason, null);
    }

    /** Reasons quote the file's texts, whose control characters must not reach a terminal or a log. */
    IOException refused(@Nullable String reason, @Nullable Throwable cause) {
        return new IOException(name + ": " + String.valueOf(reason).replaceAll("\\p{Cc}", "?"), cause);
    }
}
