package io.tamis.spi.provider;

import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.internal.table.ExpiringBuilder;
import io.tamis.spi.internal.table.FillingBuilder;
import io.tamis.spi.internal.table.TableView;
import io.tamis.spi.internal.table.Views;

/**
 * The base of a provider whose filters take keys while they answer. Its builder fills such a filter and freezes it.
 *
 * @param <S> the variant's shape
 * @param <T> the variant's table
 * @param <F> the variant's filter
 */
public abstract class AbstractLiveProvider<S extends Shape, T extends FilterTable, F extends AbstractFilter<T>>
        extends AbstractProvider<S, T> implements LiveFilterProvider {
    /** For subclasses. */
    protected AbstractLiveProvider() {}

    /** Allocates an empty table. */
    protected abstract T newTable(S shape);

    /** Returns a live filter over an empty or a loaded table. */
    protected abstract F newFilter(T table);

    @Override
    public final F create(FilterSpec spec) {
        return Views.own(newFilter(newTable(shape(spec))), this);
    }

    @Override
    public final FilterBuilder builder(FilterSpec spec) {
        F filter = create(spec);
        return filter instanceof ExpiringFilter ? new ExpiringBuilder(filter) : new FillingBuilder(filter);
    }

    @Override
    final TableView loaded(T table, boolean sharesEntries) {
        return Views.loaded(newFilter(table), sharesEntries);
    }
}
