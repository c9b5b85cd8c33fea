package io.tamis.spi.provider;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets the writers of a filter use plain stores for as long as no two of them meet. Each then pays two atomic
 * instructions for a key or a batch, not one for every word, and its cache misses overlap. The first meeting ends this
 * for good, and from then on writers share no written cache line here.
 *
 * <p>Invariant: while one writer has the turn, no other writes at all. One side sets the turn and then reads {@code met};
 * the other sets {@code met} and then reads the turn. All four are volatile, so at least one side sees the other.
 */
final class SoleWriter {
    private static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(long[].class);

    /** The turn has a cache line to itself, or each write would slow the readers of whatever lies beside it. */
    private static final int TURN = 7;

    /** A key takes nanoseconds and a batch microseconds; only a merge is worth sleeping through. */
    private static final int SPINS = 1000;

    private static final long NAP_NANOS = 50_000;

    private final long[] padded = new long[2 * TURN + 1];
    private volatile boolean met;

    /** Takes the turn and returns true, or returns false once nobody has it or will have it again. */
    boolean takeTurn() {
        if (!met && ELEMENTS.compareAndSet(padded, TURN, 0L, 1L)) {
            if (!met) {
                return true;
            }
            endTurn();
        }
        if (!met) {
            met = true;
        }
        if (isTaken()) {
            awaitLastTurn();
        }
        return false;
    }

    void endTurn() {
        ELEMENTS.setVolatile(padded, TURN, 0L);
    }

    private boolean isTaken() {
        return (long) ELEMENTS.getVolatile(padded, TURN) != 0;
    }

    private void awaitLastTurn() {
        for (int spin = 0; spin < SPINS && isTaken(); spin++) {
            Thread.onSpinWait();
        }
        while (isTaken()) {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }
}
