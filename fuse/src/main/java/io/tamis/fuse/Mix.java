package io.tamis.fuse;

import io.tamis.spi.internal.table.HashLog;

/**
 * How a hash becomes the 64 mixed bits that pick a key's slots, and its fingerprint. Each seed gives the keys other slots.
 *
 * <p>A good hash needs only one multiplication. The full remix is that of layout 1, and also builds the sets whose hashes
 * are so regular that no multiplier scatters them.
 *
 * @param seed the odd multiplier, or what is added before the remix
 */
record Mix(boolean multiplies, long seed) {
    /** 2^64 over the golden ratio. The top bits of the product depend on all 64, so they don't follow from the slots. */
    private static final long FINGERPRINT_FACTOR = 0x9e3779b97f4a7c15L;

    static Mix multiplying(long seed) {
        return new Mix(true, seed | 1);
    }

    static Mix remixing(long seed) {
        return new Mix(false, seed);
    }

    long apply(long hash) {
        return HashLog.mix(hash, seed, multiplies);
    }

    void applyEach(long[] hashes, int size) {
        for (int i = 0; i < size; i++) {
            hashes[i] = apply(hashes[i]);
        }
    }

    /** The fingerprint in the low bits, with arbitrary bits above. */
    long fingerprint(long mixed, int width) {
        return multiplies ? fold(mixed) : (mixed * FINGERPRINT_FACTOR) >>> -width;
    }

    void fingerprintEach(long[] mixed, int size, int width) {
        for (int i = 0; i < size; i++) {
            mixed[i] = fingerprint(mixed[i], width);
        }
    }

    /** The fingerprint of a product. Where the slots have used up a bit of one half, the other half's is mostly free. */
    static long fold(long mixed) {
        return mixed ^ mixed >>> Integer.SIZE;
    }
}
