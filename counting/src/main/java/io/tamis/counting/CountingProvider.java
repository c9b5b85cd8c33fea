package io.tamis.counting;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code counting}: see {@link CountingFilter}. Safe for any number of threads. */
public final class CountingProvider extends AbstractLiveProvider<CountingShape, CounterTable, CountingFilter> {
    /** For {@link java.util.ServiceLoader}. */
    public CountingProvider() {}

    @Override
    public String name() {
        return CountingShape.NAME;
    }

    @Override
    public String description() {
        return "A Bloom filter of small counters: deletes and is never full, at four times the size.";
    }

    @Override
    public Class<CountingFilter> filterType() {
        return CountingFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(CountingShape.COUNTER_BITS, "the width of a counter: 2, 4 (the default), 8 or 16");
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-counting";
    }

    @Override
    protected CountingShape size(FilterSpec spec) {
        return CountingShape.size(spec);
    }

    @Override
    protected CountingShape restore(FilterSpec spec, Map<String, Long> layout) {
        return CountingShape.restore(spec, layout);
    }

    @Override
    protected CounterTable newTable(CountingShape shape) {
        return new CounterTable(shape, Words.allocate(Words.lengthFor(shape.bits())));
    }

    @Override
    protected CounterTable readTable(CountingShape shape, FilterInput input) throws IOException {
        return new CounterTable(shape, input.readWords(Words.lengthFor(shape.bits())));
    }

    @Override
    protected CountingFilter newFilter(CounterTable table) {
        return new CountingFilter(table);
    }
}
