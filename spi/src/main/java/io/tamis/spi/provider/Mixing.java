package io.tamis.spi.provider;

/** Derives further bits and positions from a hash. Saved filters depend on these functions, so they never change. */
public final class Mixing {
    private Mixing() {}

    /** Scrambles 64 bits one to one, each bit of the result depending on all: the finalizer of SplitMix64. */
    public static long remix(long hash) {
        long mixed = (hash ^ hash >>> 30) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
        return mixed ^ mixed >>> 31;
    }

    /**
     * Maps a hash evenly and in unsigned order to {@code [0, range)}, for a range below 2^62: the top 63 bits of the
     * hash times the range, over 2^63. Dropping one bit spares the sign corrections of an unsigned multiply-high.
     */
    public static long reduce(long hash, long range) {
        return Math.multiplyHigh(hash >>> 1, range << 1);
    }
}
