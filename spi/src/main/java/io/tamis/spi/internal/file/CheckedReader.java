package io.tamis.spi.internal.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Reads a payload a chunk at a time, and compares its checksum with the one that follows it. */
final class CheckedReader implements AutoCloseable {
    private final FileSource source;
    private final CRC32C checksum;
    private final TransferBuffer buffer;

    /** The source stands at the start of the payload, and the checksum has seen the header. */
    CheckedReader(FileSource source, FileHeader header, CRC32C checksum) {
        this.source = source;
        this.checksum = checksum;
        this.buffer = source.newBuffer(header.payloadBytes());
    }

    /** Reads this many bytes, or as many as the buffer holds, and takes them into the checksum. */
    ByteBuffer readChunk(long bytes) throws IOException {
        ByteBuffer chunk = buffer.upTo(bytes);
        source.readFully(chunk);
        checksum.update(chunk.flip());
        return chunk.flip();
    }

    void checkTrailer() throws IOException {
        int computed = (int) checksum.getValue();
        compare(source, computed, readChunk(HeaderCodec.CHECKSUM_BYTES).getInt());
    }

    static void compare(FileSource source, int computed, int saved) throws IOException {
        if (computed != saved) {
            throw source.damaged("its checksum does not match");
        }
    }

    @Override
    public void close() {
        buffer.close();
    }
}
