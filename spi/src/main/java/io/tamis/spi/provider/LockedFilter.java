package io.tamis.spi.provider;

import io.tamis.spi.internal.sync.SnapshotLock;
import io.tamis.spi.internal.sync.TableVersion;
import io.tamis.spi.internal.table.TableView;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The base of a live filter whose table is written for one thread. It makes that table safe for many.
 *
 * <p>Writers take a lock, once for a batch. Readers take none: they read, check that no writer came meanwhile, and only
 * then believe their answer; otherwise they read again while writers hold off. So {@link FilterTable#contains} may run on a
 * half-written table. It may then answer wrongly or throw, but it must end.
 *
 * <p>{@link #insert}, {@link #insertEach}, the merger given to {@link #mergeWith} and the eraser given to
 * {@link #clearTable} run under the write lock, and {@link #refusal} under the read lock. From there, call the table
 * and not this filter: a lookup would wait forever for its own write, and a nested write would let readers see a
 * half-written table. Build a grown or merged table inside {@link #besideLookups}, so that only writers wait for it.
 *
 * @param <T> the variant's table
 */
public abstract class LockedFilter<T extends FilterTable> extends AbstractFilter<T> {
    private final SnapshotLock lock;

    /** Null if the filter is single-threaded. */
    private final @Nullable TableVersion version;

    private T table;

    /** Takes over an empty or a loaded table. */
    protected LockedFilter(T table) {
        this(table, new SnapshotLock(table.shape().variant()));
    }

    private LockedFilter(T table, SnapshotLock lock) {
        super(table.shape(), lock);
        this.table = table;
        this.lock = lock;
        this.version = shared() ? new TableVersion() : null;
    }

    /** Adds a hash and returns true, or returns false and changes no answer. */
    protected abstract boolean insert(long hash);

    /** Adds at most {@link Scratch#SIZE} hashes in order, up to the first that does not fit. Returns how many did. */
    protected int insertEach(long[] hashes, int from, int to) {
        int next = from;
        while (next < to && insert(hashes[next])) {
            next++;
        }
        return next - from;
    }

    @Override
    protected final T table() {
        return table;
    }

    /** Puts a grown or merged table in place of the present one. Call it under the write lock. */
    protected final void replaceTable(T replacement) {
        table = replacement;
    }

    /**
     * Runs long work that only reads the present table, such as filling a larger one, and lets lookups go on meanwhile.
     * Call it under the write lock, while the table is in a consistent state. Other writers still wait.
     */
    protected final <R extends @Nullable Object> R besideLookups(Supplier<R> work) {
        if (version == null) {
            return work.get();
        }
        version.endChange();
        try {
            return work.get();
        } finally {
            version.beginChange();
        }
    }

    /**
     * Takes the write lock for a remove. Call {@link #endWrite} in a finally block.
     *
     * @throws IllegalStateException if the filter was frozen, or its keys may share entries
     */
    protected final void beginWrite() {
        beginAnyWrite();
        if (sharesEntries()) {
            endWrite();
            throw cannotRemove();
        }
    }

    /** Takes the write lock for a resize. Call {@link #endWrite} in a finally block. */
    protected final void beginResize() {
        beginAnyWrite();
    }

    private void beginAnyWrite() {
        checkWritable();
        if (version == null) {
            lock.refuseInsideSnapshot();
        } else {
            lock.lockWrite();
            version.beginChange();
        }
    }

    /** Releases the write lock. */
    protected final void endWrite() {
        if (version != null) {
            version.endChange();
            lock.unlockWrite();
        }
    }

    @Override
    final void erase(Runnable eraser) {
        underWriteLock(eraser);
    }

    /**
     * Begins a lookup of the filter's own, in an override of {@link #mightContainHash}. Its answer counts only if {@link
     * #isUnchangedSince} the result. Otherwise call the inherited method.
     */
    protected final long beginRead() {
        TableVersion guard = version;
        return guard == null ? 0 : guard.read();
    }

    /** Tells whether no write was under way at {@link #beginRead}, and none has begun since. */
    protected final boolean isUnchangedSince(long seen) {
        TableVersion guard = version;
        return guard == null || (!TableVersion.isChanging(seen) && guard.isStill(seen));
    }

    @Override
    public boolean mightContainHash(long hash) {
        TableVersion guard = version;
        if (guard == null) {
            return table.contains(hash);
        }
        long seen = guard.read();
        if (!TableVersion.isChanging(seen)) {
            try {
                boolean found = table.contains(hash);
                if (guard.isStill(seen)) {
                    return found;
                }
            } catch (RuntimeException torn) {
                // If it was no torn read, the next attempt throws it again.
            }
        }
        return guard.retry(() -> table.contains(hash));
    }

    /** Not for variants. */
    @Override
    protected final int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        TableVersion guard = version;
        if (guard == null) {
            return table.containsEach(hashes, from, to, answers);
        }
        long seen = guard.read();
        if (!TableVersion.isChanging(seen)) {
            try {
                int found = table.containsEach(hashes, from, to, answers);
                if (guard.isStill(seen)) {
                    return found;
                }
            } catch (RuntimeException torn) {
                // If it was no torn read, the next attempt throws it again.
            }
        }
        return guard.retry(() -> table.containsEach(hashes, from, to, answers));
    }

    @Override
    public final boolean tryAddHash(long hash) {
        beginAnyWrite();
        try {
            return insert(hash);
        } finally {
            endWrite();
        }
    }

    @Override
    protected final int addEach(long[] hashes, int from, int to) {
        beginAnyWrite();
        try {
            return insertEach(hashes, from, to);
        } finally {
            endWrite();
        }
    }

    @Override
    protected final boolean insertIfAbsent(long hash) {
        beginAnyWrite();
        try {
            if (table.contains(hash)) {
                return false;
            }
            if (insert(hash)) {
                return true;
            }
        } finally {
            endWrite();
        }
        throw full(hash, 0);
    }

    @Override
    final void mergeFrom(TableView source, Consumer<T> merger) {
        super.mergeFrom(source, theirs -> underWriteLock(() -> merger.accept(theirs)));
    }

    private void underWriteLock(Runnable write) {
        beginAnyWrite();
        try {
            write.run();
        } finally {
            endWrite();
        }
    }

    /** Not for variants. */
    @Override
    protected final Shape presentShape() {
        return version == null || lock.isWriter() ? table.shape() : version.retry(() -> table.shape());
    }

    /** Not for variants. */
    @Override
    protected final <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        if (version == null) {
            return reader.read(table);
        }
        lock.lockBriefSnapshot();
        try {
            return reader.read(table);
        } finally {
            lock.unlockSnapshot();
        }
    }
}
