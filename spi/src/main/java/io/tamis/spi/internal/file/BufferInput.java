package io.tamis.spi.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Hands out slices of a payload that lies in a buffer, without a copy. */
class BufferInput extends PayloadInput {
    /** Starts at the next section. */
    ByteBuffer rest;

    /** The payload and its checksum start at the buffer's position. Takes the buffer over. */
    BufferInput(FileSource source, FileHeader header, ByteBuffer rest) {
        super(source, header);
        this.rest = rest.order(LITTLE_ENDIAN);
    }

    /** Verifies the payload with a checksum that has seen the header. */
    void verify(CRC32C checksum) throws IOException {
        int length = (int) header.payloadBytes();
        checksum.update(rest.slice(rest.position(), length));
        CheckedReader.compare(source, (int) checksum.getValue(), rest.getInt(rest.position() + length));
    }

    @Override
    public boolean frozen() {
        return true;
    }

    @Override
    Words next(int count) throws IOException {
        return Words.wrap(take(count));
    }

    @Override
    PackedBits nextPacked(int count) throws IOException {
        return PackedBits.wrap(take(count));
    }

    /** Returns the words at the buffer's position, and moves past them. */
    ByteBuffer take(int count) throws IOException {
        ByteBuffer words = rest.slice(rest.position(), count * Long.BYTES);
        rest.position(rest.position() + count * Long.BYTES);
        return words;
    }
}
