package io.tamis.spi.internal.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * What the parallel writers of one filter share, spread over cache lines so that they rarely touch the same one: a
 * monitor for each key, and a count of the writes in flight.
 */
public final class Stripes {
    /** A power of two that is large enough for the running threads to seldom pick the same stripe. */
    public static final int COUNT =
            Math.min(1024, 8 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors()));

    private static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(long[].class);

    /** Each array fills a cache line. It is a monitor, and its first element counts writes. */
    private final long[][] lines = new long[COUNT][6];

    /** Returns the thread's stripe. Threads are numbered in order, so those of a pool get different ones. */
    public static int of(Thread thread) {
        return (int) thread.getId() & (COUNT - 1);
    }

    public Object lockOf(long hash) {
        return lines[(int) hash & (COUNT - 1)];
    }

    /** Counts a write of the calling thread in, with 1, or out, with -1. */
    public void countWrite(long change) {
        long unused = (long) ELEMENTS.getAndAdd(lines[of(Thread.currentThread())], 0, change);
    }

    /** Waits until every write that was counted in before this call has been counted out. */
    public void awaitWrites() {
        int pauses = 0;
        for (long[] line : lines) {
            while ((long) ELEMENTS.getVolatile(line, 0) != 0) {
                pauses = Backoff.pause(pauses);
            }
        }
    }
}
