package io.tamis.spi.provider;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.internal.table.Planner;
import io.tamis.spi.internal.table.TableView;
import io.tamis.spi.internal.table.Views;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The base of a provider. A variant sizes, restores and reads; this class checks options and limits, turns budgets into
 * rates, finds the nearest spec to a refused one, and writes. A variant that has live filters extends {@link
 * AbstractLiveProvider}.
 *
 * @param <S> the variant's shape
 * @param <T> the variant's table
 */
public abstract class AbstractProvider<S extends Shape, T extends FilterTable> implements FilterProvider {
    /** For subclasses. */
    protected AbstractProvider() {}

    /**
     * Returns the smallest shape that holds the spec's target. The spec has a rate, known option names, and from 0 to
     * 2^40 keys. The shape may exceed the size limit. Called about a hundred times for a budget or a refusal.
     *
     * @throws IllegalArgumentException with the reason alone: the variant's name and the nearest spec are added
     */
    protected abstract S size(FilterSpec spec);

    /**
     * Returns the shape that has this {@link Shape#layout()}, which may come from a damaged file.
     *
     * @throws IllegalArgumentException if there is no such shape
     */
    protected abstract S restore(FilterSpec spec, Map<String, Long> layout);

    /**
     * Reads the {@link FilterTable#payload()} and checks its invariants. The words may be mapped.
     *
     * @throws IllegalArgumentException if the contents are impossible, which is reported as a damaged file
     */
    protected abstract T readTable(S shape, FilterInput input) throws IOException;

    /** Wraps a finished table as a frozen view of this provider. */
    protected final FilterView frozenView(T table) {
        return Views.own(Views.frozen(table, false), this);
    }

    @Override
    public final FilterPlan plan(FilterSpec spec) {
        return shape(spec);
    }

    /** Returns the plan for any spec as the variant's own type, or refuses as {@link #plan} does. */
    protected final S shape(FilterSpec spec) {
        try {
            checkOptionNames(spec);
            return new Planner<>(name(), this::size, this::restore).plan(spec);
        } catch (IllegalArgumentException e) {
            RefusedSpecException refused = new RefusedSpecException(name(), String.valueOf(e.getMessage()));
            refused.initCause(e);
            throw refused;
        }
    }

    private void checkOptionNames(FilterSpec spec) {
        Set<String> known = new TreeSet<>(options().keySet());
        for (String option : spec.options().keySet()) {
            if (!known.contains(option)) {
                throw new IllegalArgumentException("unknown option \"" + option + "\". Known options: "
                        + (known.isEmpty() ? "none" : String.join(", ", known)) + ".");
            }
        }
    }

    @Override
    public final void write(FilterView filter, FilterOutput output) throws IOException {
        Views.write(own(filter), output);
    }

    /** Returns the table of a frozen view of this variant. */
    @SuppressWarnings("unchecked") // the variant's views have its tables
    protected final T tableOf(FilterView filter) {
        return (T) Views.withSnapshot(own(filter), table -> table);
    }

    private TableView own(FilterView filter) {
        if (!(filter instanceof TableView view) || !filter.variant().equals(name())) {
            throw new IllegalArgumentException(
                    name() + ": cannot use a " + filter.getClass().getName() + ", which this variant did not make.");
        }
        return view;
    }

    @Override
    public final FilterView read(FilterSpec spec, FilterInput input) throws IOException {
        T table;
        try {
            if (spec.layout(name()).isEmpty() || spec.maxBytes().isPresent()) {
                throw new IllegalArgumentException("its layout or its target rate is missing.");
            }
            table = readTable(shape(spec), input);
        } catch (IllegalArgumentException | ArithmeticException e) {
            IOException damaged = new DamagedFilterException("the " + name() + " filter is damaged: " + e.getMessage());
            damaged.initCause(e);
            throw damaged;
        }
        return Views.own(
                input.frozen() ? Views.frozen(table, input.sharesEntries()) : loaded(table, input.sharesEntries()),
                this);
    }

    TableView loaded(T table, boolean sharesEntries) {
        return Views.frozen(table, sharesEntries);
    }
}
