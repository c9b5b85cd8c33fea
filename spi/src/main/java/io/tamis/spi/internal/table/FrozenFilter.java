package io.tamis.spi.internal.table;

import io.tamis.spi.provider.FilterTable;

/** A table that no longer changes, so that any number of threads read it with no synchronization. */
final class FrozenFilter extends TableView {
    private final FilterTable table;
    private final boolean sharesEntries;

    FrozenFilter(FilterTable table, boolean sharesEntries) {
        super(table.shape());
        this.table = table;
        this.sharesEntries = sharesEntries;
    }

    @Override
    public boolean mightContainHash(long hash) {
        return table.contains(hash);
    }

    @Override
    public boolean sharesEntries() {
        return sharesEntries;
    }

    @Override
    protected int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        return table.containsEach(hashes, from, to, answers);
    }

    @Override
    protected <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        return reader.read(table);
    }
}
