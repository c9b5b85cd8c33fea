package io.tamis.journal;

import io.tamis.spi.internal.gate.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Condition;

/**
 * Runs the threads of several processes on one, in a time of its own. Whoever waits runs the tasks that fall due meanwhile,
 * further up its stack. To the waiting thread, that is a pause.
 */
final class Clockwork {
    private static final int MOST_STEPS = 300_000;

    private record Task(long time, long serial, Threads owner, Runnable work) {}

    /** Not an AssertionError, which a gate would catch and log. */
    static final class Endless extends Error {
        private static final long serialVersionUID = 1;
    }

    final SplittableRandom random;

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::time).thenComparingLong(Task::serial));

    /** The clock may start anywhere, and overflow. */
    private final long origin;

    private long now;
    private long serial;
    private int steps;

    Clockwork(long seed) {
        this.random = new SplittableRandom(seed);
        this.origin = random.nextLong();
    }

    /** Returns the nanoseconds since the start. */
    long now() {
        return now;
    }

    void run(Duration time) {
        runFor(time.toNanos());
    }

    void runFor(long nanos) {
        long end = now + nanos;
        while (step(end)) {}
    }

    void countStep() {
        if (++steps > MOST_STEPS) {
            throw new Endless();
        }
    }

    private boolean step(long end) {
        countStep();
        if (tasks.isEmpty() || tasks.peek().time > end) {
            now = Math.max(now, end);
            return false;
        }
        Task task = tasks.remove();
        now = Math.max(now, task.time);
        if (task.owner.pauses > 0) {
            task.owner.held.add(task);
        } else {
            task.work.run();
        }
        return true;
    }

    /** The background threads of one process. */
    final class Threads implements Scheduler {
        private final List<Task> held = new ArrayList<>();
        private int pauses;

        /** How late its timers are. */
        long lateness;

        void pause() {
            pauses++;
        }

        void resume() {
            pauses--;
            tasks.addAll(held);
            held.clear();
        }

        boolean isPaused() {
            return pauses > 0;
        }

        @Override
        public long nanoTime() {
            countStep();
            return origin + now;
        }

        @Override
        public void execute(Runnable task) {
            tasks.add(new Task(now, serial++, this, task));
        }

        @Override
        public void schedule(Runnable task, long delay) {
            tasks.add(new Task(now + delay + lateness, serial++, this, task));
        }

        @Override
        public void await(Condition condition, long timeout) throws InterruptedException {
            sleep(0);
            step(now + timeout);
        }

        @Override
        public void sleep(long time) throws InterruptedException {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (time > 0) {
                runFor(time);
            }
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
}
