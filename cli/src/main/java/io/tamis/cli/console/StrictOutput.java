package io.tamis.cli.console;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Standard output whose failures are unchecked, so that they pass through a {@code PrintWriter}. */
final class StrictOutput extends OutputStream {
    private static final int FILE_TYPE_MASK = 0xF000;
    private static final int FIFO = 0x1000;

    /** The reader has gone, as {@code head} does. */
    static final class ClosedPipe extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        ClosedPipe(IOException cause) {
            super(cause);
        }
    }

    private final OutputStream target;

    StrictOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            target.write(bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private UncheckedIOException failure(IOException cause) {
        if (String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT).contains("pipe") || isSystemPipe()) {
            return new ClosedPipe(cause);
        }
        return new UncheckedIOException(
                new IOException("cannot write to standard output: " + cause.getMessage(), cause));
    }

    /** Java gives no error number, and the message is in the user's language. But a pipe fails in only one way. */
    private boolean isSystemPipe() {
        try {
            return target instanceof FileOutputStream
                    && Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") instanceof Integer mode
                    && (mode & FILE_TYPE_MASK) == FIFO;
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException notUnix) {
            return false;
        }
    }
}
