package io.tamis.bloom;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.util.List;

/**
 * The blocks of a split-block filter, as Apache Parquet's specification lays them out.
 *
 * <pre>
 * hash:   [ 32 bits: block ][ 32 bits: mask ]
 * block:  [lane 0|lane 1][lane 2|lane 3][lane 4|lane 5][lane 6|lane 7]    four words, eight lanes of 32 bits
 * </pre>
 *
 * <p>A key sets one bit in each lane of its block: see {@link BlockKernel}. Bits are only ever set, so a reader needs no
 * lock.
 */
final class BlockTable extends FilterTable {
    private static final BlockKernel KERNEL = BlockKernel.INSTANCE;

    private final BlockedShape shape;
    private final Words words;
    private final long blocks;

    BlockTable(BlockedShape shape, Words words) {
        this.shape = shape;
        this.words = words;
        this.blocks = shape.blocks();
    }

    @Override
    public BlockedShape shape() {
        return shape;
    }

    private int firstWord(long hash) {
        return (int) (((hash >>> 32) * blocks) >>> 32) * BlockedShape.BLOCK_WORDS;
    }

    @Override
    public boolean contains(long hash) {
        return KERNEL.missing(words, firstWord(hash), (int) hash) == 0;
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        try (Scratch scratch = Scratch.open()) {
            return KERNEL.containsEach(words, fetch(hashes, from, to, scratch), hashes, from, to, answers);
        }
    }

    /** Returns the first word of each hash's block, and brings the blocks into the cache. */
    private int[] fetch(long[] hashes, int from, int to, Scratch scratch) {
        int[] firstWords = scratch.ints(0);
        for (int i = from; i < to; i++) {
            firstWords[i - from] = firstWord(hashes[i]);
        }
        words.gather(firstWords, to - from, scratch.longs(0));
        return firstWords;
    }

    void add(long hash, boolean shared) {
        if (shared) {
            BlockKernel.set(words, firstWord(hash), (int) hash, true);
        } else {
            KERNEL.set(words, firstWord(hash), (int) hash);
        }
    }

    void addEach(long[] hashes, int from, int to, boolean shared) {
        try (Scratch scratch = Scratch.open()) {
            fetch(hashes, from, to, scratch);
            for (int i = from; i < to; i++) {
                add(hashes[i], shared);
            }
        }
    }

    void addAll(BlockTable other, boolean shared) {
        words.orAll(other.words, shared);
    }

    @Override
    public FilterStats stats() {
        long setBits = 0;
        double passingMasks = 0;
        for (int first = 0; first < words.length(); first += BlockedShape.BLOCK_WORDS) {
            long passing = 1;
            for (int i = first; i < first + BlockedShape.BLOCK_WORDS; i++) {
                long word = words.get(i);
                setBits += Long.bitCount(word);
                passing *= (long) Integer.bitCount((int) word) * Long.bitCount(word >>> Integer.SIZE);
            }
            passingMasks += (double) passing;
        }
        // As far as the fill goes, each of the eight lanes is a Bloom filter with one hash.
        BloomSizing lane = new BloomSizing(blocks * Integer.SIZE, 1);
        long setInLane = Math.round(setBits / 8.0);
        long keys = lane.keysOf(setInLane);
        long capacity = shape.spec().keys();
        double fpr = BlockedShape.withEqualMasks(passingMasks / 0x1p40 / blocks, (double) keys / blocks);
        return FilterStats.of(shape.bits(), keys, capacity, fpr, lane.overfilled(setInLane, capacity));
    }

    @Override
    public List<Words> payload() {
        return List.of(words);
    }
}
