package io.tamis.spi.provider;

import org.jspecify.annotations.Nullable;

/**
 * Working arrays for one batch, lent to the calling thread so that batches allocate nothing. Their contents are
 * undefined at first. Only that thread may use them. Uses may nest, and each gets arrays of its own.
 *
 * <pre>{@code
 * try (Scratch scratch = Scratch.open()) {
 *     long[] positions = scratch.longs(0);
 * }
 * }</pre>
 */
public final class Scratch implements AutoCloseable {
    /** The length of each array: long enough to hide the overhead of a call, short enough for the first-level cache. */
    public static final int SIZE = 512;

    private static final int ARRAYS = 6;
    private static final ThreadLocal<Scratch> OUTERMOST = ThreadLocal.withInitial(Scratch::new);

    private final long[][] longs = new long[ARRAYS][0];
    private final int[][] ints = new int[ARRAYS][0];
    private final boolean[] flags = new boolean[SIZE];
    private @Nullable Scratch inner;
    private boolean lent;

    private Scratch() {}

    /** Borrows arrays until {@link #close()}. */
    public static Scratch open() {
        Scratch scratch = OUTERMOST.get();
        while (scratch.lent) {
            if (scratch.inner == null) {
                scratch.inner = new Scratch();
            }
            scratch = scratch.inner;
        }
        scratch.lent = true;
        return scratch;
    }

    /** Returns one of six arrays, numbered from 0. */
    public long[] longs(int number) {
        if (longs[number].length == 0) {
            longs[number] = new long[SIZE];
        }
        return longs[number];
    }

    /** Returns one of six arrays, numbered from 0. */
    public int[] ints(int number) {
        if (ints[number].length == 0) {
            ints[number] = new int[SIZE];
        }
        return ints[number];
    }

    /** Returns an array for answers. */
    public boolean[] flags() {
        return flags;
    }

    @Override
    public void close() {
        lent = false;
    }
}
