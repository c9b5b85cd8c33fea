package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** Text in another encoding, as UTF-8. What can't be decoded becomes NUL, which {@link Lines} refuses by line. */
final class Transcoder extends InputStream {
    private final Reader text;
    private final char[] chars = new char[1 << 14];
    private ByteBuffer pending = ByteBuffer.allocate(0);

    Transcoder(InputStream in, Charset encoding) {
        this.text = new InputStreamReader(
                in,
                encoding.newDecoder()
                        .replaceWith("\0")
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!pending.hasRemaining()) {
            // A decoder never splits a surrogate pair between two reads of this size.
            int count = text.read(chars);
            if (count < 0) {
                return -1;
            }
            pending = ByteBuffer.wrap(new String(chars, 0, count).getBytes(UTF_8));
        }
        int count = Math.min(length, pending.remaining());
        pending.get(buffer, offset, count);
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int available() throws IOException {
        return pending.hasRemaining() || text.ready() ? 1 : 0;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
