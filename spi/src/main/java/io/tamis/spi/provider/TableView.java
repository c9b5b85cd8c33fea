package io.tamis.spi.provider;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.util.Objects;

/**
 * What live and frozen filters have in common: they answer from a table. Its public methods are not final, so that javac
 * gives public subclasses bridges to them, which reflection needs.
 */
abstract class TableView implements FilterView {
    private final String variant;
    private final KeyHasher hasher;

    TableView(Shape shape) {
        this.variant = shape.variant();
        this.hasher = shape.spec().hasher();
    }

    /** Work that must see the table in one consistent state. */
    interface Reader<R, E extends Exception> {
        R read(FilterTable table) throws E;
    }

    /** Runs the reader under whatever lock keeps writers out. */
    abstract <R, E extends Exception> R withTable(Reader<R, E> reader) throws E;

    /** Looks up at most {@link Scratch#SIZE} hashes. */
    abstract int containsEach(long[] hashes, int from, int to, boolean[] answers);

    // The interface's defaults would make two interface calls more, which a program with several variants can't inline.

    @Override
    public boolean mightContain(long key) {
        return mightContainHash(hasher.hash(key));
    }

    @Override
    public boolean mightContain(String key) {
        return mightContainHash(hasher.hash(key));
    }

    @Override
    public boolean mightContain(byte[] key) {
        return mightContainHash(hasher.hash(key));
    }

    @Override
    public abstract boolean mightContainHash(long hash);

    @Override
    public int mightContainHashes(long[] hashes, int from, int to, boolean[] answers) {
        Objects.checkFromToIndex(from, to, hashes.length);
        Objects.checkFromToIndex(from, to, answers.length);
        int found = 0;
        for (int start = from, size; start < to; start += size) {
            size = Math.min(Scratch.SIZE, to - start);
            found += containsEach(hashes, start, start + size, answers);
        }
        return found;
    }

    @Override
    public KeyHasher hasher() {
        return hasher;
    }

    @Override
    public String variant() {
        return variant;
    }

    @Override
    public FilterSpec spec() {
        return withTable(TableView::pinnedSpec);
    }

    @Override
    public FilterStats stats() {
        return withTable(FilterTable::stats);
    }

    final void write(FilterOutput output) throws IOException {
        withTable(table -> {
            output.write(pinnedSpec(table), table.payload());
            return table;
        });
    }

    private static FilterSpec pinnedSpec(FilterTable table) {
        Shape shape = table.shape();
        return shape.spec().withLayout(shape.variant(), shape.layout());
    }

    @Override
    public String toString() {
        return variant + " " + spec();
    }
}
