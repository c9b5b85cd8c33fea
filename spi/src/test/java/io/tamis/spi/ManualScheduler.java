package io.tamis.spi;

import io.tamis.spi.internal.gate.Scheduler;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.locks.Condition;

/** Runs background tasks on the test's thread, when the test lets time pass. */
final class ManualScheduler implements Scheduler {
    private record Task(long time, Runnable work) {}

    private final Queue<Task> tasks = new PriorityQueue<>(Comparator.comparingLong(Task::time));
    private final Random random;
    private long now;

    ManualScheduler() {
        this(1);
    }

    ManualScheduler(long seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    void pass(Duration time) {
        long end = now + time.toNanos();
        while (!tasks.isEmpty() && tasks.peek().time <= end) {
            Task next = tasks.remove();
            now = Math.max(now, next.time);
            next.work.run();
        }
        now = Math.max(now, end);
    }

    boolean isIdle() {
        return tasks.isEmpty();
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public void execute(Runnable task) {
        schedule(task, 0);
    }

    @Override
    public void schedule(Runnable task, long delay) {
        tasks.add(new Task(now + delay, task));
    }

    @Override
    public void await(Condition condition, long timeout) {
        throw new AssertionError("a gate waits for nothing");
    }

    @Override
    public void sleep(long time) {
        now += time;
    }

    @Override
    public long newId() {
        return random.nextLong(1, Long.MAX_VALUE);
    }

    @Override
    public int random() {
        return random.nextInt();
    }
}
