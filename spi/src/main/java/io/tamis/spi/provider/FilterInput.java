package io.tamis.spi.provider;

import io.tamis.spi.FilterView;
import java.io.IOException;

/**
 * The payload of a saved filter, as its provider reads it: the words that were handed to {@link FilterOutput}. Tamis
 * implements it. Use it on the calling thread, and only until {@code read} returns.
 */
public interface FilterInput {
    /** Returns the layout version with which the payload was written. */
    int layoutVersion();

    /**
     * Tells whether the result must be a frozen view, because the words are mapped or in a buffer, or the caller
     * asked for one.
     */
    boolean frozen();

    /** Tells whether the file is marked as {@link FilterView#sharesEntries()} describes. */
    boolean sharesEntries();

    /** Reads one word. */
    long readLong() throws IOException;

    /**
     * Reads or maps the next words. Reading the last word also verifies the checksum.
     *
     * @throws IOException if the payload has fewer left, before anything is allocated
     */
    Words readWords(long count) throws IOException;
}
