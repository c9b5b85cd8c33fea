package io.tamis.bloom;

import static io.tamis.spi.provider.BloomProbes.next;

import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.Kernels;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;

/**
 * The bits of a classic Bloom filter, probed as {@link BloomProbes} describes. Bits are only ever set, so a reader needs
 * no lock, and the bits that pad the last word stay zero.
 */
final class BloomTable extends FilterTable {
    /** In cache, taking this many probes costs less than a mispredicted early exit. */
    private static final int FEW_HASHES = 7;

    private static final int SIFTING_PROBES = 2;

    private final boolean takesEveryProbe;
    private final long bits;
    private final BloomShape shape;
    private final Words words;
    private final BloomProbes probes;
    private final int hashes;

    BloomTable(BloomShape shape, Words words) {
        this.shape = shape;
        this.words = words;
        this.bits = shape.bits();
        this.probes = new BloomProbes(words, shape.sizing(), 1);
        this.hashes = shape.sizing().hashes();
        this.takesEveryProbe = Kernels.staysInCache(words) && hashes <= FEW_HASHES && !words.isMapped();
    }

    static BloomTable read(BloomShape shape, FilterInput input) throws IOException {
        Words words = input.readWords(Words.lengthFor(shape.bits()));
        if (words.get(words.length() - 1) >>> 1 >>> (shape.bits() - 1) != 0) {
            throw new IllegalArgumentException("bits are set beyond its last one.");
        }
        return new BloomTable(shape, words);
    }

    @Override
    public BloomShape shape() {
        return shape;
    }

    @Override
    public boolean contains(long hash) {
        return takesEveryProbe ? allSet(hash, hashes) != 0 : probes.contains(hash);
    }

    /**
     * Returns 1 if the next probes, at most {@link #FEW_HASHES}, all find their bit, and 0 otherwise. Unrolled by hand, like
     * {@link #add}: with its loop control, the same work takes half as long again on Java 17.
     */
    private int allSet(long start, int count) {
        long[] array = words.array();
        long state = start;
        long all = 1;
        if ((count & 4) != 0) {
            long first = next(state);
            long second = next(first);
            long third = next(second);
            state = next(third);
            all &= probe(array, first) & probe(array, second) & probe(array, third) & probe(array, state);
        }
        if ((count & 2) != 0) {
            long first = next(state);
            state = next(first);
            all &= probe(array, first) & probe(array, state);
        }
        return (int) ((count & 1) == 0 ? all : all & probe(array, next(state)));
    }

    private long probe(long[] array, long state) {
        long bit = Mixing.reduce(state, bits);
        return array[(int) (bit >>> 6)] >>> bit;
    }

    @Override
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        return takesEveryProbe && hashes >= SIFTING_PROBES && !Kernels.multipliesLongs()
                ? containsEachInTwoPasses(keyHashes, from, to, answers)
                : probes.containsEach(keyHashes, from, to, answers);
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
        long[] array = words.array();
        int kept = 0;
        for (int i = from; i < to; i++) {
            long first = next(keyHashes[i]);
            long second = next(first);
            states[kept] = second;
            owners[kept] = i;
            kept += (int) (probe(array, first) & probe(array, second)) & 1;
        }
        return kept;
    }

    private int finish(long[] states, int[] owners, int count, boolean[] answers) {
        int left = hashes - SIFTING_PROBES;
        int found = 0;
        for (int i = 0; i < count; i++) {
            int hit = allSet(states[i], left);
            answers[owners[i]] = hit != 0;
            found += hit;
        }
        return found;
    }

    void add(long hash, boolean atomic) {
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

    void addEach(long[] keyHashes, int from, int to, boolean atomic) {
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
                probes.advance(states, count, indexes, masks);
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

    void addAll(BloomTable other, boolean atomic) {
        words.orAll(other.words, atomic);
    }

    @Override
    public FilterStats stats() {
        long setBits = 0;
        for (int i = 0; i < words.length(); i++) {
            setBits += Long.bitCount(words.get(i));
        }
        BloomSizing sizing = shape.sizing();
        long capacity = shape.spec().keys();
        return FilterStats.of(
                shape.bits(),
                sizing.keysOf(setBits),
                capacity,
                sizing.fprOf(setBits),
                sizing.overfilled(setBits, capacity));
    }

    @Override
    public List<Words> payload() {
        return List.of(words);
    }
}
