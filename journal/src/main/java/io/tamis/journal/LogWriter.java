package io.tamis.journal;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;

/** Appends to the newest file of a folder's log. It uses nothing that an interrupt of one caller would close for all. */
final class LogWriter implements Closeable {
    private final Path path;
    private final RandomAccessFile file;

    /** Only a channel's force gets past the disk's own cache on macOS. */
    private final AsynchronousFileChannel channel;

    private long length;

    /** Opens the file, and cuts it to this length. */
    LogWriter(Path path, long length) throws IOException {
        this.path = path;
        this.length = length;
        this.file = new RandomAccessFile(path.toFile(), "rw");
        try {
            file.setLength(length);
            this.channel = AsynchronousFileChannel.open(path, WRITE);
        } catch (IOException failure) {
            file.close();
            throw failure;
        }
    }

    long length() {
        return length;
    }

    /** @throws UnknownOutcomeException if the write failed, and could not be taken back */
    void append(byte[] record, boolean sync) throws IOException {
        try {
            file.seek(length);
            file.write(record);
            if (sync) {
                sync();
            }
            length += record.length;
        } catch (IOException cause) {
            IOException named = new IOException(path + ": " + cause.getMessage(), cause);
            try {
                file.setLength(length);
                sync();
            } catch (IOException again) {
                named.addSuppressed(again);
                throw new UnknownOutcomeException(named);
            }
            throw named;
        }
    }

    void sync() throws IOException {
        channel.force(true);
    }

    @Override
    public void close() throws IOException {
        try (file) {
            channel.close();
        }
    }
}
