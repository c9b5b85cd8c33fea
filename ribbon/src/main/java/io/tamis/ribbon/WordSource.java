package io.tamis.ribbon;

import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Map;

/** The words of a filter's payload or of an update, in order. They may be forged. */
interface WordSource {
    /** Returns the next words, or throws before it allocates if fewer are left. */
    Words take(long count) throws IOException;

    default long word() throws IOException {
        return take(1).get(0);
    }

    /** Returns the next word, or throws {@link IllegalArgumentException} if it is out of range. */
    default long field(String name, long min, long max) throws IOException {
        return Settings.field(Map.of(name, word()), name, min, max);
    }
}
