package io.tamis.spi.internal.table;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.util.stream.LongStream;

/**
 * Builds a filter that forgets. Repeats would push earlier keys out of its window, and a key skipped as a false positive
 * would expire with the keys that it resembles. So the distinct hashes are kept exactly, and added in the order of their
 * first appearance when the filter is built.
 */
public final class ExpiringBuilder implements FilterBuilder {
    private static final int MAX_KEYS = 1 << 29;

    private final LiveView filter;
    private final long room;
    private final DistinctHashes seen;
    private LongStream.Builder inOrder = LongStream.builder();

    public ExpiringBuilder(LiveView filter) {
        this.filter = filter;
        this.room = Math.min(MAX_KEYS, Math.max(1, filter.spec().keys()));
        this.seen = new DistinctHashes(room);
    }

    @Override
    public synchronized void addHash(long hash) {
        filter.checkWritable();
        if (seen.contains(hash)) {
            return;
        }
        if (seen.size() == room) {
            throw new FilterFullException(filter.variant() + ": the builder has room for " + room + " distinct keys: as"
                    + " many as the window remembers, and at most " + MAX_KEYS + ". Plan it for more keys.");
        }
        seen.add(hash);
        inOrder.add(hash);
    }

    @Override
    public FilterBuilder assumeDistinct() {
        return this;
    }

    @Override
    public KeyHasher hasher() {
        return filter.hasher();
    }

    @Override
    public synchronized FilterView build() {
        inOrder.build().forEach(filter::addHash);
        inOrder = LongStream.builder();
        return filter.freeze();
    }
}
