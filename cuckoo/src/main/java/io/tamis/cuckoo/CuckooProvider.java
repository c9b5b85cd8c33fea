package io.tamis.cuckoo;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.FilterInput;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code cuckoo}: see {@link CuckooFilter}. Safe for any number of threads. */
public final class CuckooProvider extends AbstractLiveProvider<CuckooShape, CuckooTable, CuckooFilter> {
    /** For {@link java.util.ServiceLoader}. */
    public CuckooProvider() {}

    @Override
    public String name() {
        return CuckooShape.NAME;
    }

    @Override
    public String description() {
        return "A cuckoo filter: fingerprints in one of two buckets. It deletes, merges and grows.";
    }

    @Override
    public Class<CuckooFilter> filterType() {
        return CuckooFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                CuckooShape.FINGERPRINT_BITS,
                "the width of a fingerprint, whatever the target: 7 (9 with two slots per bucket) to 64",
                CuckooShape.BUCKET_SLOTS,
                "slots per bucket: 2, 4 (the default) or 8, planned at loads of 0.84, 0.95 and 0.98",
                CuckooShape.SEMI_SORTED,
                "true saves one bit per slot and is slower; it needs 4 slots per bucket");
    }

    @Override
    public Map<String, Map<String, String>> presets() {
        return Map.of(CuckooShape.SEMI_SORTED, Map.of(CuckooShape.SEMI_SORTED, "true"));
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-cuckoo";
    }

    @Override
    protected CuckooShape size(FilterSpec spec) {
        return CuckooShape.size(spec);
    }

    @Override
    protected CuckooShape restore(FilterSpec spec, Map<String, Long> layout) {
        return CuckooShape.restore(spec, layout);
    }

    @Override
    protected CuckooTable newTable(CuckooShape shape) {
        return new CuckooTable(shape);
    }

    @Override
    protected CuckooTable readTable(CuckooShape shape, FilterInput input) throws IOException {
        return CuckooTable.read(shape, input);
    }

    @Override
    protected CuckooFilter newFilter(CuckooTable table) {
        return CuckooFilter.of(table);
    }
}
