package io.tamis.ribbon;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.Mixing;

/**
 * A key's equation in one layer, derived from its <i>state</i> there: the xor of the rows that its mask picks, among the 64
 * from its start on, equals its fingerprint. Saved filters depend on these functions, so they never change.
 */
final class Equation {
    /** Odd numbers whose products carry every bit of the state upward. */
    private static final long MASK_FACTOR = 0xd1342543de82ef95L;

    private static final long FINGERPRINT_FACTOR = 0x9e3779b97f4a7c15L;

    /** Mixes the state of a bumped key for the next layer. */
    static final long BUMP_SEED = FINGERPRINT_FACTOR;

    private Equation() {}

    /** Returns the number of rows at which an equation can start in a layer of this many blocks. */
    static long starts(int blocks) {
        return (blocks - 1L) * RibbonShape.BLOCK_ROWS + 1;
    }

    /** Rises with the state, read as an unsigned number. */
    static int start(long state, long starts) {
        return (int) Mixing.reduce(state, starts);
    }

    /** Bit i stands for the row {@code start + i}. The lowest is always set. */
    static long mask(long state) {
        return state * MASK_FACTOR | 1;
    }

    /** A row of r bits is compared with the lowest r. */
    static int fingerprint(long state) {
        return (int) ((state * FINGERPRINT_FACTOR) >>> Integer.SIZE);
    }

    /** Returns the state in the next layer, for a key that is bumped. */
    static long bumped(long state) {
        return HashLog.mix(state, BUMP_SEED);
    }
}
