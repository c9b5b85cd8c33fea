package io.tamis.scalable;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.FilterInput;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code window}: see {@link WindowFilter}. Safe for any number of threads. */
public final class WindowProvider extends AbstractLiveProvider<WindowShape, WindowTable, WindowFilter> {
    /** For {@link java.util.ServiceLoader}. */
    public WindowProvider() {}

    @Override
    public String name() {
        return WindowShape.NAME;
    }

    @Override
    public String description() {
        return "Generations of Bloom filters that remember the last adds, or the last span of time.";
    }

    @Override
    public Class<WindowFilter> filterType() {
        return WindowFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                WindowShape.SPAN,
                "how long a key is remembered, such as 10min; the keys are then the adds in one span");
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-scalable";
    }

    @Override
    protected WindowShape size(FilterSpec spec) {
        return WindowShape.size(spec);
    }

    @Override
    protected WindowShape restore(FilterSpec spec, Map<String, Long> layout) {
        return WindowShape.restore(spec, layout);
    }

    @Override
    protected WindowTable newTable(WindowShape shape) {
        return new WindowTable(shape);
    }

    @Override
    protected WindowTable readTable(WindowShape shape, FilterInput input) throws IOException {
        return WindowTable.read(shape, input);
    }

    @Override
    protected WindowFilter newFilter(WindowTable table) {
        return new WindowFilter(table);
    }
}
