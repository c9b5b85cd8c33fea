package io.tamis.cli.filters.stream;

import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.keys.Rows;
import io.tamis.cli.keys.Slice;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Has keys judged in batches, and prints in their order the selected keys, or their rows. */
public final class SelectedOutput extends Rows {
    private static final int BATCH = 4096;
    private static final int BATCH_BYTES = 1 << 17;

    /** What is printed of a selected key. A row is printed once, however many of its keys are selected. */
    public enum Output {
        NOTHING,
        KEY,
        ROW,
        /** And every row that has no key. */
        ROW_OR_KEYLESS
    }

    /** Decides which keys are selected. */
    public interface Judge {
        /** Sets the first {@code count} of {@code selected}, and then runs {@code print} once. */
        void judge(long[] hashes, int count, boolean[] selected, Runnable print) throws IOException;
    }

    private final Judge judge;
    private final Output output;
    private final OutputStream out;

    private final long[] hashes = new long[BATCH];
    private final boolean[] selected = new boolean[BATCH];
    private final long[] rowIds = new long[BATCH];

    /**
     * Key i's text lies in {@code texts} from {@code starts[i]} to {@code ends[i]}. The keys of a row share theirs, and
     * what lies between the keys' texts is always printed.
     */
    private final int[] starts = new int[BATCH];

    private final int[] ends = new int[BATCH];
    private byte[] texts = new byte[2 * BATCH_BYTES];
    private int textBytes;
    private int pending;
    private long lastPrintedRow;
    private long keys;
    private long selectedKeys;

    public SelectedOutput(Judge judge, Output output, OutputStream out) {
        this.judge = judge;
        this.output = output;
        this.out = out;
    }

    /** Reads the keys to their end, and hashes them as a filter of this spec does. */
    public void run(KeyFileOptions file, KeySyntax syntax, FilterSpec spec) throws IOException {
        KeyHasher hasher = KeyReader.hasherOf(spec);
        try (KeyReader reader = file.open(syntax, this)) {
            while (reader.next()) {
                if (output != Output.NOTHING) {
                    keepText(reader);
                }
                hashes[pending] = reader.hash(hasher);
                if (++pending == BATCH) {
                    flush();
                }
            }
        }
        flush();
    }

    @Override
    protected boolean areWanted() {
        return output == Output.ROW || passesAll();
    }

    @Override
    protected boolean passesAll() {
        return output == Output.ROW_OR_KEYLESS;
    }

    private void keepText(KeyReader reader) {
        long rowId = output == Output.KEY ? keys + pending + 1 : reader.rowId();
        if (pending > 0 && rowIds[pending - 1] == rowId) {
            starts[pending] = starts[pending - 1];
        } else {
            Slice text = output == Output.KEY ? reader.key() : reader.row();
            pass(text);
            starts[pending] = textBytes - text.length();
            if (output == Output.KEY) {
                texts[textBytes++] = '\n';
            }
        }
        ends[pending] = textBytes;
        rowIds[pending] = rowId;
    }

    @Override
    protected void pass(Slice text) {
        if (textBytes > BATCH_BYTES) {
            flush();
        }
        if (textBytes + text.length() >= texts.length) {
            texts = Arrays.copyOf(texts, textBytes + text.length() + 1);
        }
        System.arraycopy(text.bytes(), text.offset(), texts, textBytes, text.length());
        textBytes += text.length();
    }

    @Override
    protected void flush() {
        try {
            if (pending > 0 || textBytes > 0) {
                judge.judge(hashes, pending, selected, this::print);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        keys += pending;
        pending = 0;
        textBytes = 0;
    }

    private void print() {
        int length = 0;
        int done = 0;
        for (int i = 0; i < pending; i++) {
            selectedKeys += selected[i] ? 1 : 0;
            length += moveDown(done, starts[i], length);
            done = ends[i];
            if (selected[i] && rowIds[i] != lastPrintedRow) {
                lastPrintedRow = rowIds[i];
                length += moveDown(starts[i], ends[i], length);
            }
        }
        try {
            out.write(texts, 0, length + moveDown(done, textBytes, length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns how many bytes it moved. */
    private int moveDown(int from, int to, int target) {
        if (to <= from) {
            return 0;
        }
        System.arraycopy(texts, from, texts, target, to - from);
        return to - from;
    }

    public long keys() {
        return keys;
    }

    public long selectedKeys() {
        return selectedKeys;
    }
}
