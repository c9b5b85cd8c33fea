package io.tamis.quotient;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.FilterInput;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code quotient}: see {@link QuotientFilter}. Safe for any number of threads. */
public final class QuotientProvider extends AbstractLiveProvider<QuotientShape, QuotientTable, QuotientFilter> {
    /** For {@link java.util.ServiceLoader}. */
    public QuotientProvider() {}

    @Override
    public String name() {
        return QuotientShape.NAME;
    }

    @Override
    public String description() {
        return "A quotient filter: deletes, merges, grows and shrinks.";
    }

    @Override
    public Class<QuotientFilter> filterType() {
        return QuotientFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                QuotientShape.REMAINDER_BITS,
                "bits stored for a key once the filter has its most keys, 1 to " + QuotientShape.MAX_REMAINDER_BITS
                        + "; replaces the target with a rate of about 0.95 / 2^bits");
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-quotient";
    }

    @Override
    protected QuotientShape size(FilterSpec spec) {
        return QuotientShape.size(spec);
    }

    @Override
    protected QuotientShape restore(FilterSpec spec, Map<String, Long> layout) {
        return QuotientShape.restore(spec, layout);
    }

    @Override
    protected QuotientTable readTable(QuotientShape shape, FilterInput input) throws IOException {
        return TableReader.read(shape, input);
    }

    @Override
    protected QuotientTable newTable(QuotientShape shape) {
        return new QuotientTable(shape);
    }

    @Override
    protected QuotientFilter newFilter(QuotientTable table) {
        return new QuotientFilter(table);
    }
}
