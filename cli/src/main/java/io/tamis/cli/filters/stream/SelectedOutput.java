package io.tamis.cli.filters.stream;

import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeyType;
import io.tamis.cli.keys.Slice;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Has keys judged in batches, and prints in their order the selected keys, or their rows. */
public final class SelectedOutput {
    public static final int MAX_BATCH = 4096;

    private static final int BATCH_BYTES = 1 << 17;

    /** What is printed of a selected key. A row is printed once, however many of its keys are selected. */
    public enum Output {
        NOTHING,
        KEY,
        ROW
    }

    /** Decides which keys are selected. */
    public interface Judge {
        /** Sets the first {@code count} of {@code selected}, and then runs {@code print} once. */
        void judge(long[] hashes, int count, boolean[] selected, Runnable print) throws IOException;
    }

    private final Judge judge;
    private final Output output;
    private final OutputStream out;

    private final long[] hashes;
    private final boolean[] selected;
    private final long[] rowIds;

    /** Key i's text lies in {@code texts} from {@code starts[i]} to {@code ends[i]}. The keys of a row share theirs. */
    private final int[] starts;

    private final int[] ends;
    private byte[] texts = new byte[2 * BATCH_BYTES];
    private int textBytes;
    private int pending;
    private long lastPrintedRow;
    private long keys;
    private long selectedKeys;

    public SelectedOutput(Judge judge, int batch, Output output, OutputStream out) {
        this.judge = judge;
        this.output = output;
        this.out = out;
        this.hashes = new long[batch];
        this.selected = new boolean[batch];
        this.rowIds = new long[batch];
        this.starts = new int[batch];
        this.ends = new int[batch];
    }

    public void run(KeyReader reader, KeyType type, KeyHasher hasher) throws IOException {
        reader.beforeWaiting(this::judgePending);
        while (reader.next()) {
            if (output != Output.NOTHING) {
                keepText(reader);
            }
            hashes[pending] = type.hash(reader, hasher);
            if (++pending == hashes.length) {
                judgePending();
            }
        }
        judgePending();
    }

    private void keepText(KeyReader reader) {
        long rowId = output == Output.ROW ? reader.rowId() : keys + pending + 1;
        if (pending > 0 && rowIds[pending - 1] == rowId) {
            starts[pending] = starts[pending - 1];
        } else {
            if (textBytes > BATCH_BYTES) {
                judgePending();
            }
            Slice text = output == Output.ROW ? reader.row() : reader.key();
            if (textBytes + text.length() >= texts.length) {
                texts = Arrays.copyOf(texts, textBytes + text.length() + 1);
            }
            starts[pending] = textBytes;
            System.arraycopy(text.bytes(), text.offset(), texts, textBytes, text.length());
            textBytes += text.length();
            if (output == Output.KEY) {
                texts[textBytes++] = '\n';
            }
        }
        ends[pending] = textBytes;
        rowIds[pending] = rowId;
    }

    private void judgePending() {
        if (pending > 0) {
            try {
                judge.judge(hashes, pending, selected, this::print);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            keys += pending;
            pending = 0;
            textBytes = 0;
        }
    }

    private void print() {
        int length = 0;
        for (int i = 0; i < pending; i++) {
            selectedKeys += selected[i] ? 1 : 0;
            if (output != Output.NOTHING && selected[i] && rowIds[i] != lastPrintedRow) {
                lastPrintedRow = rowIds[i];
                System.arraycopy(texts, starts[i], texts, length, ends[i] - starts[i]);
                length += ends[i] - starts[i];
            }
        }
        try {
            out.write(texts, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long keys() {
        return keys;
    }

    public long selectedKeys() {
        return selectedKeys;
    }
}
