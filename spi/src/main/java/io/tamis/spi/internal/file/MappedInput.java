package io.tamis.spi.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Maps a payload. A process may have only so many mappings, so all sections that fit one buffer share it. */
final class MappedInput extends BufferInput {
    /** A smaller payload is copied off the heap. Linux's default of 65,530 mappings then reaches at least 16 GiB. */
    static final int FEWEST_MAPPED_BYTES = 1 << 18;

    private final FileChannel channel;
    private final long end;

    /** The channel stands at the start of the payload. */
    MappedInput(FileSource source, FileHeader header, FileChannel channel) throws IOException {
        super(source, header, ByteBuffer.allocate(0));
        this.channel = channel;
        this.end = channel.position() + header.payloadBytes();
    }

    /** Verifies the checksum by reading, not through a mapping: there a disk error would crash the JVM. */
    @Override
    void verify(CRC32C checksum) throws IOException {
        try (CheckedReader reader = new CheckedReader(source, header, checksum)) {
            for (long left = header.payloadBytes(); left > 0; ) {
                left -= reader.readChunk(left).remaining();
            }
            reader.checkTrailer();
        }
    }

    @Override
    Words next(int count) throws IOException {
        if (count <= Words.MAPPING_LENGTH) {
            return super.next(count);
        }
        long position = end - bytesLeft();
        rest = ByteBuffer.allocate(0);
        List<LongBuffer> mappings = new ArrayList<>();
        for (int left = count; left > 0; left -= Words.MAPPING_LENGTH) {
            long bytes = (long) Math.min(left, Words.MAPPING_LENGTH) * Long.BYTES;
            mappings.add(map(position, bytes).order(LITTLE_ENDIAN).asLongBuffer());
            position += bytes;
        }
        return Words.mapped(mappings);
    }

    @Override
    ByteBuffer take(int count) throws IOException {
        if (rest.remaining() < count * Long.BYTES) {
            rest = map(end - bytesLeft(), Math.min(bytesLeft(), Integer.MAX_VALUE));
        }
        return super.take(count);
    }

    private ByteBuffer map(long position, long bytes) throws IOException {
        try {
            return channel.map(FileChannel.MapMode.READ_ONLY, position, bytes);
        } catch (IOException e) {
            throw source.raise(e);
        }
    }

    /** Refuses a source that can't be mapped, also while its filter is small enough to be copied. */
    static FileChannel channelOf(FileSource source) throws IOException {
        FileChannel channel = source.channel();
        try {
            if (channel != null) {
                channel.map(FileChannel.MapMode.READ_ONLY, 0, 0);
                return channel;
            }
        } catch (UnsupportedOperationException e) {
            // It gets the same refusal.
        }
        throw source.refused("only a regular file on disk can be mapped. Load it, or copy it there first.");
    }
}
