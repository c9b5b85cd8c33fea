package io.tamis.cli.keys;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a command prints of a file beside its keys. This class prints nothing, and one that does extends it. */
public class Rows {
    private @Nullable String printedHeader;

    /** Whether the header is printed, and the rows of keys are asked for. */
    protected boolean areWanted() {
        return false;
    }

    /** Whether rows without a key are printed too, and whole lines are keys whatever bytes they hold. */
    protected boolean passesAll() {
        return false;
    }

    /** Prints a row that has no key, in its place among the others. */
    protected void pass(Slice row) {}

    /** Answers the keys so far. It runs whenever the reader is about to wait for input. */
    protected void flush() {}

    /** Several files share one header. {@code columns} is the same text for headers that agree. */
    final void header(Slice row, String columns, Source source) throws IOException {
        if (areWanted() && printedHeader == null) {
            printedHeader = columns;
            pass(row);
        } else if (areWanted() && !columns.equals(printedHeader)) {
            throw new IOException(source.name() + " has other columns or another delimiter than the files before it,"
                    + " so their rows would not make one table. Give it to a command of its own.");
        }
    }
}
