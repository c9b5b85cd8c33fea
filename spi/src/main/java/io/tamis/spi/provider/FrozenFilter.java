package io.tamis.spi.provider;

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
    int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        return table.containsEach(hashes, from, to, answers);
    }

    @Override
    <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        return reader.read(table);
    }
}
