package io.tamis.cli.keys;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A stream whose first bytes can be looked at before they are read. Unlike a pushback stream, it never waits for more
 * while it has something to give, so someone who types keys gets an answer to the first.
 */
final class Peeked extends InputStream {
    private static final int HEAD_BYTES = 4096;
    private static final int LONGEST_SIGNATURE = 16;

    private final InputStream rest;
    private final ByteBuffer head;

    Peeked(InputStream in) throws IOException {
        byte[] bytes = new byte[HEAD_BYTES];
        int length = 0;
        while (length < LONGEST_SIGNATURE && (length == 0 || bytes[length - 1] != '\n')) {
            int read = in.read(bytes, length, bytes.length - length);
            if (read < 0) {
                break;
            }
            length += read;
        }
        this.rest = in;
        this.head = ByteBuffer.wrap(Arrays.copyOf(bytes, length));
    }

    byte[] head() {
        byte[] bytes = new byte[head.limit()];
        head.get(0, bytes);
        return bytes;
    }

    @Override
    public int read() throws IOException {
        return head.hasRemaining() ? Byte.toUnsignedInt(head.get()) : rest.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!head.hasRemaining()) {
            return rest.read(buffer, offset, length);
        }
        int count = Math.min(length, head.remaining());
        head.get(buffer, offset, count);
        return count;
    }

    @Override
    public int available() throws IOException {
        return head.hasRemaining() ? head.remaining() : rest.available();
    }

    @Override
    public void close() throws IOException {
        rest.close();
    }
}
