package io.tamis.bloom;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.List;

/**
 * The bits of a classic Bloom filter, probed as {@link BloomProbes} describes. Bits are only ever set, so a reader needs
 * no lock, and the bits that pad the last word stay zero.
 */
final class BloomTable extends FilterTable {
    private final BloomShape shape;
    private final Words words;
    private final BloomProbes probes;
    private final int hashes;

    BloomTable(BloomShape shape, Words words) {
        this.shape = shape;
        this.words = words;
        this.probes = new BloomProbes(words, shape.sizing(), 1);
        this.hashes = shape.sizing().hashes();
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
        return probes.contains(hash);
    }

    @Override
    public int containsEach(long[] keyHashes, int from, int to, boolean[] answers) {
        return probes.containsEach(keyHashes, from, to, answers);
    }

    void add(long hash, boolean shared) {
        long state = hash;
        for (int left = hashes; left > 0; left--) {
            state = BloomProbes.next(state);
            long bit = probes.bit(state);
            words.or((int) (bit >>> 6), 1L << bit, shared);
        }
    }

    void addEach(long[] keyHashes, int from, int to, boolean shared) {
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            long[] bits = scratch.longs(1);
            int count = to - from;
            System.arraycopy(keyHashes, from, states, 0, count);
            for (int probe = 0; probe < hashes; probe++) {
                probes.advance(states, count, bits);
                for (int i = 0; i < count; i++) {
                    words.or((int) (bits[i] >>> 6), 1L << bits[i], shared);
                }
            }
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
