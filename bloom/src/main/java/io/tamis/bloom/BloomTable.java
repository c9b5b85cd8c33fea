package io.tamis.bloom;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.List;

/**
 * The bits of a classic Bloom filter, probed as {@link BloomProbes} describes. Bits are only ever set, so a reader needs
 * no lock, and the bits that pad the last word stay zero.
 */
final class BloomTable extends FilterTable {
    /** Up to this size and this many probes, taking them all costs less than a mispredicted early exit. */
    private static final long CACHED_BITS = 32L << 20;

    private static final int FEW_HASHES = 8;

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
        this.takesEveryProbe = bits <= CACHED_BITS && hashes <= FEW_HASHES && !words.isMapped();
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
        return takesEveryProbe ? containsWithoutBranching(hash) : probes.contains(hash);
    }

    // Unrolled by hand: with its loop control, the same work takes half as long again on Java 17.
    @SuppressWarnings({"fallthrough", "StatementSwitchToExpressionSwitch"})
    private boolean containsWithoutBranching(long hash) {
        long[] array = words.array();
        long state = hash;
        long all = 1;
        switch (hashes) {
            case 8:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            case 7:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            case 6:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            case 5:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            case 4:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            case 3:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            case 2:
                state = BloomProbes.next(state);
                all &= probe(array, state);
            // fall through
            default:
                return (all & probe(array, BloomProbes.next(state))) != 0;
        }
    }

    private long probe(long[] array, long state) {
        long bit = Mixing.reduce(state, bits);
        return array[(int) (bit >>> 6)] >>> bit;
    }

    @Override
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        return probes.containsEach(keyHashes, from, to, answers);
    }

    void add(long hash, boolean shared) {
        long state = hash;
        for (int left = hashes; left > 0; left--) {
            state = BloomProbes.next(state);
            long bit = Mixing.reduce(state, bits);
            words.or((int) (bit >>> 6), 1L << bit, shared);
        }
    }

    void addEach(long[] keyHashes, int from, int to, boolean shared) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] indexes = scratch.longs(1);
            long[] masks = scratch.longs(2);
            int count = to - from;
            System.arraycopy(keyHashes, from, states, 0, count);
            for (int probe = 0; probe < hashes; probe++) {
                probes.advance(states, count, indexes, masks);
                if (shared) {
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

    void addAll(BloomTable other, boolean shared) {
        words.orAll(other.words, shared);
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
