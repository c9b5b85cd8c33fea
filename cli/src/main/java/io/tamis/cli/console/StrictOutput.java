package io.tamis.cli.console;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Standard output that writes every byte or fails. Its failures are unchecked, so they pass a {@code PrintWriter}. */
final class StrictOutput extends OutputStream {
    /** The reader has gone, as {@code head} does. */
    static final class ClosedPipe extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        ClosedPipe(IOException cause) {
            super(cause);
        }
    }

    private static final long FULL_PIPE_NANOS = 500_000;

    /** A channel first copies what it is given, however little of it the pipe then takes. */
    private static final int MAX_WRITE_BYTES = 1 << 18;

    private final OutputStream target;
    private final @Nullable FileChannel channel;

    StrictOutput(OutputStream target) {
        this.target = target;
        this.channel = target instanceof FileOutputStream system ? system.getChannel() : null;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (channel == null) {
                target.write(bytes, offset, length);
                return;
            }
            // A non-blocking pipe that is full takes nothing. Only a channel says so, where a stream fails.
            for (int done = 0, written; done < length; done += written) {
                written =
                        channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, MAX_WRITE_BYTES)));
                LockSupport.parkNanos(written == 0 ? FULL_PIPE_NANOS : 0);
            }
        } catch (IOException e) {
            throw isBrokenPipe(e)
                    ? new ClosedPipe(e)
                    : new UncheckedIOException(
                            new IOException("cannot write to standard output: " + e.getMessage(), e));
        }
    }

    /** Java gives only the error's text, in the system's language, so it is compared with that of a pipe of our own. */
    private boolean isBrokenPipe(IOException failure) {
        boolean onWindows = File.separatorChar == '\\';
        try {
            if (onWindows && channel != null) {
                channel.position(); // Java's own pipes are sockets there, but only a pipe has no position
            } else {
                Pipe pipe = Pipe.open();
                pipe.source().close();
                try (Pipe.SinkChannel sink = pipe.sink()) {
                    sink.write(ByteBuffer.allocate(1));
                }
            }
            return false;
        } catch (IOException broken) {
            return onWindows || Objects.equals(broken.getMessage(), failure.getMessage());
        }
    }
}
