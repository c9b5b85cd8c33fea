package io.tamis.spi.internal.gate;

import java.util.concurrent.locks.Condition;

/**
 * Time, background threads and chance, as journals and gates use them. They take these from nowhere else, so that a
 * simulation can run them on one thread and repeat a run from its seed. Times are nanoseconds.
 */
public interface Scheduler {
    /** Returns the scheduler that the whole process shares. */
    static Scheduler system() {
        return SystemScheduler.INSTANCE;
    }

    /** Reads a clock that never steps, as {@link System#nanoTime()} does. */
    long nanoTime();

    /** Runs a task in the background. It may block. */
    void execute(Runnable task);

    /** Runs a task after a delay. It must not block, since it would hold up all other timers. */
    void schedule(Runnable task, long delay);

    /** Waits for a signal, for at most that long. The caller holds the condition's lock. */
    void await(Condition condition, long timeout) throws InterruptedException;

    void sleep(long time) throws InterruptedException;

    /** Returns a positive number that no other process will draw. */
    long newId();

    /** Returns 32 random bits, quickly. */
    int random();
}
