package io.tamis.spi.internal.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A sequence lock: tells a reader that takes no lock whether the table changed under it. The version is odd during a
 * change. Only one thread at a time may change the table.
 *
 * <p>A stream of writes could spoil a reader's every attempt. So a reader that has failed once asks for priority, and no
 * change begins until it is done. Readers ask only after they have met a change, so they can't starve the writer either.
 */
public final class TableVersion {
    private static final VarHandle VERSION = Fields.handle(MethodHandles.lookup(), "version", long.class);

    private final AtomicInteger retrying = new AtomicInteger();
    private volatile long version;

    /** Begins a read, and returns what to pass to {@link #isStill}. */
    public long read() {
        return version;
    }

    /** Tells whether a change was under way. */
    public static boolean isChanging(long seen) {
        return (seen & 1) != 0;
    }

    /** Tells whether no change has begun since the version was read. */
    public boolean isStill(long seen) {
        VarHandle.acquireFence();
        return version == seen;
    }

    /** Repeats a read until it has seen no change. What it throws because of a change is dropped. */
    public <R> R retry(Supplier<R> reading) {
        retrying.incrementAndGet();
        try {
            for (int pauses = 0; ; pauses = Backoff.pause(pauses)) {
                long seen = read();
                if (isChanging(seen)) {
                    continue;
                }
                try {
                    R result = reading.get();
                    if (isStill(seen)) {
                        return result;
                    }
                } catch (RuntimeException failure) {
                    if (isStill(seen)) {
                        throw failure;
                    }
                }
            }
        } finally {
            retrying.decrementAndGet();
        }
    }

    public void beginChange() {
        int pauses = 0;
        while (retrying.get() != 0) {
            pauses = Backoff.pause(pauses);
        }
        VERSION.setOpaque(this, version + 1);
        VarHandle.storeStoreFence();
    }

    public void endChange() {
        VERSION.setRelease(this, version + 1);
    }
}
