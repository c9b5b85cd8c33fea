package io.tamis.cli.filters.stream;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Failures;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.function.IORunnable;

/**
 * Selects the keys that are new to a filter, and saves the filter every minute, on a signal and on request. It saves only
 * while every selected key has been printed, so a key that was not printed is never remembered.
 */
public final class Seen implements SelectedOutput.Judge, AutoCloseable {
    private static final int SAVE_SECONDS = 60;

    /** After a signal, how long a batch may take to be printed before its reader is taken to have stalled. */
    private static final int PRINT_SECONDS = 2;

    /** So few keys are looked up at once that their places are still in the cache when they are added. */
    private static final int FETCHED_KEYS = 256;

    private final MembershipFilter filter;
    private final IORunnable saver;
    private final WriteLock fileLock;
    private final Console console;
    private final Thread onSignal = new Thread(this::saveAndStop);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    /** Held from the first lookup of a batch until it is printed, and during a save. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private boolean worthSaving;
    private volatile boolean printing;

    @SuppressWarnings("FutureReturnValueIgnored") // the task reports its own failures
    public Seen(MembershipFilter filter, IORunnable saver, WriteLock fileLock, Console console) {
        this.filter = filter;
        this.saver = saver;
        this.fileLock = fileLock;
        this.console = console;
        Runtime.getRuntime().addShutdownHook(onSignal);
        timer.scheduleWithFixedDelay(this::saveOrWarn, SAVE_SECONDS, SAVE_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void judge(long[] hashes, int count, boolean[] selected, Runnable print) {
        turn.lock();
        try {
            boolean changed = worthSaving;
            worthSaving = false;
            changed |= select(hashes, count, selected);
            printing = true;
            print.run();
            worthSaving = changed;
        } finally {
            printing = false;
            turn.unlock();
        }
    }

    /** Tells whether the filter changed. Looking the keys up as a batch brings their places into the cache together. */
    private boolean select(long[] hashes, int count, boolean[] selected) {
        boolean renews = filter instanceof ExpiringFilter;
        boolean changed = false;
        for (int i = 0; i < count; i++) {
            if (i % FETCHED_KEYS == 0) {
                filter.mightContainHashes(hashes, i, Math.min(i + FETCHED_KEYS, count), selected);
            }
            selected[i] = (renews || !selected[i]) && filter.addHashIfAbsent(hashes[i]);
            changed |= renews || selected[i];
        }
        return changed;
    }

    /** Saves the filter if it has changed since the last save. */
    public void save() throws IOException {
        turn.lock();
        try {
            if (worthSaving) {
                saver.run();
                worthSaving = false;
            }
        } finally {
            turn.unlock();
        }
    }

    private void saveOrWarn() {
        try {
            save();
        } catch (IOException e) {
            console.warn(Failures.describe(e));
        }
    }

    /** It keeps its turn, which holds back all later batches. */
    private void saveAndStop() {
        try {
            while (!turn.tryLock(PRINT_SECONDS, TimeUnit.SECONDS)) {
                if (printing) {
                    return;
                }
            }
            saveOrWarn();
            fileLock.close();
        } catch (IOException | InterruptedException e) {
            console.warn(Failures.describe(e));
        }
    }

    /** Waits for a save that is under way, and allows no other. */
    @Override
    public void close() {
        timer.shutdown();
        turn.lock();
        try {
            worthSaving = false;
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyEnding) {
            // The hook is running, and finds nothing left to save.
        } finally {
            turn.unlock();
        }
    }
}
