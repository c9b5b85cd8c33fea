package io.tamis.spi.internal.table;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Shape;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What live and frozen filters have in common: they answer from a table. Its protected methods are for the base classes,
 * and {@link Views} lets other code of ours reach them.
 */
public abstract class TableView implements FilterView, Serializable {
    private static final long serialVersionUID = 1;

    private final String variant;
    private final KeyHasher hasher;

    /** Set by the provider before it hands the filter out. */
    @Nullable
    FilterProvider provider;

    protected TableView(Shape shape) {
        this.variant = shape.variant();
        this.hasher = shape.spec().hasher();
    }

    /** Work that reads the table. */
    public interface Reader<R, E extends Exception> {
        R read(FilterTable table) throws E;
    }

    /** Runs a reader that is quick or can bear concurrent writes, under whatever lock a table that moves entries needs. */
    protected abstract <R, E extends Exception> R withTable(Reader<R, E> reader) throws E;

    /** Runs a reader that copies the table, as a save or a merge does, and may take any time. */
    protected <R, E extends Exception> R withSnapshot(Reader<R, E> reader) throws E {
        return withTable(reader);
    }

    /** Returns the table's present shape. */
    protected Shape presentShape() {
        return withTable(FilterTable::shape);
    }

    /** Looks up at most {@link Scratch#SIZE} hashes. */
    protected abstract int containsEach(long[] hashes, int from, int to, boolean[] answers);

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
    public FilterProvider filterProvider() {
        return Objects.requireNonNull(provider, "the filter was not made by its provider");
    }

    @Override
    public FilterSpec spec() {
        return pinnedSpec(presentShape());
    }

    @Override
    public FilterStats stats() {
        return withTable(FilterTable::stats);
    }

    static FilterSpec pinnedSpec(Shape shape) {
        return shape.spec().withLayout(shape.variant(), shape.layout());
    }

    /** Returns what Java serialization writes in place of this filter. */
    protected Object writeReplace() throws ObjectStreamException {
        return new SerialView(this);
    }

    private void readObject(ObjectInputStream in) throws InvalidObjectException {
        readObjectNoData();
    }

    private void readObjectNoData() throws InvalidObjectException {
        throw new InvalidObjectException("a filter is read only from its serial form");
    }

    @Override
    public String toString() {
        return variant + " " + spec();
    }
}
