package io.tamis.cli.filters;

import io.tamis.cli.keys.KeyReader;
import io.tamis.spi.FilterView;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Looks keys up in batches, and prints in their order those that get the wanted answer. */
final class Answers {
    private static final int BATCH = 4096;
    private static final int BATCH_BYTES = 1 << 17;

    private final FilterView filter;
    private final KeyType type;
    private final boolean wanted;
    private final @Nullable OutputStream out;

    private final long[] hashes = new long[BATCH];
    private final boolean[] answers = new boolean[BATCH];

    /** Key i, with its newline, lies in {@code lines} from {@code starts[i]} to {@code starts[i + 1]}. */
    private final int[] starts = new int[BATCH + 1];

    private byte[] lines = new byte[2 * BATCH_BYTES];
    private int pending;
    private long keys;
    private long present;

    /** With no stream, it only counts. */
    Answers(FilterView filter, KeyType type, boolean wanted, @Nullable OutputStream out) {
        this.filter = filter;
        this.type = type;
        this.wanted = wanted;
        this.out = out;
    }

    void answerAll(KeyReader reader) throws IOException {
        reader.beforeWaiting(this::answerPending);
        while (reader.next()) {
            hashes[pending] = type.hash(reader, filter.hasher());
            if (out != null) {
                keep(reader);
            }
            if (++pending == BATCH || starts[pending] > BATCH_BYTES) {
                answerPending();
            }
        }
        answerPending();
    }

    private void keep(KeyReader key) {
        int end = starts[pending] + key.length();
        if (end >= lines.length) {
            lines = Arrays.copyOf(lines, end + 1);
        }
        System.arraycopy(key.bytes(), key.offset(), lines, starts[pending], key.length());
        lines[end] = '\n';
        starts[pending + 1] = end + 1;
    }

    private void answerPending() {
        int count = pending;
        pending = 0;
        keys += count;
        present += filter.mightContainHashes(hashes, 0, count, answers);
        if (out == null) {
            return;
        }
        int length = 0;
        for (int i = 0; i < count; i++) {
            if (answers[i] == wanted) {
                System.arraycopy(lines, starts[i], lines, length, starts[i + 1] - starts[i]);
                length += starts[i + 1] - starts[i];
            }
        }
        try {
            out.write(lines, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long present() {
        return present;
    }

    long absent() {
        return keys - present;
    }
}
