package io.tamis.spi.internal.table;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.provider.Shape;
import org.jspecify.annotations.Nullable;

/**
 * What every live filter has, however it locks: the state that decides which calls it still takes. A frozen filter takes
 * no write, one whose keys may share entries no remove, and one that is far overfilled no {@code addIfAbsent}.
 */
public abstract class LiveView extends TableView implements MembershipFilter {
    /** Whether the filter is frozen or watched, so that other writes test one field. */
    private boolean guarded;

    private boolean frozen;

    /** Made at the first {@code addIfAbsent}. Threads may race to make it, since a new one checks at once. */
    private @Nullable FillWatch watch;

    private final boolean deletable = this instanceof DeletableFilter;
    private volatile boolean sharesEntries;

    protected LiveView(Shape shape) {
        super(shape);
    }

    /** Begins every write. Throws {@link IllegalStateException} if the filter was frozen. */
    protected final void checkWritable() {
        if (guarded) {
            checkNotFrozen();
            noteWrites(1);
        }
    }

    private void checkNotFrozen() {
        if (frozen) {
            throw new IllegalStateException(variant() + ": the filter was frozen and takes no more writes.");
        }
    }

    /** Returns what a remove must throw while the filter {@linkplain #sharesEntries() shares entries}. */
    protected final IllegalStateException cannotRemove() {
        return new IllegalStateException(variant() + ": cannot remove, since two keys may share an entry and the other"
                + " would be lost. That comes from addIfAbsent, from a builder with over two million keys, or from a merge"
                + " with such a filter. Add keys with add, and call assumeDistinct() on such a builder.");
    }

    @Override
    public final boolean sharesEntries() {
        return sharesEntries;
    }

    @Override
    public final boolean addHashIfAbsent(long hash) {
        checkRoom();
        markSharesEntries();
        return insertIfAbsent(hash);
    }

    /** Adds a hash unless the filter reports it, atomically, and tells whether it was new. */
    protected abstract boolean insertIfAbsent(long hash);

    final void checkRoom() {
        checkNotFrozen();
        FillWatch present = watch;
        if (present == null) {
            present = new FillWatch();
            watch = present;
            guarded = true;
        }
        present.check(this);
    }

    final void markSharesEntries() {
        if (deletable && !sharesEntries) {
            betweenWrites(() -> sharesEntries = true);
        }
    }

    /** Runs a change while no remove is under way. */
    protected abstract void betweenWrites(Runnable change);

    /** Follows a batch. */
    protected final void noteWrites(long count) {
        FillWatch present = watch;
        if (present != null) {
            present.count(count);
        }
    }

    /** Follows a merge or a load, within its write. */
    protected final void noteMerged(boolean sharing) {
        if (sharing) {
            sharesEntries = true;
        }
        watch = null;
    }

    /** Follows a clear, within its write. */
    protected final void noteCleared() {
        sharesEntries = false;
        watch = null;
    }

    @Override
    public final FilterView freeze() {
        frozen = true;
        guarded = true;
        TableView view = withTable(table -> Views.frozen(table, sharesEntries));
        view.provider = provider;
        return view;
    }
}
