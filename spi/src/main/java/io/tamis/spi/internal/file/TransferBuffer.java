package io.tamis.spi.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * The buffer through which words pass between a filter and its file. It is small enough to stay in the cache from the
 * copy to the checksum to the system call. Direct ones are reused, since only a garbage collection would free them.
 */
final class TransferBuffer implements AutoCloseable {
    private static final int BYTES = 1 << 18;
    private static final Queue<ByteBuffer> SPARE = new ArrayBlockingQueue<>(8);

    private final ByteBuffer buffer;

    private TransferBuffer(ByteBuffer buffer) {
        this.buffer = buffer.order(LITTLE_ENDIAN);
    }

    /** A direct buffer, which a channel uses without a further copy. */
    static TransferBuffer forChannel() {
        ByteBuffer spare = SPARE.poll();
        return new TransferBuffer(spare != null ? spare : ByteBuffer.allocateDirect(BYTES));
    }

    /** A buffer with an array, which is what a stream takes, no larger than a payload needs. */
    static TransferBuffer forStream(long payloadBytes) {
        return new TransferBuffer(ByteBuffer.allocate((int) Math.min(BYTES, payloadBytes + Long.BYTES)));
    }

    /** Empties the buffer, and leaves room for this many bytes or as many as fit. */
    ByteBuffer upTo(long bytes) {
        return buffer.clear().limit((int) Math.min(buffer.capacity(), bytes));
    }

    @Override
    public void close() {
        if (buffer.isDirect()) {
            SPARE.offer(buffer);
        }
    }
}
