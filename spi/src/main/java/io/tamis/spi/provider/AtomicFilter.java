package io.tamis.spi.provider;

import io.tamis.spi.FilterView;
import org.jspecify.annotations.Nullable;

/**
 * The base of a live filter that takes every key, and whose table stays right for readers after each single word that a
 * writer changes, as a Bloom filter's does. Readers take no lock, and writers work in parallel.
 *
 * <p>Every write is told whether it must change words {@code atomic}ally. It need not while the filter is
 * single-threaded, or until two writers first meet. The second of those waits for the first, that one time.
 *
 * @param <T> the variant's table
 */
public abstract class AtomicFilter<T extends FilterTable> extends AbstractFilter<T> {
    private final T table;
    private final @Nullable SoleWriter sole;

    /** Takes over an empty or a loaded table. */
    protected AtomicFilter(T table) {
        super(table.shape());
        this.table = table;
        this.sole = shared() ? new SoleWriter() : null;
    }

    /** Adds a hash to the table. It must not write to this filter in any other way. */
    protected abstract void insert(long hash, boolean atomic);

    /** Adds at most {@link Scratch#SIZE} hashes to the table. It must not write to this filter in any other way. */
    protected abstract void insertEach(long[] hashes, int from, int to, boolean atomic);

    @Override
    protected final T table() {
        return table;
    }

    /**
     * Begins a write other than an add or a merge, and tells whether it must be atomic. Pass the result to {@link #endWrite} in a finally
     * block. Writes don't nest, and only an atomic one may take a {@linkplain #keyLock key's lock}.
     */
    protected final boolean beginWrite() {
        checkWritable();
        return sole != null && !sole.takeTurn();
    }

    /** Ends a write. */
    protected final void endWrite(boolean atomic) {
        if (sole != null && !atomic) {
            sole.endTurn();
        }
    }

    /** Adds the keys of one table to another of the same layout. */
    protected interface Merger<T> {
        /** Changes {@code ours} alone. */
        void merge(T ours, T theirs, boolean atomic);
    }

    /** Merges a filter with this one's variant, hasher and layout, and refuses any other. */
    protected final void mergeTables(FilterView other, Merger<T> merger) {
        mergeWith(other, theirs -> {
            requireSameLayout(theirs.shape());
            boolean atomic = beginWrite();
            try {
                merger.merge(table, theirs, atomic);
            } finally {
                endWrite(atomic);
            }
        });
    }

    @Override
    public final boolean tryAddHash(long hash) {
        boolean atomic = beginWrite();
        try {
            insert(hash, atomic);
            return true;
        } finally {
            endWrite(atomic);
        }
    }

    @Override
    protected final int addEach(long[] hashes, int from, int to) {
        boolean atomic = beginWrite();
        try {
            insertEach(hashes, from, to, atomic);
            return to - from;
        } finally {
            endWrite(atomic);
        }
    }
}
