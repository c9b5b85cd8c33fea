package io.tamis.spi.internal.sync;

import java.util.concurrent.locks.LockSupport;

/** Waits for another thread that sends no signal, because it is nearly always done within microseconds. */
final class Backoff {
    /** A key takes nanoseconds and a batch microseconds; only a merge is worth sleeping through. */
    private static final int SPINS = 1000;

    private static final long NAP_NANOS = 50_000;

    private Backoff() {}

    /** Waits a little. Pass 0 first, and then what the last call returned. */
    static int pause(int pauses) {
        if (pauses < SPINS) {
            Thread.onSpinWait();
            return pauses + 1;
        }
        LockSupport.parkNanos(NAP_NANOS);
        return pauses;
    }
}
