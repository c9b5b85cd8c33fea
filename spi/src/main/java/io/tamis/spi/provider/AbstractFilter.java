package io.tamis.spi.provider;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.RefusedMergeException;
import io.tamis.spi.internal.sync.Fields;
import io.tamis.spi.internal.sync.SnapshotLock;
import io.tamis.spi.internal.sync.Stripes;
import io.tamis.spi.internal.table.LiveView;
import io.tamis.spi.internal.table.MergeRules;
import io.tamis.spi.internal.table.TableView;
import io.tamis.spi.internal.table.Views;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The base of a live filter whose table can be read while it is written. Subclasses make their own writes safe, and begin
 * a lookup with {@link #beforeRead()} and a write with {@link #checkWritable()}. Most variants extend one of two that do
 * more: {@link AtomicFilter} for a table like a Bloom filter's, or {@link LockedFilter} for one that moves its entries.
 *
 * @param <T> the variant's table
 */
public abstract class AbstractFilter<T extends FilterTable> extends LiveView {
    private static final VarHandle STRIPES = Fields.handle(MethodHandles.lookup(), "stripes", Stripes.class);

    /** Null if a save or a merge may read the table while it is written. */
    final @Nullable SnapshotLock snapshots;

    private final boolean shared;

    /** Allocated when a writer first needs them, so that most filters pay no memory. */
    private volatile @Nullable Stripes stripes;

    /** Takes the variant's name, the hasher and the threading from the shape. */
    protected AbstractFilter(Shape shape) {
        this(shape, null);
    }

    AbstractFilter(Shape shape, @Nullable SnapshotLock snapshots) {
        super(shape);
        this.snapshots = snapshots;
        this.shared = !shape.spec().isSingleThreaded();
    }

    /** Returns the table. */
    protected abstract T table();

    /** Tells whether the filter must be safe for several threads. */
    protected final boolean shared() {
        return shared;
    }

    /** Keeps the compiler from reusing words that an earlier lookup read, so that a polling reader sees new keys. */
    protected final void beforeRead() {
        if (shared) {
            VarHandle.acquireFence();
        }
    }

    /** Returns a monitor of this filter that is the same for equal hashes. Hold it only for one key's probes. */
    protected final Object lockOf(long hash) {
        return stripes().lockOf(hash);
    }

    final Stripes stripes() {
        Stripes present = stripes;
        return present != null ? present : allocateStripes();
    }

    private Stripes allocateStripes() {
        Stripes allocated = new Stripes();
        return STRIPES.compareAndSet(this, null, allocated) ? allocated : stripes();
    }

    /** Says why this hash did not fit, and what to do. The variant's name is put in front. */
    protected String refusal(long hash) {
        return "the filter is full. Plan it for more keys.";
    }

    /** Adds at most {@link Scratch#SIZE} hashes in order, up to the first that does not fit. Returns how many did. */
    protected int addEach(long[] hashes, int from, int to) {
        int next = from;
        while (next < to && tryAddHash(hashes[next])) {
            next++;
        }
        return next - from;
    }

    @Override
    public final void addHash(long hash) {
        if (!tryAddHash(hash)) {
            throw full(hash, 0);
        }
    }

    @Override
    public final void addHashes(long[] hashes, int from, int to) {
        Objects.checkFromToIndex(from, to, hashes.length);
        checkWritable();
        for (int start = from, size; start < to; start += size) {
            size = Math.min(Scratch.SIZE, to - start);
            int end = start + addEach(hashes, start, start + size);
            noteWrites(end - start);
            if (end < start + size) {
                throw full(hashes[end], end - from);
            }
        }
    }

    /** Adds a hash unless the filter reports it, atomically, and tells whether it was new. A filter that expires renews it. */
    @Override
    protected boolean insertIfAbsent(long hash) {
        if (mightContainHash(hash)) {
            return false;
        }
        if (!shared) {
            addHash(hash);
            return true;
        }
        synchronized (lockOf(hash)) {
            if (mightContainHash(hash)) {
                return false;
            }
            addHash(hash);
            return true;
        }
    }

    /** Implements {@link io.tamis.spi.ClearableFilter#clear}: runs the eraser as a write. */
    protected final void clearTable(Consumer<T> eraser) {
        erase(() -> {
            eraser.accept(table());
            noteCleared();
        });
    }

    void erase(Runnable eraser) {
        checkWritable();
        eraser.run();
    }

    /** Not for variants. */
    @Override
    protected final void betweenWrites(Runnable change) {
        if (snapshots == null) {
            change.run();
            return;
        }
        snapshots.writeAlone(() -> {
            awaitWritesInFlight();
            change.run();
        });
    }

    /** Implements {@link MergeableFilter#whyCannotMerge}. To accept other layouts, override {@link #layoutConflict}. */
    public Optional<String> whyCannotMerge(FilterView other) {
        if (!(this instanceof MergeableFilter)) {
            return Optional.of("the variant " + variant() + " does not merge.");
        }
        return conflict(other).or(() -> layoutConflict(Views.shapeOf((TableView) other)));
    }

    private Optional<String> conflict(FilterView other) {
        return MergeRules.conflict(this, other)
                .or(() -> other instanceof TableView
                        ? Optional.empty()
                        : Optional.of("the other filter is a "
                                + other.getClass().getName() + ". Pass the one that it wraps."));
    }

    /** Says why a filter of this variant with that shape can't be merged: by default, because its layout differs. */
    protected Optional<String> layoutConflict(Shape other) {
        return MergeRules.layoutConflict(this, presentShape().layout(), other.layout());
    }

    /**
     * Checks that another filter has this one's variant, hasher and key form, and hands its table to the merger. Does nothing for
     * this filter itself.
     */
    protected final void mergeWith(FilterView other, Consumer<T> merger) {
        checkWritable();
        if (other == this) {
            return;
        }
        refuseMerge(conflict(other));
        Consumer<T> merge = merger.andThen(merged -> noteMerged(other.sharesEntries()));
        SnapshotLock ours = snapshots;
        SnapshotLock theirs = other instanceof AbstractFilter<?> live ? live.snapshots : null;
        if (ours == null || theirs == null || theirs.isOlderThan(ours)) {
            mergeFrom((TableView) other, merge);
            return;
        }
        ours.lockWrite();
        try {
            mergeFrom((TableView) other, merge);
        } finally {
            ours.unlockWrite();
        }
    }

    @SuppressWarnings("unchecked") // filters of one variant have tables of one class
    void mergeFrom(TableView source, Consumer<T> merger) {
        Views.withSnapshot(source, table -> {
            merger.accept((T) table);
            return table;
        });
    }

    /** Refuses a merge with a shape for which {@link #layoutConflict} gives a reason. */
    protected final void requireSameLayout(Shape other) {
        refuseMerge(layoutConflict(other));
    }

    private void refuseMerge(Optional<String> reason) {
        if (reason.isPresent()) {
            throw cannotMerge(reason.get());
        }
    }

    /** Returns the exception for a merge that is refused for this reason. */
    protected final RefusedMergeException cannotMerge(String reason) {
        return new RefusedMergeException(variant(), reason);
    }

    final FilterFullException full(long hash, int accepted) {
        return new FilterFullException(variant() + ": " + withTable(table -> refusal(hash)), accepted);
    }

    /** Not for variants. */
    @Override
    protected int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        beforeRead();
        return table().containsEach(hashes, from, to, answers);
    }

    /** Not for variants. */
    @Override
    protected <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        beforeRead();
        return reader.read(table());
    }

    /** Not for variants. */
    @Override
    protected final <R, E extends Exception> R withSnapshot(Reader<R, E> reader) throws E {
        SnapshotLock lock = snapshots;
        if (lock == null) {
            return withTable(reader);
        }
        lock.lockSnapshot();
        try {
            awaitWritesInFlight();
            return reader.read(table());
        } finally {
            lock.unlockSnapshot();
        }
    }

    /** Waits for the writes that began without the snapshot lock, before it was claimed. */
    void awaitWritesInFlight() {
        Stripes present = stripes;
        if (present != null) {
            present.awaitWrites();
        }
    }
}
