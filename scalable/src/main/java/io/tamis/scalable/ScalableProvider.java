package io.tamis.scalable;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.FilterInput;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code scalable}: see {@link ScalableFilter}. Safe for any number of threads. */
public final class ScalableProvider extends AbstractLiveProvider<ScalableShape, ScalableTable, ScalableFilter> {
    /** For {@link java.util.ServiceLoader}. */
    public ScalableProvider() {}

    @Override
    public String name() {
        return ScalableShape.NAME;
    }

    @Override
    public String description() {
        return "Layers of Bloom filters that grow without a plan and keep the rate.";
    }

    @Override
    public Class<ScalableFilter> filterType() {
        return ScalableFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of(ScalableShape.GROWTH, "how many times more keys each new layer takes: 2 (the default) to 16");
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-scalable";
    }

    @Override
    protected ScalableShape size(FilterSpec spec) {
        return ScalableShape.size(spec);
    }

    @Override
    protected ScalableShape restore(FilterSpec spec, Map<String, Long> layout) {
        return ScalableShape.restore(spec, layout);
    }

    @Override
    protected ScalableTable newTable(ScalableShape shape) {
        return new ScalableTable(shape);
    }

    @Override
    protected ScalableTable readTable(ScalableShape shape, FilterInput input) throws IOException {
        return ScalableTable.read(shape, input);
    }

    @Override
    protected ScalableFilter newFilter(ScalableTable table) {
        return new ScalableFilter(table);
    }
}
