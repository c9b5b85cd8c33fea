package io.tamis.spi.provider;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.internal.table.ProbeKernel;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The cells of a classic Bloom filter, which are bits or counters, and their probes. Cell i of w bits lies at bit i * w,
 * counted from the low end of the first word, and is set when it is not zero. Adds only set bits, so a reader needs no lock.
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

    /** In cache, taking this many probes of single bits costs less than a mispredicted early exit. */
    private static final int FEW_HASHES = 7;

    private static final int SIFTING_PROBES = 2;

    private final BloomSizing sizing;
    private final Words words;
    private final int hashes;
    private final long bits;
    private final long cellStart;
    private final long cellMask;
    private final boolean takesAllProbes;
    private final boolean probesTogether;

    /** Probes words that hold the cells of this sizing, each of {@code cellBits}, a power of two up to 32. */
    public BloomProbes(Words words, BloomSizing sizing, int cellBits) {
        this.sizing = sizing;
        this.words = words;
        this.hashes = sizing.hashes();
        this.bits = sizing.cells() * cellBits;
        this.cellStart = -cellBits;
        this.cellMask = (1L << cellBits) - 1;
        this.takesAllProbes = cellBits == 1 && hashes <= FEW_HASHES && Kernels.staysInCache(words);
        this.probesTogether = hashes >= PROBES_TOGETHER && Kernels.staysInCache(words);
    }

    /** Returns empty cells of one bit. */
    public static BloomProbes allocate(BloomSizing sizing) {
        return new BloomProbes(Words.allocate(Words.lengthFor(sizing.cells())), sizing, 1);
    }

    /** Reads the {@link #words()} of cells of one bit. Impossible contents are an {@link IllegalArgumentException}. */
    public static BloomProbes read(BloomSizing sizing, FilterInput input) throws IOException {
        Words words = input.readWords(Words.lengthFor(sizing.cells()));
        if (words.get(words.length() - 1) >>> 1 >>> (sizing.cells() - 1) != 0) {
            throw new IllegalArgumentException("bits are set beyond its last one.");
        }
        return new BloomProbes(words, sizing, 1);
    }

    /** Returns the size and the number of hashes. */
    public BloomSizing sizing() {
        return sizing;
    }

    /** Returns the storage itself. */
    public Words words() {
        return words;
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
        if (takesAllProbes) {
            return allBitsSet(hash, hashes) != 0;
        }
        // Given as constants, the masks of single bits cost no instruction.
        return cellMask == 1 ? contains(hash, -1, 1) : contains(hash, cellStart, cellMask);
    }

    private boolean contains(long hash, long align, long mask) {
        if (!probesTogether) {
            return eachSet(hash, hashes, align, mask);
        }
        long first = next(hash);
        long second = next(first);
        long third = next(second);
        return (-cell(first, align, mask) & -cell(second, align, mask) & -cell(third, align, mask)) < 0
                && eachSet(third, hashes - PROBES_TOGETHER, align, mask);
    }

    /**
     * Stops at the first empty cell. The processor guesses that none is, and so starts all loads at once. Unrolled by hand:
     * a loop this short spends much of its time on the compiler's loop control.
     */
    private boolean eachSet(long start, int probes, long align, long mask) {
        long state = start;
        int left = probes;
        for (; left >= 8; left--) {
            state = next(state);
            if (cell(state, align, mask) == 0) {
                return false;
            }
        }
        if ((left & 4) != 0) {
            long first = next(state);
            long second = next(first);
            long third = next(second);
            state = next(third);
            if (cell(first, align, mask) == 0
                    || cell(second, align, mask) == 0
                    || cell(third, align, mask) == 0
                    || cell(state, align, mask) == 0) {
                return false;
            }
        }
        if ((left & 2) != 0) {
            long first = next(state);
            state = next(first);
            if (cell(first, align, mask) == 0 || cell(state, align, mask) == 0) {
                return false;
            }
        }
        return (left & 1) == 0 || cell(next(state), align, mask) != 0;
    }

    private long cell(long state, long align, long mask) {
        long bit = Mixing.reduce(state, bits) & align;
        return words.get((int) (bit >>> 6)) >>> bit & mask;
    }

    /**
     * Returns 1 if the next probes, at most {@link #FEW_HASHES}, all find their bit, and 0 otherwise.
     * Unrolled like {@link #eachSet}.
     */
    private int allBitsSet(long start, int count) {
        long state = start;
        long all = 1;
        if ((count & 4) != 0) {
            long first = next(state);
            long second = next(first);
            long third = next(second);
            state = next(third);
            all &= probe(first) & probe(second) & probe(third) & probe(state);
        }
        if ((count & 2) != 0) {
            long first = next(state);
            state = next(first);
            all &= probe(first) & probe(state);
        }
        return (int) ((count & 1) == 0 ? all : all & probe(next(state)));
    }

    private long probe(long state) {
        long bit = Mixing.reduce(state, bits);
        return words.get((int) (bit >>> 6)) >>> bit;
    }

    /** Answers as {@link FilterTable#containsEach} does. */
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        return takesAllProbes && hashes >= SIFTING_PROBES && !Kernels.multipliesLongs()
                ? containsEachInTwoPasses(keyHashes, from, to, answers)
                : containsEachInStages(keyHashes, from, to, answers);
    }

    /** With no cache miss to overlap and no vectors to use, two passes beat one for each probe. */
    int containsEachInTwoPasses(long[] keyHashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            int[] owners = scratch.ints(0);
            int kept = sift(keyHashes, from, to, states, owners);
            Arrays.fill(answers, from, to, false);
            return finish(states, owners, kept, answers);
        }
    }

    /** Takes each key's first two probes, and keeps the state and the index of those that pass. Returns how many do. */
    private int sift(long[] keyHashes, int from, int to, long[] states, int[] owners) {
        int kept = 0;
        for (int i = from; i < to; i++) {
            long first = next(keyHashes[i]);
            long second = next(first);
            states[kept] = second;
            owners[kept] = i;
            kept += (int) (probe(first) & probe(second)) & 1;
        }
        return kept;
    }

    private int finish(long[] states, int[] owners, int count, boolean[] answers) {
        int left = hashes - SIFTING_PROBES;
        int found = 0;
        for (int i = 0; i < count; i++) {
            int hit = allBitsSet(states[i], left);
            answers[owners[i]] = hit != 0;
            found += hit;
        }
        return found;
    }

    /**
     * Takes one probe at a time for all keys, and drops the keys that have failed whenever the probes that this saves
     * outweigh the pass that it takes.
     */
    int containsEachInStages(long[] keyHashes, int from, int to, boolean[] answers) {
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

    /** Sets the cells of a hash, each by setting one of its bits. */
    public void add(long hash, boolean atomic) {
        long state = hash;
        int left = hashes;
        for (; left > FEW_HASHES; left--) {
            state = setNext(state, atomic);
        }
        if ((left & 4) != 0) {
            state = setNext(setNext(setNext(setNext(state, atomic), atomic), atomic), atomic);
        }
        if ((left & 2) != 0) {
            state = setNext(setNext(state, atomic), atomic);
        }
        if ((left & 1) != 0) {
            setNext(state, atomic);
        }
    }

    /** Sets the bit of the next probe, and returns that probe's state. */
    private long setNext(long before, boolean atomic) {
        long state = next(before);
        long bit = Mixing.reduce(state, bits);
        words.or((int) (bit >>> 6), 1L << bit, atomic);
        return state;
    }

    /** Adds at most {@link Scratch#SIZE} hashes. */
    public void addEach(long[] keyHashes, int from, int to, boolean atomic) {
        // Stages pay only where they overlap cache misses or spare atomic writes.
        if (atomic || !Kernels.staysInCache(words)) {
            addEachInStages(keyHashes, from, to, atomic);
            return;
        }
        for (int i = from; i < to; i++) {
            add(keyHashes[i], atomic);
        }
    }

    private void addEachInStages(long[] keyHashes, int from, int to, boolean atomic) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] indexes = scratch.longs(1);
            long[] masks = scratch.longs(2);
            int count = to - from;
            System.arraycopy(keyHashes, from, states, 0, count);
            for (int probe = 0; probe < hashes; probe++) {
                advance(states, count, indexes, masks);
                if (atomic) {
                    setAtomically(indexes, masks, count);
                } else {
                    set(indexes, masks, count);
                }
            }
        }
    }

    private void set(long[] indexes, long[] masks, int count) {
        long[] array = words.array();
        for (int i = 0; i < count; i++) {
            array[(int) indexes[i]] |= masks[i];
        }
    }

    /** An atomic write waits for its cache miss alone, so a first pass fetches the words and drops bits already set. */
    private void setAtomically(long[] indexes, long[] masks, int count) {
        long[] array = words.array();
        int unset = 0;
        for (int i = 0; i < count; i++) {
            long index = indexes[i];
            long mask = masks[i];
            indexes[unset] = index;
            masks[unset] = mask;
            unset += Long.bitCount(mask & ~array[(int) index]);
        }
        VarHandle.acquireFence(); // whoever sees this add must also see the bits that it found set
        for (int i = 0; i < unset; i++) {
            words.or((int) indexes[i], masks[i], true);
        }
    }

    /** Counts the set bits, in one pass. */
    public long setBits() {
        long count = 0;
        for (int i = 0; i < words.length(); i++) {
            count += Long.bitCount(words.get(i));
        }
        return count;
    }
}
