package io.tamis.scalable;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.provider.AbstractFilter;

/** A filter of {@link Layer}s: writers take turns on a monitor, once for a batch, and readers take no lock. */
abstract class LayeredFilter<T extends LayeredTable> extends AbstractFilter<T> implements ClearableFilter {
    private final T table;

    LayeredFilter(T table) {
        super(table.shape());
        this.table = table;
    }

    @Override
    public boolean mightContainHash(long hash) {
        beforeRead();
        return table.contains(hash);
    }

    @Override
    public boolean tryAddHash(long hash) {
        checkWritable();
        if (!shared()) {
            table.add(hash);
            return true;
        }
        synchronized (table) {
            table.add(hash);
            return true;
        }
    }

    @Override
    protected boolean insertIfAbsent(long hash) {
        checkWritable();
        if (!shared()) {
            return table.addIfAbsent(hash);
        }
        synchronized (table) {
            return table.addIfAbsent(hash);
        }
    }

    @Override
    protected final int addEach(long[] hashes, int from, int to) {
        synchronized (table) {
            table.addEach(hashes, from, to);
        }
        return to - from;
    }

    @Override
    public void clear() {
        synchronized (table) {
            clearTable(LayeredTable::clear);
        }
    }

    @Override
    protected final T table() {
        return table;
    }
}
