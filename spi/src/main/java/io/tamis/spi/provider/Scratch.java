package io.tamis.spi.provider;

import io.tamis.spi.internal.sync.Fields;
import io.tamis.spi.internal.sync.Stripes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.stream.Stream;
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
 *
 * <p>They come from a pool whose size follows the number of processors. A thread keeps nothing between batches, so a
 * million virtual threads take no more memory than a few, and no thread keeps this class from being unloaded.
 */
public final class Scratch implements AutoCloseable {
    /** The length of each array: long enough to hide the overhead of a call, short enough for the first-level cache. */
    public static final int SIZE = 512;

    private static final int ARRAYS = 6;
    private static final VarHandle BORROWER = Fields.handle(MethodHandles.lookup(), "borrower", Thread.class);
    private static final Scratch[] POOL =
            Stream.generate(Scratch::new).limit(Stripes.COUNT).toArray(Scratch[]::new);

    private final long[][] longs = new long[ARRAYS][0];
    private final int[][] ints = new int[ARRAYS][0];
    private boolean[] flags = new boolean[0];

    /** Set only in the members of the pool. */
    private volatile @Nullable Thread borrower;

    /** For a nested use by the same borrower, which then needs no atomic instruction. */
    private @Nullable Scratch inner;

    private boolean lentAsInner;

    private Scratch() {}

    /** Borrows arrays until {@link #close()}. */
    public static Scratch open() {
        Thread thread = Thread.currentThread();
        int first = Stripes.of(thread);
        for (int i = 0; i < POOL.length; i++) {
            Scratch scratch = POOL[(first + i) & (POOL.length - 1)];
            Thread present = scratch.borrower;
            if (present == thread) {
                return scratch.lendInner();
            }
            if (present == null && BORROWER.compareAndSet(scratch, (Thread) null, thread)) {
                return scratch;
            }
        }
        // More threads are in the middle of a batch than can run, so most are waiting. These arrays are not kept.
        return new Scratch();
    }

    private Scratch lendInner() {
        if (inner == null) {
            inner = new Scratch();
        }
        if (inner.lentAsInner) {
            return inner.lendInner();
        }
        inner.lentAsInner = true;
        return inner;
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
        if (flags.length == 0) {
            flags = new boolean[SIZE];
        }
        return flags;
    }

    @Override
    public void close() {
        if (lentAsInner) {
            lentAsInner = false;
        } else if (borrower == Thread.currentThread()) {
            BORROWER.setRelease(this, (Thread) null);
        }
    }
}
