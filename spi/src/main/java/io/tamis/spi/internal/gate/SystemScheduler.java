package io.tamis.spi.internal.gate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.security.SecureRandom;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;

/**
 * One timer and two workers for any number of filters. A task that takes long, such as a scan or a call to a server that
 * hangs, does not count against the two, so it can't hold up the others. Idle threads end.
 */
final class SystemScheduler implements Scheduler {
    static final SystemScheduler INSTANCE = new SystemScheduler();

    private static final int WORKERS = 2;
    private static final long LONG_TASK_MILLIS = 100;
    private static final long IDLE_SECONDS = 5;

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, SystemScheduler::daemon);
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            WORKERS, WORKERS, IDLE_SECONDS, SECONDS, new LinkedBlockingQueue<>(), SystemScheduler::daemon);

    private SystemScheduler() {
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(IDLE_SECONDS, SECONDS);
        timer.allowCoreThreadTimeOut(true);
        workers.allowCoreThreadTimeOut(true);
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(null, task, "tamis", 0, false);
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void execute(Runnable task) {
        workers.execute(() -> runAndMakeUpForIt(task));
    }

    private void runAndMakeUpForIt(Runnable task) {
        // Whichever comes first sets it: the end of the task, or the timer.
        AtomicBoolean decided = new AtomicBoolean();
        Future<?> watch = timer.schedule(
                () -> addWorkers(decided.compareAndSet(false, true) ? 1 : 0), LONG_TASK_MILLIS, MILLISECONDS);
        try {
            task.run();
        } finally {
            if (decided.compareAndSet(false, true)) {
                watch.cancel(false);
            } else {
                addWorkers(-1);
            }
        }
    }

    private synchronized void addWorkers(int count) {
        int size = workers.getCorePoolSize() + count;
        // The queue has no limit, so the pool never grows past its core. It shrinks to its maximum.
        workers.setMaximumPoolSize(Integer.MAX_VALUE);
        workers.setCorePoolSize(size);
        workers.setMaximumPoolSize(size);
    }

    @Override
    public void schedule(Runnable task, long delay) {
        Future<?> unused = timer.schedule(task, delay, NANOSECONDS);
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // the caller has the loop
    public void await(Condition condition, long timeout) throws InterruptedException {
        long unused = condition.awaitNanos(timeout);
    }

    @Override
    public void sleep(long time) throws InterruptedException {
        NANOSECONDS.sleep(time);
    }

    @Override
    public long newId() {
        return new SecureRandom().nextLong(1, Long.MAX_VALUE);
    }

    @Override
    public int random() {
        return ThreadLocalRandom.current().nextInt();
    }
}
