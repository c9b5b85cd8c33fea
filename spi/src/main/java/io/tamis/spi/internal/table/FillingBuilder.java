package io.tamis.spi.internal.table;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import org.jspecify.annotations.Nullable;

/**
 * Builds by filling a live filter. Repeats would fill up a filter that counts copies, so those are found by their hashes.
 * Beyond {@link #EXACT_KEYS} that would take too much memory, and the filter is given only the keys that it doesn't report.
 */
public final class FillingBuilder implements FilterBuilder {
    /** At most 30 MB of hashes. */
    public static final int EXACT_KEYS = 2_000_000;

    private final LiveView filter;
    private volatile boolean dropsRepeats;

    /** The keys so far, while repeats are found exactly. Guarded by this builder. */
    private volatile @Nullable DistinctHashes seen;

    public FillingBuilder(LiveView filter) {
        this.filter = filter;
        this.dropsRepeats = filter instanceof DeletableFilter;
        this.seen = dropsRepeats ? new DistinctHashes(filter.spec().maxKeys()) : null;
    }

    @Override
    public FilterBuilder assumeDistinct() {
        dropsRepeats = false;
        seen = null;
        return this;
    }

    @Override
    public void addHash(long hash) {
        if (!dropsRepeats) {
            filter.addHash(hash);
            return;
        }
        filter.checkWritable();
        if ((seen == null || !addExactly(hash)) && !filter.insertIfAbsent(hash)) {
            filter.markSharesEntries();
        }
    }

    /** Adds a hash unless it is a repeat, or returns false if there are too many to tell. */
    private synchronized boolean addExactly(long hash) {
        DistinctHashes earlier = seen;
        if (earlier == null) {
            return false;
        }
        if (!earlier.contains(hash)) {
            filter.addHash(hash);
            earlier.add(hash);
            if (earlier.size() > EXACT_KEYS) {
                seen = null;
            }
        }
        return true;
    }

    @Override
    public void addHashes(long[] hashes, int from, int to) {
        if (dropsRepeats) {
            FilterBuilder.super.addHashes(hashes, from, to);
        } else {
            filter.addHashes(hashes, from, to);
        }
    }

    @Override
    public KeyHasher hasher() {
        return filter.hasher();
    }

    @Override
    public FilterView build() {
        seen = null;
        return filter.freeze();
    }
}
