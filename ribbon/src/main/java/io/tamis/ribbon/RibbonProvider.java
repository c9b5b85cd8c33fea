package io.tamis.ribbon;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.UpdatableProvider;
import io.tamis.spi.UpdateBuilder;
import io.tamis.spi.provider.AbstractProvider;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Shape;
import java.io.IOException;
import java.util.Map;

/** Provides the variant {@code ribbon}: see {@link RibbonFilter}. Safe for any number of threads. */
public final class RibbonProvider extends AbstractProvider<Shape, FilterTable> implements UpdatableProvider {
    /** For {@link java.util.ServiceLoader}. */
    public RibbonProvider() {}

    @Override
    public String name() {
        return RibbonShape.NAME;
    }

    @Override
    public String description() {
        return "A bumped ribbon filter: the smallest, for a set that is built once and then only read.";
    }

    @Override
    public Class<FilterView> filterType() {
        return FilterView.class;
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-ribbon";
    }

    @Override
    public int layoutVersion() {
        return 2;
    }

    /** A plain filter keeps the first layout, which every release reads. */
    @Override
    public int layoutVersion(FilterSpec spec) {
        return BlocklistShape.describes(spec.layout(name())) ? 2 : 1;
    }

    @Override
    protected Shape size(FilterSpec spec) {
        return RibbonShape.size(spec);
    }

    @Override
    protected Shape restore(FilterSpec spec, Map<String, Long> layout) {
        return BlocklistShape.describes(layout)
                ? BlocklistShape.restore(spec, layout)
                : RibbonShape.restore(spec, layout);
    }

    @Override
    public ExceptingBuilder builder(FilterSpec spec) {
        Shape plan = shape(spec);
        return new RibbonBuilder(this, spec, plan instanceof BlocklistShape list ? list.plain() : (RibbonShape) plan);
    }

    @Override
    protected FilterTable readTable(Shape shape, FilterInput input) throws IOException {
        return shape instanceof BlocklistShape list
                ? BlocklistTable.read(list, input::readWords)
                : RibbonTable.read((RibbonShape) shape, input::readWords);
    }

    @Override
    public boolean hasExceptions(FilterView filter) {
        return BlocklistTable.of(tableOf(filter)).shape().hasExceptions();
    }

    @Override
    public UpdateBuilder diff(FilterView filter) {
        return new Diff(tableOf(filter));
    }

    @Override
    public FilterView patch(FilterView filter, byte[] update) throws IOException {
        return view(UpdateFile.apply(tableOf(filter), update));
    }

    FilterView view(FilterTable table) {
        return frozenView(table);
    }
}
