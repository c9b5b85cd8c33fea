package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.FilterInput;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code bloom}: see {@link BloomFilter}. Safe for any number of threads. */
public final class BloomProvider extends AbstractLiveProvider<BloomShape, BloomTable, BloomFilter> {
    /** For {@link java.util.ServiceLoader}. */
    public BloomProvider() {}

    @Override
    public String name() {
        return BloomShape.NAME;
    }

    @Override
    public String description() {
        return "The classic Bloom filter: small, mergeable, and never full.";
    }

    @Override
    public Class<BloomFilter> filterType() {
        return BloomFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                BloomShape.BITS, "the size in bits, whatever the target",
                BloomShape.HASHES, "the number of bits that a key sets, 1 to 64");
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-bloom";
    }

    @Override
    protected BloomShape size(FilterSpec spec) {
        return BloomShape.size(spec);
    }

    @Override
    protected BloomShape restore(FilterSpec spec, Map<String, Long> layout) {
        return BloomShape.restore(spec, layout);
    }

    @Override
    protected BloomTable newTable(BloomShape shape) {
        return new BloomTable(shape, BloomProbes.allocate(shape.sizing()));
    }

    @Override
    protected BloomTable readTable(BloomShape shape, FilterInput input) throws IOException {
        return new BloomTable(shape, BloomProbes.read(shape.sizing(), input));
    }

    @Override
    protected BloomFilter newFilter(BloomTable table) {
        return new BloomFilter(table);
    }
}
