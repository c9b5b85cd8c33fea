package io.tamis.counting;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.provider.AbstractFilter;

/**
 * The counting Bloom filter (Fan, Cao, Almeida and Broder, 2000): a Bloom filter with a small counter in place of each
 * bit, so that keys can be removed. It takes 38 bits a key at 1%, never refuses a key, and merges with filters of the
 * same shape. A full counter sticks: it is never decremented, which may raise the rate but never loses a key.
 *
 * <pre>{@code
 * CountingFilter live = CountingFilter.create(FilterSpec.of(1_000_000, 0.01));
 * live.add(id);
 * live.remove(id);
 * }</pre>
 *
 * <p>Safe for any number of threads unless single-threaded: counters change atomically and are read without a lock.
 */
public final class CountingFilter extends AbstractFilter<CounterTable> implements DeletableFilter, MergeableFilter {
    private final CounterTable table;

    CountingFilter(CounterTable table) {
        super(table.shape());
        this.table = table;
    }

    /**
     * Creates an empty filter. The option {@code counter-bits} is 2, 4 (the default), 8 or 16. Counters of 2 bits stick so
     * often that churn raises the rate above the target, and removed keys are often still found.
     */
    public static CountingFilter create(FilterSpec spec) {
        return new CountingProvider().create(spec);
    }

    @Override
    public boolean mightContainHash(long hash) {
        beforeRead();
        return table.contains(hash);
    }

    @Override
    public boolean tryAddHash(long hash) {
        checkWritable();
        table.add(hash, shared());
        return true;
    }

    @Override
    protected int addEach(long[] hashes, int from, int to) {
        table.addEach(hashes, from, to, shared());
        return to - from;
    }

    @Override
    public boolean removeHash(long hash) {
        checkWritable();
        if (!shared()) {
            return table.remove(hash, false);
        }
        // Two threads that both saw the last copy of a key would otherwise both decrement its counters.
        synchronized (keyLock(hash)) {
            return table.remove(hash, true);
        }
    }

    @Override
    public void merge(FilterView other) {
        mergeWith(other, theirs -> {
            requireSameLayout(theirs.shape());
            table.addAll(theirs, shared());
        });
    }

    @Override
    protected CounterTable table() {
        return table;
    }
}
