package io.tamis.spi.internal.table;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;

/**
 * Builds by filling a live filter, in no extra memory. Repeats would fill up a filter that counts copies, so that is
 * given only the keys that it doesn't report, unless the caller says that there are no repeats.
 */
public final class FillingBuilder implements FilterBuilder {
    private final LiveView filter;
    private volatile boolean skipsReported;
    private volatile boolean skippedKeys;

    public FillingBuilder(LiveView filter) {
        this.filter = filter;
        this.skipsReported = filter instanceof DeletableFilter;
    }

    @Override
    public FilterBuilder assumeDistinct() {
        skipsReported = false;
        return this;
    }

    @Override
    public void addHash(long hash) {
        if (!skipsReported) {
            filter.addHash(hash);
        } else if (!filter.addHashIfAbsent(hash) && !skippedKeys) {
            skippedKeys = true;
        }
    }

    @Override
    public void addHashes(long[] hashes, int from, int to) {
        if (skipsReported) {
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
        return filter.freeze(skippedKeys);
    }
}
