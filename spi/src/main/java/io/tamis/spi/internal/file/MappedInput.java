package io.tamis.spi.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Maps a payload. A process may have only so many mappings, so all sections that fit one buffer share it. */
final class MappedInput extends PayloadInput {
    /** A smaller payload is copied off the heap. Linux's default of 65,530 mappings then reaches at least 16 GiB. */
    static final int FEWEST_MAPPED_BYTES = 1 << 18;

    private final FileChannel channel;
    private final long end;

    /** What is left of the last mapping. It starts at the next section. */
    private ByteBuffer window = ByteBuffer.allocate(0);

    /** The channel stands at the start of the payload. */
    MappedInput(FileSource source, FileHeader header, FileChannel channel) throws IOException {
        super(source, header);
        this.channel = channel;
        this.end = channel.position() + header.payloadBytes();
    }

    /** Verifies the checksum by reading, not through a mapping: there a disk error would crash the JVM. */
    void verify(CRC32C checksum) throws IOException {
        try (CheckedReader reader = new CheckedReader(source, header, checksum)) {
            for (long left = header.payloadBytes(); left > 0; ) {
                left -= reader.readChunk(left).remaining();
            }
            reader.checkTrailer();
        }
    }

    @Override
    public boolean frozen() {
        return true;
    }

    @Override
    Words next(int count) throws IOException {
        if (count <= Words.MAPPING_LENGTH) {
            return Words.wrap(inOneBuffer(count));
        }
        long position = end - bytesLeft();
        window = ByteBuffer.allocate(0);
        List<LongBuffer> mappings = new ArrayList<>();
        for (int left = count; left > 0; left -= Words.MAPPING_LENGTH) {
            long bytes = (long) Math.min(left, Words.MAPPING_LENGTH) * Long.BYTES;
            mappings.add(map(position, bytes).order(LITTLE_ENDIAN).asLongBuffer());
            position += bytes;
        }
        return Words.mapped(mappings);
    }

    @Override
    PackedBits nextPacked(int count) throws IOException {
        return PackedBits.wrap(inOneBuffer(count));
    }

    private ByteBuffer inOneBuffer(int count) throws IOException {
        if (window.remaining() < count * Long.BYTES) {
            window = map(end - bytesLeft(), Math.min(bytesLeft(), Integer.MAX_VALUE));
        }
        return BufferInput.take(window, count);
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
        if (channel == null) {
            throw cannotMap(source);
        }
        try {
            channel.map(FileChannel.MapMode.READ_ONLY, 0, 0);
            return channel;
        } catch (UnsupportedOperationException e) {
            throw cannotMap(source);
        }
    }

    private static IOException cannotMap(FileSource source) {
        return source.refused("only a regular file on disk can be mapped. Load it, or copy it there first.");
    }
}
