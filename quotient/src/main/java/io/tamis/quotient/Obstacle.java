package io.tamis.quotient;

/** Why a table does not take a fingerprint. */
enum Obstacle {
    NONE,
    /** The table holds as many entries as it takes. */
    FULL,
    /** Every slot from the fingerprint's home to the end of the spill area is used. */
    SPILL_FULL,
    /** The fingerprint is stored {@link FingerprintSet#MAX_COPIES} times already. */
    TOO_MANY_COPIES,
    /** The fingerprint's run has {@link FingerprintSet#MAX_RUN} entries already. */
    RUN_TOO_LONG;

    /** Whether a table of twice the size would take the fingerprint. */
    boolean endsWithGrowth() {
        return this != TOO_MANY_COPIES && this != RUN_TOO_LONG;
    }
}
