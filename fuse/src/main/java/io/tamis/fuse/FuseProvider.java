package io.tamis.fuse;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.provider.AbstractProvider;
import io.tamis.spi.provider.FilterInput;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code fuse}: see {@link FuseFilter}. Safe for any number of threads. */
public final class FuseProvider extends AbstractProvider<FuseShape, FuseTable> {
    /** For {@link java.util.ServiceLoader}. */
    public FuseProvider() {}

    @Override
    public String name() {
        return FuseShape.NAME;
    }

    @Override
    public String description() {
        return "A binary fuse filter: small and quick, for a set that is built once and then only read.";
    }

    @Override
    public Class<FilterView> filterType() {
        return FilterView.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                FuseShape.FINGERPRINT_BITS,
                "bits in a slot, 1 to " + FuseShape.MAX_FINGERPRINT_BITS
                        + "; replaces the target with a rate of 1 / 2^bits");
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-fuse";
    }

    @Override
    public int layoutVersion() {
        return 2;
    }

    @Override
    public FilterBuilder builder(FilterSpec spec) {
        return new FuseBuilder(this, spec, shape(spec));
    }

    @Override
    protected FuseShape size(FilterSpec spec) {
        return FuseShape.size(spec);
    }

    @Override
    protected FuseShape restore(FilterSpec spec, Map<String, Long> layout) {
        return FuseShape.restore(spec, layout);
    }

    @Override
    protected FuseTable readTable(FuseShape shape, FilterInput input) throws IOException {
        return FuseTable.read(shape, input);
    }

    FilterView view(FuseTable table) {
        return frozenView(table);
    }
}
