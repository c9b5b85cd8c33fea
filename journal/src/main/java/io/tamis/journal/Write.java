package io.tamis.journal;

import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.KeyHasher;
import org.jspecify.annotations.Nullable;

/** A caller's operation on its way through the log. */
final class Write {
    /** Stands for the epoch in which the write is first offered. */
    static final long ANY_EPOCH = -1;

    /**
     * A long batch goes in pieces of this many hashes, so that no record holds up a server or the other writers for long.
     * A record of that size just fits into a megabyte, which is one of the sizes that Redis allocates.
     */
    static final int PIECE = 131_000;

    final Operation operation;

    /** What made its hashes, if it has any. */
    final @Nullable KeyHasher hasher;

    /** The only epoch in which a remove or the start of a rebuild may take effect. */
    volatile long epoch;

    /** Whether it may be in the log. */
    volatile boolean offered;

    /** Whether it may be in a snapshot, where its outcome can't be seen. */
    volatile boolean unseen;

    volatile @Nullable Outcome outcome;

    /** Where it was applied. */
    volatile Position position = Position.NOWHERE;

    /** Why the last attempt to log it failed. */
    volatile @Nullable RuntimeException failure;

    Write(@Nullable KeyHasher hasher, long epoch, Kind kind, long... values) {
        this.operation = new Operation(kind, values);
        this.hasher = hasher;
        this.epoch = epoch;
    }

    boolean isOver() {
        return outcome != null || failure != null;
    }
}
