package io.tamis.spi.internal.sync;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Lets the writers of a filter use plain stores for as long as no two of them meet. Each then pays two atomic
 * instructions for a key or a batch, not one for every word, and its cache misses overlap. The first meeting ends this
 * for good, and from then on writers share no written cache line here.
 *
 * <p>Invariant: while one writer has the turn, no other writes at all. One side sets the turn and then reads {@code met};
 * the other sets {@code met} and then reads the turn. All four are volatile, so at least one side sees the other.
 */
public final class SoleWriter {
    private static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(long[].class);

    /** The turn has a cache line to itself, or each write would slow the readers of whatever lies beside it. */
    private static final int TURN = 7;

    private final long[] padded = new long[2 * TURN + 1];
    private volatile boolean met;

    /** Takes the turn and returns true, or returns false once nobody has it or will have it again. */
    public boolean takeTurn() {
        if (!met && ELEMENTS.compareAndSet(padded, TURN, 0L, 1L)) {
            if (!met) {
                return true;
            }
            endTurn();
        }
        if (!met) {
            met = true;
        }
        awaitEndOfTurn();
        return false;
    }

    public void endTurn() {
        ELEMENTS.setVolatile(padded, TURN, 0L);
    }

    /** Waits until nobody has the turn. */
    public void awaitEndOfTurn() {
        int pauses = 0;
        while ((long) ELEMENTS.getVolatile(padded, TURN) != 0) {
            pauses = Backoff.pause(pauses);
        }
    }
}
