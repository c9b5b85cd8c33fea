package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.provider.AbstractFilter;

/**
 * The split-block Bloom filter (Putze, Sanders and Singler, 2007; Apple, 2021), laid out bit for bit as Apache Parquet's.
 * All bits of a key lie in one block of 32 bytes, so a lookup costs one cache miss. It takes 10.5 bits a key at 1%, but
 * much more than a classic filter below 0.01%, and refuses targets under 1e-9. See also {@link ParquetBitsets}.
 *
 * <pre>{@code
 * BlockedFilter seen = BlockedFilter.create(FilterSpec.of(1_000_000, 0.01));
 * seen.addAll(ids);
 * int found = seen.mightContainEach(probes, answers);
 * }</pre>
 *
 * <p>Safe for any number of threads unless single-threaded: bits are set atomically and read without a lock.
 */
public final class BlockedFilter extends AbstractFilter<BlockTable> implements MergeableFilter {
    private final BlockTable table;

    BlockedFilter(BlockTable table) {
        super(table.shape());
        this.table = table;
    }

    /** Creates an empty filter. The option {@code blocks} pins its size. */
    public static BlockedFilter create(FilterSpec spec) {
        return new BlockedProvider().create(spec);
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
    protected BlockTable table() {
        return table;
    }
}
