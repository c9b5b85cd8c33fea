package io.tamis.spi.provider;

import io.tamis.spi.FilterView;
import io.tamis.spi.internal.sync.SnapshotLock;
import io.tamis.spi.internal.sync.SoleWriter;
import org.jspecify.annotations.Nullable;

/**
 * The base of a live filter that takes every key, and whose table stays right for readers after each single word that a
 * writer changes, as a Bloom filter's does. Readers take no lock, and writers work in parallel.
 *
 * <p>Every write is told whether it must change words {@code atomic}ally. Plain stores are enough if the filter is
 * single-threaded, and also until two threads first write at the same time. The second of them then waits for the first
 * to finish, and all writes from there on are atomic.
 *
 * @param <T> the variant's table
 */
public abstract class AtomicFilter<T extends FilterTable> extends AbstractFilter<T> {
    private final T table;
    private final @Nullable SoleWriter sole;

    /** Takes over an empty or a loaded table. Saves and merges read it while writers go on. */
    protected AtomicFilter(T table) {
        this(table, false);
    }

    /**
     * Takes over an empty or a loaded table.
     *
     * @param wholeWrites whether a save, a merge into another filter and {@link #clearTable} must see each write wholly or
     *     not at all. Writers then wait for them. A filter that removes needs this: removing a key of which only a part
     *     was saved takes counts away from other keys
     */
    protected AtomicFilter(T table, boolean wholeWrites) {
        super(table.shape(), wholeWrites ? new SnapshotLock(table.shape().variant()) : null);
        this.table = table;
        this.sole = shared() ? new SoleWriter() : null;
    }

    /** Adds a hash to the table. It must not write to this filter in any other way. */
    protected abstract void insert(long hash, boolean atomic);

    /** Adds at most {@link Scratch#SIZE} hashes to the table. Override it to let the cache misses of several keys overlap. */
    protected void insertEach(long[] hashes, int from, int to, boolean atomic) {
        for (int i = from; i < to; i++) {
            insert(hashes[i], atomic);
        }
    }

    /** Looks up a hashed key. A subclass that repeats this body gets its own table's lookup inlined in any program. */
    @Override
    public boolean mightContainHash(long hash) {
        beforeRead();
        return table.contains(hash);
    }

    @Override
    protected final T table() {
        return table;
    }

    /**
     * Begins a remove, and tells whether it must be atomic. Pass the result to {@link #endWrite} in a finally block. Writes
     * don't nest, and only an atomic one may take a {@linkplain #lockOf key's lock}.
     *
     * @throws IllegalStateException if the filter was frozen, or its keys may share entries
     */
    protected final boolean beginWrite() {
        boolean atomic = beginAnyWrite();
        if (sharesEntries()) {
            endWrite(atomic);
            throw cannotRemove();
        }
        return atomic;
    }

    private boolean beginAnyWrite() {
        checkWritable();
        boolean atomic = enter();
        // A writer enters and then looks for a claim; a snapshot claims and then looks for writers. One sees the other.
        SnapshotLock lock = snapshots;
        return (lock != null && lock.isClaimed()) ? enterAfterSnapshots(lock, atomic) : atomic;
    }

    private boolean enter() {
        if (sole == null || sole.takeTurn()) {
            return false;
        }
        if (snapshots != null) {
            stripes().countWrite(1);
        }
        return true;
    }

    private boolean enterAfterSnapshots(SnapshotLock lock, boolean atomic) {
        endWrite(atomic);
        lock.lockWrite();
        try {
            return enter();
        } finally {
            lock.unlockWrite();
        }
    }

    /** Ends a write. */
    protected final void endWrite(boolean atomic) {
        if (atomic && snapshots != null) {
            stripes().countWrite(-1);
        } else if (!atomic && sole != null) {
            sole.endTurn();
        }
    }

    @Override
    final void awaitWritesInFlight() {
        if (sole != null) {
            sole.awaitEndOfTurn();
        }
        super.awaitWritesInFlight();
    }

    /** The eraser may zero the words with plain stores. Atomic adds may run beside it, unless writes must be whole. */
    @Override
    final void erase(Runnable eraser) {
        if (snapshots != null) {
            checkWritable();
            betweenWrites(eraser);
            return;
        }
        boolean atomic = beginAnyWrite();
        try {
            eraser.run();
        } finally {
            endWrite(atomic);
        }
    }

    /** Adds the keys of one table to another of the same layout, or keeps only the keys that both have. */
    protected interface Merger<T> {
        /** Changes {@code ours} alone. */
        void merge(T ours, T theirs, boolean atomic);
    }

    /** Merges or intersects a filter with this one's variant, hasher and layout, and refuses any other. */
    protected final void mergeTables(FilterView other, Merger<T> merger) {
        mergeWith(other, theirs -> {
            requireSameLayout(theirs.shape());
            boolean atomic = beginAnyWrite();
            try {
                noteMerged(other.sharesEntries()); // before a save can see the keys
                merger.merge(table, theirs, atomic);
            } finally {
                endWrite(atomic);
            }
        });
    }

    @Override
    public final boolean tryAddHash(long hash) {
        boolean atomic = beginAnyWrite();
        try {
            insert(hash, atomic);
            return true;
        } finally {
            endWrite(atomic);
        }
    }

    @Override
    protected boolean insertIfAbsent(long hash) {
        if (mightContainHash(hash)) {
            return false;
        }
        boolean atomic = beginAnyWrite();
        try {
            if (!atomic) {
                return insertIfStillAbsent(hash, false);
            }
            synchronized (lockOf(hash)) {
                return insertIfStillAbsent(hash, true);
            }
        } finally {
            endWrite(atomic);
        }
    }

    private boolean insertIfStillAbsent(long hash, boolean atomic) {
        if (shared() && mightContainHash(hash)) {
            return false;
        }
        insert(hash, atomic);
        return true;
    }

    @Override
    protected final int addEach(long[] hashes, int from, int to) {
        boolean atomic = beginAnyWrite();
        try {
            insertEach(hashes, from, to, atomic);
            return to - from;
        } finally {
            endWrite(atomic);
        }
    }
}
