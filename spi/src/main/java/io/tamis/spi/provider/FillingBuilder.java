package io.tamis.spi.provider;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;

/**
 * Builds by filling a live filter, in no extra memory. Repeats would fill up a filter that counts copies, and push
 * earlier keys out of one that expires, so these are asked first and given only the keys that they don't report.
 */
final class FillingBuilder implements FilterBuilder {
    private final AbstractFilter<?> filter;
    private final boolean countsCopies;
    private final boolean expires;
    private long addsLeft;
    private volatile boolean skippedKeys;

    FillingBuilder(AbstractFilter<?> filter) {
        this.filter = filter;
        this.countsCopies = filter instanceof DeletableFilter;
        this.expires = filter instanceof ExpiringFilter;
        this.addsLeft = Math.max(1, filter.spec().keys());
    }

    @Override
    public void addHash(long hash) {
        if (expires) {
            addWithinWindow(hash);
        } else if (!countsCopies) {
            filter.addHash(hash);
        } else if (!filter.addHashIfAbsent(hash) && !skippedKeys) {
            skippedKeys = true;
        }
    }

    private synchronized void addWithinWindow(long hash) {
        filter.checkWritable();
        if (filter.mightContainHash(hash)) {
            return;
        }
        if (addsLeft == 0) {
            throw new FilterFullException(
                    filter.variant() + ": one more key would push an earlier one out of the window" + " of "
                            + filter.spec().keys() + " keys. Plan it for more keys.");
        }
        filter.addHash(hash);
        addsLeft--;
    }

    @Override
    public void addHashes(long[] hashes, int from, int to) {
        if (expires || countsCopies) {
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
