package io.tamis.cli.keys;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the keys in a file whose rows hold more than a key. */
abstract class Layout {
    final Lines lines;

    Layout(Lines lines) {
        this.lines = lines;
    }

    /**
     * The fields of the next key as they stand in the file, or null at the end. A field that the row lacks is empty. A
     * row that is not meant to have a key gives no fields.
     */
    abstract String @Nullable [] next() throws IOException;

    /** The line on which the key's row starts, from 1. */
    long line() {
        return lines.number();
    }

    /** The key's row as it stands in the file, with its line end. */
    Slice row() {
        return lines.whole();
    }

    final IOException problem(String what) {
        return lines.source.problem(line(), what);
    }
}
