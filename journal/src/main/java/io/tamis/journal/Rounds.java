package io.tamis.journal;

import io.tamis.spi.internal.gate.Scheduler;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Lets concurrent callers share one visit to the journal, which is a <i>round</i>. One round runs at a time. A caller that
 * finds none under way leads the next one itself, which spares it a switch of threads, but only for one request. Whatever
 * takes more goes on in the background, so that every caller can give up.
 */
final class Rounds {
    /** A deadline is a reading of the scheduler's clock. This much later, one is as good as none. */
    static final long FOREVER = Long.MAX_VALUE / 2;

    /** The work of a round. Neither method throws. */
    interface Visitor {
        /** Makes one request. Returns false if that did not finish the round. */
        boolean quickly();

        void thoroughly();
    }

    private final Visitor visitor;
    private final Scheduler scheduler;

    /** Whether to hand slow rounds over. The disk of a folder is worth waiting for. */
    private final boolean handsOver;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private boolean busy;
    private long begun;
    private long ended;

    /** How many threads wait in {@link #alone}. They go first, or a stream of callers could keep them out. */
    private int claims;

    Rounds(Visitor visitor, Scheduler scheduler, boolean handsOver) {
        this.visitor = visitor;
        this.scheduler = scheduler;
        this.handsOver = handsOver;
    }

    /** Waits for the end of a round that began after this call. Returns false at the deadline, or once it is needless. */
    boolean join(long deadline, BooleanSupplier needless) throws InterruptedException {
        lock.lock();
        try {
            long ticket = begun + 1;
            while (ended < ticket) {
                long left = deadline - scheduler.nanoTime();
                if (left <= 0 || needless.getAsBoolean()) {
                    return false;
                }
                if (busy || claims > 0) {
                    scheduler.await(changed, left);
                } else {
                    lead();
                }
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void lead() {
        busy = true;
        begun++;
        boolean handedOver = false;
        lock.unlock();
        try {
            if (visitor.quickly()) {
                return;
            }
            if (handsOver) {
                scheduler.execute(this::finishThoroughly);
                handedOver = true;
            } else {
                visitor.thoroughly();
            }
        } finally {
            lock.lock();
            if (!handedOver) {
                release();
            }
        }
    }

    private void finishThoroughly() {
        try {
            visitor.thoroughly();
        } finally {
            release();
        }
    }

    /** Runs a thorough round on this thread, unless the deadline comes first. */
    void leadThoroughly(long deadline) throws InterruptedException {
        if (acquire(deadline, 1)) {
            finishThoroughly();
        }
    }

    /** Runs work between two rounds. Returns false if the deadline came first. */
    boolean alone(long deadline, Runnable work) throws InterruptedException {
        if (!acquire(deadline, 0)) {
            return false;
        }
        try {
            work.run();
            return true;
        } finally {
            release();
        }
    }

    private boolean acquire(long deadline, int rounds) throws InterruptedException {
        lock.lock();
        claims++;
        try {
            while (busy) {
                long left = deadline - scheduler.nanoTime();
                if (left <= 0) {
                    return false;
                }
                scheduler.await(changed, left);
            }
            busy = true;
            begun += rounds;
            return true;
        } finally {
            claims--;
            if (!busy) {
                changed.signalAll();
            }
            lock.unlock();
        }
    }

    private void release() {
        lock.lock();
        try {
            busy = false;
            ended = begun;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Lets the callers find out that they wait needlessly. */
    void wake() {
        lock.lock();
        try {
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
