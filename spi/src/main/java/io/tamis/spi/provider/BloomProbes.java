package io.tamis.spi.provider;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.internal.table.ProbeKernel;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The probes of a Bloom filter whose cells are bits or counters, and the lookups that follow them. Cell i of w bits
 * lies at bit i * w, counted from the low end of the first word, and is set when it is not zero.
 *
 * <p>A key's state starts as its hash. For each probe it takes one step of a linear congruential generator, and its top
 * bits pick the cell. Unlike {@code h1 + i * h2}, this gives two keys the same cells only if all 64 bits agree.
 */
public final class BloomProbes {
    private static final long[] NUMBERS = LongStream.range(0, Scratch.SIZE).toArray();

    /**
     * Each probe of an absent key is a coin toss, but three together fail seven times in eight: a predictable branch. Out of
     * cache that loses, since a present key then waits for memory twice.
     */
    private static final int PROBES_TOGETHER = 3;

    private final Words words;
    private final int hashes;
    private final long bits;
    private final long cellStart;
    private final long cellMask;
    private final boolean probesTogether;

    /** Probes words that hold the cells of this sizing, each of {@code cellBits}, a power of two up to 32. */
    public BloomProbes(Words words, BloomSizing sizing, int cellBits) {
        this.words = words;
        this.hashes = sizing.hashes();
        this.bits = sizing.cells() * cellBits;
        this.cellStart = -cellBits;
        this.cellMask = (1L << cellBits) - 1;
        this.probesTogether = hashes >= PROBES_TOGETHER && Kernels.staysInCache(words);
    }

    /** Returns the state for the next probe. */
    public static long next(long state) {
        return state * ProbeKernel.MULTIPLIER + 1;
    }

    /** Returns the first bit of the cell that a state picks. */
    public long bit(long state) {
        return Mixing.reduce(state, bits) & cellStart;
    }

    /** Tells whether all cells of a hash are set. */
    public boolean contains(long hash) {
        if (!probesTogether) {
            return allSet(hash, hashes);
        }
        long first = next(hash);
        long second = next(first);
        long third = next(second);
        return (-cell(first) & -cell(second) & -cell(third)) < 0 && allSet(third, hashes - PROBES_TOGETHER);
    }

    /**
     * Stops at the first empty cell. The processor guesses that none is, and so starts all loads at once. Unrolled by hand:
     * a loop this short spends much of its time on the compiler's loop control.
     */
    private boolean allSet(long start, int probes) {
        long state = start;
        int left = probes;
        for (; left >= 8; left--) {
            state = next(state);
            if (cell(state) == 0) {
                return false;
            }
        }
        if ((left & 4) != 0) {
            long first = next(state);
            long second = next(first);
            long third = next(second);
            state = next(third);
            if (cell(first) == 0 || cell(second) == 0 || cell(third) == 0 || cell(state) == 0) {
                return false;
            }
        }
        if ((left & 2) != 0) {
            long first = next(state);
            state = next(first);
            if (cell(first) == 0 || cell(state) == 0) {
                return false;
            }
        }
        return (left & 1) == 0 || cell(next(state)) != 0;
    }

    private long cell(long state) {
        long bit = bit(state);
        return words.get((int) (bit >>> 6)) >>> bit & cellMask;
    }

    /**
     * Answers as {@link FilterTable#containsEach} does. It takes one probe at a time for all keys, and drops the keys that
     * have failed whenever the probes that this saves outweigh the pass that it takes.
     */
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] owners = scratch.longs(1);
            long[] indexes = scratch.longs(2);
            long[] masks = scratch.longs(3);
            int count = to - from;
            System.arraycopy(keyHashes, from, states, 0, count);
            System.arraycopy(NUMBERS, 0, owners, 0, count);
            int failed = 0;
            for (int left = hashes; left > 0 && failed < count; left--) {
                if (2 * failed * left > count) {
                    count = dropFailed(states, owners, count);
                }
                advance(states, count, indexes, masks);
                words.gather(indexes, count);
                failed = ProbeKernel.INSTANCE.markFailed(indexes, masks, count, owners);
            }
            Arrays.fill(answers, from, to, false);
            for (int i = 0; i < count; i++) {
                answers[from + (int) owners[i]] = (int) (~owners[i] >>> 63) != 0;
            }
            return count - failed;
        }
    }

    private static int dropFailed(long[] states, long[] owners, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long owner = owners[i];
            states[kept] = states[i];
            owners[kept] = owner;
            kept += (int) (~owner >>> 63);
        }
        return kept;
    }

    /** Takes the next probe for each of {@code count} states, and stores its cell's word index and its mask there. */
    public void advance(long[] states, int count, long[] indexes, long[] masks) {
        ProbeKernel.INSTANCE.advance(bits, cellStart, cellMask, states, 0, count, indexes, masks);
    }
}
