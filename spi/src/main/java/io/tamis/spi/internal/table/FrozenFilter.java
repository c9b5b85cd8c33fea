package io.tamis.spi.internal.table;

import io.tamis.spi.provider.FilterTable;

/**
 * A table that no longer changes, so that any number of threads read it with no synchronization.
 *
 * <p>All variants share this class, so a program that uses several can't inline its call of the table. A table whose lookup
 * is short enough for that to matter is a {@link Source} of a final subclass, which overrides the single lookups.
 */
public class FrozenFilter extends TableView {
    /** A table that chooses the class of its frozen view. */
    public interface Source {
        FrozenFilter frozen(boolean sharesEntries);
    }

    private final FilterTable table;
    private final boolean sharesEntries;

    public FrozenFilter(FilterTable table, boolean sharesEntries) {
        super(table.shape());
        this.table = table;
        this.sharesEntries = sharesEntries;
    }

    @Override
    public boolean mightContainHash(long hash) {
        return table.contains(hash);
    }

    @Override
    public final boolean sharesEntries() {
        return sharesEntries;
    }

    @Override
    protected int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        return table.containsEach(hashes, from, to, answers);
    }

    @Override
    protected final <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        return reader.read(table);
    }
}
