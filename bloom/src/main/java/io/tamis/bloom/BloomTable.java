package io.tamis.bloom;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.BloomProbes;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Words;
import java.util.List;

/** A classic Bloom filter: its shape and its {@link BloomProbes}. */
final class BloomTable extends FilterTable {
    private final BloomShape shape;
    final BloomProbes bits;

    BloomTable(BloomShape shape, BloomProbes bits) {
        this.shape = shape;
        this.bits = bits;
    }

    @Override
    public BloomShape shape() {
        return shape;
    }

    @Override
    public boolean contains(long hash) {
        return bits.contains(hash);
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        return bits.containsEach(hashes, from, to, answers);
    }

    void addAll(BloomTable other, boolean atomic) {
        bits.words().orAll(other.bits.words(), atomic);
    }

    void retainAll(BloomTable other, boolean atomic) {
        bits.words().andAll(other.bits.words(), atomic);
    }

    @Override
    public FilterStats stats() {
        long setBits = bits.setBits();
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
        return List.of(bits.words());
    }
}
