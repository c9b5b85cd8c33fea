package io.tamis.spi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Maps a payload, section by section. */
final class MappedInput extends PayloadInput {
    /** A section under a cache line is a variant's bookkeeping, and is copied: a process may have only so many mappings. */
    private static final int FEWEST_MAPPED_WORDS = 8;

    private long position;

    MappedInput(FileSource source, FilterHeader header, CRC32C checksum) {
        super(source, header, checksum);
        this.position = header.fileBytes() - header.payloadBytes() - HeaderCodec.CHECKSUM_BYTES;
    }

    /** Verifies the checksum by reading, not through a mapping: there a disk error would crash the JVM. */
    void verify() throws IOException {
        for (long left = header.payloadBytes(); left > 0; ) {
            left -= readChunk(left).remaining();
        }
        checkTrailer();
    }

    @Override
    public boolean frozen() {
        return true;
    }

    @Override
    Words next(int count) throws IOException {
        FileChannel channel = source.channel();
        if (channel == null) {
            throw cannotMap();
        }
        if (count < FEWEST_MAPPED_WORDS) {
            ByteBuffer copy = ByteBuffer.allocate(count * Long.BYTES).order(LITTLE_ENDIAN);
            channel.position(position);
            source.readFully(copy);
            position += copy.capacity();
            long[] words = new long[count];
            copy.flip().asLongBuffer().get(words);
            return Words.of(words);
        }
        List<LongBuffer> mappings = new ArrayList<>();
        for (int left = count; left > 0; left -= Words.MAPPING_LENGTH) {
            long bytes = (long) Math.min(left, Words.MAPPING_LENGTH) * Long.BYTES;
            try {
                ByteBuffer mapping = channel.map(FileChannel.MapMode.READ_ONLY, position, bytes);
                mappings.add(mapping.order(LITTLE_ENDIAN).asLongBuffer());
            } catch (UnsupportedOperationException e) {
                throw cannotMap();
            }
            position += bytes;
        }
        return Words.mapped(mappings);
    }

    private IOException cannotMap() {
        return source.refused("only a regular file on disk can be mapped. Load it, or copy it there first.");
    }

    @Override
    void finish() {
        // The checksum was verified, or waived, before the first word.
    }
}
