package io.tamis.redis.internal;

import io.tamis.redis.internal.Script.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Moves a snapshot in chunks, so that no command holds up the server, and its limit of 512 MB per value plays no part. */
final class Chunks {
    /** With its header a chunk fits into 1 MiB. The next size that Redis allocates is a quarter larger. */
    private static final int BYTES = (1 << 20) - 256;

    private Chunks() {}

    /** Another instance has taken over the lease, or the term has ended. */
    static final class LeaseLost extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** Writes under a lease, which every chunk renews. */
    static final class Upload extends OutputStream {
        private final Script script;
        private final String prefix;
        private final byte[] chunk = new byte[BYTES];
        private int filled;
        private long stored;

        Upload(Script script, String prefix) {
            this.script = script;
            this.prefix = prefix;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0, size; done < length; done += size) {
                if (filled == BYTES) {
                    store();
                }
                size = Math.min(length - done, BYTES - filled);
                System.arraycopy(bytes, offset + done, chunk, filled, size);
                filled += size;
            }
        }

        /** Stores the last chunk, and returns the length of all. */
        long finish() throws IOException {
            store();
            return stored;
        }

        private void store() throws IOException {
            byte[] data = filled == BYTES ? chunk : Arrays.copyOf(chunk, filled);
            if (!script.run("store", prefix, stored / BYTES, data).isOk()) {
                throw new LeaseLost();
            }
            stored += filled;
            filled = 0;
        }
    }

    /** Reads the snapshot with this prefix, and fails once another has taken its place. */
    static final class Download extends InputStream {
        private final Script script;
        private final String prefix;
        private InputStream chunk = InputStream.nullInputStream();
        private long left;
        private long next;

        Download(Script script, String prefix, long bytes) {
            this.script = script;
            this.prefix = prefix;
            this.left = bytes;
        }

        @Override
        public int read() throws IOException {
            return chunk().read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return length == 0 ? 0 : chunk().read(into, offset, length);
        }

        private InputStream chunk() throws IOException {
            if (chunk.available() == 0 && left > 0) {
                Reply reply = script.run("fetch", prefix + next);
                if (!reply.isOk()) {
                    throw new IOException("its chunk " + next + " is missing.");
                }
                chunk = new ByteArrayInputStream(reply.bytes(1));
                left -= reply.bytes(1).length;
                next++;
            }
            return chunk;
        }
    }
}
