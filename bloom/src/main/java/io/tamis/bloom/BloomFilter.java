package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.provider.AbstractFilter;

/**
 * The classic Bloom filter (Bloom, 1970): a key sets k bits anywhere in one array, and is reported if all are set. It
 * takes 9.6 bits a key at 1%, never refuses a key, and merges with filters of the same shape.
 *
 * <pre>{@code
 * BloomFilter seen = BloomFilter.create(FilterSpec.of(1_000_000, 0.01));
 * seen.add("https://example.org/a");
 * }</pre>
 *
 * <p>Safe for any number of threads unless single-threaded: bits are set atomically and read without a lock.
 */
public final class BloomFilter extends AbstractFilter<BloomTable> implements MergeableFilter {
    private final BloomTable table;

    BloomFilter(BloomTable table) {
        super(table.shape());
        this.table = table;
    }

    /** Creates an empty filter. The options {@code bits} and {@code hashes} pin its shape. */
    public static BloomFilter create(FilterSpec spec) {
        return new BloomProvider().create(spec);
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
    public void merge(FilterView other) {
        mergeWith(other, theirs -> {
            requireSameLayout(theirs.shape());
            table.addAll(theirs, shared());
        });
    }

    @Override
    protected BloomTable table() {
        return table;
    }
}
