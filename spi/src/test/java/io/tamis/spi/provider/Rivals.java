package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** The other threads of a race that a test plays step by step. */
final class Rivals {
    private final List<Thread> threads = new ArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();

    /** Starts the action on another thread, and returns whether it has to wait. */
    boolean waits(Runnable action) {
        Thread rival = new Thread(action);
        rival.setDaemon(true);
        rival.setUncaughtExceptionHandler((thread, failure) -> failures.add(failure));
        threads.add(rival);
        rival.start();
        while (rival.isAlive()
                && rival.getState() != Thread.State.WAITING
                && rival.getState() != Thread.State.TIMED_WAITING) {
            LockSupport.parkNanos(50_000);
        }
        return rival.isAlive();
    }

    int started() {
        return threads.size();
    }

    /** Waits for every rival. One that never ends fails the test by its time limit. */
    void awaitAll() throws InterruptedException {
        for (Thread rival : threads) {
            rival.join();
        }
        assertThat(failures).isEmpty();
    }
}
