package io.tamis.cli.filters.stream;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Failures;
import io.tamis.cli.filters.file.WriteLock;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Saves what {@code dedupe} has seen: every minute, at the end, and when a signal ends the process. */
public final class StateSaver implements Closeable {
    private static final int SAVE_SECONDS = 60;

    private final Seen seen;
    private final Seen.Snapshot save;
    private final WriteLock lock;
    private final Console console;
    private final Thread onSignal = new Thread(this::saveAndStop);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // the task reports its own failures
    public StateSaver(Seen seen, Seen.Snapshot save, WriteLock lock, Console console) {
        this.seen = seen;
        this.save = save;
        this.lock = lock;
        this.console = console;
        Runtime.getRuntime().addShutdownHook(onSignal);
        timer.scheduleWithFixedDelay(this::saveOrWarn, SAVE_SECONDS, SAVE_SECONDS, TimeUnit.SECONDS);
    }

    private void saveOrWarn() {
        try {
            seen.read(save);
        } catch (IOException e) {
            console.warn(Failures.describe(e));
        }
    }

    private void saveAndStop() {
        try {
            boolean stopped = seen.stop();
            saveOrWarn();
            // A stalled batch may yet go through and be saved, so then the lock is kept to the last.
            if (stopped) {
                lock.close();
            }
        } catch (IOException | InterruptedException e) {
            console.warn(Failures.describe(e));
        }
    }

    @Override
    public void close() throws IOException {
        timer.shutdown();
        try {
            seen.read(save);
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException alreadyEnding) {
                // The hook is running, and finds nothing left to save.
            }
        }
    }
}
