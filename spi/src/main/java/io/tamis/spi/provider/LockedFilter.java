package io.tamis.spi.provider;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The base of a live filter whose table is written for one thread. It makes that table safe for many.
 *
 * <p>Writers take a lock, once for a batch. Readers take none: they read, check that no writer came meanwhile, and only
 * then believe their answer; otherwise they read again under the lock. So {@link FilterTable#contains} may run on a
 * half-written table. It may then answer wrongly or throw, but it must end.
 *
 * <p>{@link #insert}, {@link #insertEach} and the merger given to {@link #mergeWith} run under the write lock, and
 * {@link #refusal} under the read lock. The lock is not reentrant: from there, call the table and not this filter.
 *
 * @param <T> the variant's table
 */
public abstract class LockedFilter<T extends FilterTable> extends AbstractFilter<T> {
    private static final AtomicLong CREATED = new AtomicLong();

    /** A merge locks the older filter first, so that two opposite merges can't wait for each other. */
    private final long lockOrder = CREATED.getAndIncrement();

    private final @Nullable StampedLock lock;
    private T table;

    /** Takes over an empty or a loaded table. */
    protected LockedFilter(T table) {
        super(table.shape());
        this.table = table;
        this.lock = shared() ? new StampedLock() : null;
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

    /** Takes the write lock, for a remove or a resize. Pass the result to {@link #endWrite} in a finally block. */
    protected final long beginWrite() {
        checkWritable();
        return lock == null ? 0 : lock.writeLock();
    }

    /** Releases the write lock. */
    protected final void endWrite(long stamp) {
        if (lock != null) {
            lock.unlockWrite(stamp);
        }
    }

    @Override
    public final boolean mightContainHash(long hash) {
        StampedLock guard = lock;
        if (guard == null) {
            return table.contains(hash);
        }
        long stamp = guard.tryOptimisticRead();
        if (stamp != 0) {
            try {
                boolean found = table.contains(hash);
                if (guard.validate(stamp)) {
                    return found;
                }
            } catch (RuntimeException torn) {
                // If it was no torn read, the read under the lock throws it again.
            }
        }
        return containsUnderLock(guard, hash);
    }

    private boolean containsUnderLock(StampedLock guard, long hash) {
        long stamp = guard.readLock();
        try {
            return table.contains(hash);
        } finally {
            guard.unlockRead(stamp);
        }
    }

    @Override
    final int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        StampedLock guard = lock;
        if (guard == null) {
            return table.containsEach(hashes, from, to, answers);
        }
        long stamp = guard.tryOptimisticRead();
        if (stamp != 0) {
            try {
                int found = table.containsEach(hashes, from, to, answers);
                if (guard.validate(stamp)) {
                    return found;
                }
            } catch (RuntimeException torn) {
                // If it was no torn read, the read under the lock throws it again.
            }
        }
        stamp = guard.readLock();
        try {
            return table.containsEach(hashes, from, to, answers);
        } finally {
            guard.unlockRead(stamp);
        }
    }

    @Override
    public final boolean tryAddHash(long hash) {
        long stamp = beginWrite();
        try {
            return insert(hash);
        } finally {
            endWrite(stamp);
        }
    }

    @Override
    protected final int addEach(long[] hashes, int from, int to) {
        long stamp = beginWrite();
        try {
            return insertEach(hashes, from, to);
        } finally {
            endWrite(stamp);
        }
    }

    @Override
    public final boolean addHashIfAbsent(long hash) {
        long stamp = beginWrite();
        try {
            if (table.contains(hash)) {
                return false;
            }
            if (insert(hash)) {
                return true;
            }
        } finally {
            endWrite(stamp);
        }
        throw full(hash, 0);
    }

    @Override
    final void mergeFrom(TableView source, Consumer<T> merger) {
        if (source instanceof LockedFilter<?> other && other.lockOrder < lockOrder) {
            super.mergeFrom(source, theirs -> underWriteLock(() -> merger.accept(theirs)));
        } else {
            underWriteLock(() -> super.mergeFrom(source, merger));
        }
    }

    private void underWriteLock(Runnable write) {
        long stamp = beginWrite();
        try {
            write.run();
        } finally {
            endWrite(stamp);
        }
    }

    @Override
    final <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        StampedLock guard = lock;
        if (guard == null) {
            return reader.read(table);
        }
        long stamp = guard.readLock();
        try {
            return reader.read(table);
        } finally {
            guard.unlockRead(stamp);
        }
    }
}
