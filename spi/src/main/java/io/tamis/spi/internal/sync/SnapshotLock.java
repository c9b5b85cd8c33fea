package io.tamis.spi.internal.sync;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps writes apart from snapshots, which are saves and the reading side of merges. Lookups never touch it.
 *
 * <p>Snapshots run beside each other. Writers and snapshots are served in the order of their arrival, so neither starves
 * the other. While no snapshot is wanted, a writer may jump the queue of other writers, which is much faster.
 */
public final class SnapshotLock {
    private static final AtomicLong CREATED = new AtomicLong();

    private final long age = CREATED.getAndIncrement();
    private final String variant;
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
    private final Lock writeLock = lock.writeLock();

    /** How many threads have, or wait for, a table that no other thread writes. */
    private final AtomicInteger claims = new AtomicInteger();

    public SnapshotLock(String variant) {
        this.variant = variant;
    }

    /** A merge locks the older filter first, so that two opposite merges can't wait for each other. */
    public boolean isOlderThan(SnapshotLock other) {
        return age < other.age;
    }

    /** Tells whether a writer that doesn't hold this lock must keep off the table. */
    public boolean isClaimed() {
        return claims.get() != 0;
    }

    public void lockSnapshot() {
        claims.incrementAndGet();
        lock.readLock().lock();
    }

    /** Locks for a snapshot that ends at once. It may pass writers that wait for a slow save. */
    public void lockBriefSnapshot() {
        claims.incrementAndGet();
        if (!lock.readLock().tryLock()) {
            lock.readLock().lock();
        }
    }

    public void unlockSnapshot() {
        lock.readLock().unlock();
        claims.decrementAndGet();
    }

    /** Waits for the snapshots under way and for the writer that holds this lock. It is reentrant. */
    public void lockWrite() {
        if (isClaimed() || !writeLock.tryLock()) {
            refuseInsideSnapshot();
            writeLock.lock();
        }
    }

    public void unlockWrite() {
        writeLock.unlock();
    }

    /** Tells whether the calling thread holds the write lock. */
    public boolean isWriter() {
        return lock.isWriteLockedByCurrentThread();
    }

    /** Runs a write under this lock, and has the writers that otherwise don't take it queue up behind. */
    public void writeAlone(Runnable write) {
        lockWrite();
        claims.incrementAndGet();
        try {
            write.run();
        } finally {
            claims.decrementAndGet();
            unlockWrite();
        }
    }

    /** Throws if the calling thread is taking a snapshot, which its write would spoil or wait for. */
    public void refuseInsideSnapshot() {
        if (isClaimed() && lock.getReadHoldCount() > 0) {
            throw new IllegalStateException(variant + ": cannot write to the filter from inside the stream that it is"
                    + " being saved to. Write after the save has returned.");
        }
    }
}
