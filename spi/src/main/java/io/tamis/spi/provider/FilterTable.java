package io.tamis.spi.provider;

import io.tamis.spi.FilterStats;
import java.util.List;

/**
 * A variant's structure, on hashes. Its filter adds to it and decides on locking; a frozen or mapped view only reads
 * it, through the methods here, which must be safe for many readers at once.
 */
public abstract class FilterTable {
    /** For subclasses. */
    protected FilterTable() {}

    /** Returns the present shape. */
    public abstract Shape shape();

    /** Looks up one hash, allocating nothing. */
    public abstract boolean contains(long hash);

    /**
     * Stores the answer for {@code hashes[i]} in {@code answers[i]} and returns how many are true. The range is valid
     * and at most {@link Scratch#SIZE} long. Override it to let the cache misses of several keys overlap.
     */
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        int found = 0;
        for (int i = from; i < to; i++) {
            answers[i] = contains(hashes[i]);
            found += answers[i] ? 1 : 0;
        }
        return found;
    }

    /** Describes the present state, in at most one pass. */
    public abstract FilterStats stats();

    /** Returns the storage itself, not a copy, in the order in which {@link AbstractProvider#readTable} reads it. */
    public abstract List<Words> payload();
}
