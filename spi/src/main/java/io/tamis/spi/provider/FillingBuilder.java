package io.tamis.spi.provider;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;

/**
 * Builds by filling a live filter, in no extra memory. Repeats would fill up a filter that counts copies, so that is
 * given only the keys that it doesn't report.
 */
final class FillingBuilder implements FilterBuilder {
    private final AbstractFilter<?> filter;
    private final boolean countsCopies;
    private volatile boolean skippedKeys;

    FillingBuilder(AbstractFilter<?> filter) {
        this.filter = filter;
        this.countsCopies = filter instanceof DeletableFilter;
    }

    @Override
    public void addHash(long hash) {
        if (!countsCopies) {
            filter.addHash(hash);
        } else if (!filter.addHashIfAbsent(hash) && !skippedKeys) {
            skippedKeys = true;
        }
    }

    @Override
    public void addHashes(long[] hashes, int from, int to) {
        if (countsCopies) {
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
