package io.tamis.spi.provider;

import java.util.Arrays;

/**
 * The probes of a Bloom filter whose cells are bits or counters, and the lookups that follow them. Cell i of w bits
 * lies at bit i * w, counted from the low end of the first word, and is set when it is not zero.
 *
 * <p>A key's state starts as its hash. For each probe it takes one step of a linear congruential generator, and its top
 * bits pick the cell. Unlike {@code h1 + i * h2}, this gives two keys the same cells only if all 64 bits agree.
 */
public final class BloomProbes {
    /** A multiplier that does well in the spectral test (Steele and Vigna, 2021). */
    private static final long MULTIPLIER = 0xd1342543de82ef95L;

    private final Words words;
    private final int hashes;
    private final long bits;
    private final long cellStart;
    private final long cellMask;

    /** Probes words that hold the cells of this sizing, each of {@code cellBits}, a power of two up to 32. */
    public BloomProbes(Words words, BloomSizing sizing, int cellBits) {
        this.words = words;
        this.hashes = sizing.hashes();
        this.bits = sizing.cells() * cellBits;
        this.cellStart = -cellBits;
        this.cellMask = (1L << cellBits) - 1;
    }

    /** Returns the state for the next probe. */
    public static long next(long state) {
        return state * MULTIPLIER + 1;
    }

    /** Returns the first bit of the cell that a state picks. */
    public long bit(long state) {
        return Mixing.reduce(state, bits) & cellStart;
    }

    /** Tells whether all cells of a hash are set. */
    public boolean contains(long hash) {
        long state = hash;
        for (int left = hashes; left > 0; left--) {
            state = next(state);
            long bit = bit(state);
            if ((words.get((int) (bit >>> 6)) >>> bit & cellMask) == 0) {
                return false;
            }
        }
        return true;
    }

    /** Answers as {@link FilterTable#containsEach} does: one probe at a time, for the keys that passed the last. */
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] cells = scratch.longs(1);
            int[] owners = scratch.ints(0);
            int alive = to - from;
            System.arraycopy(keyHashes, from, states, 0, alive);
            for (int i = 0; i < alive; i++) {
                owners[i] = from + i;
            }
            for (int probe = 0; probe < hashes && alive > 0; probe++) {
                probeEach(states, alive, cells);
                alive = keepSet(cells, alive, states, owners);
            }
            Arrays.fill(answers, from, to, false);
            for (int i = 0; i < alive; i++) {
                answers[owners[i]] = true;
            }
            return alive;
        }
    }

    private void probeEach(long[] states, int count, long[] cells) {
        for (int i = 0; i < count; i++) {
            long state = next(states[i]);
            long bit = bit(state);
            states[i] = state;
            cells[i] = words.get((int) (bit >>> 6)) >>> bit;
        }
    }

    private int keepSet(long[] cells, int count, long[] states, int[] owners) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            states[kept] = states[i];
            owners[kept] = owners[i];
            kept += (int) (-(cells[i] & cellMask) >>> 63);
        }
        return kept;
    }

    /** Takes the next probe for each of {@code count} states, and stores the first bits of their cells. */
    public void advance(long[] states, int count, long[] firstBits) {
        for (int i = 0; i < count; i++) {
            states[i] = next(states[i]);
            firstBits[i] = bit(states[i]);
        }
    }
}
