package io.tamis.ribbon;

import io.tamis.spi.FilterStats;
import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A solved ribbon. Its layers lie one after the other in one sequence of blocks.
 *
 * <pre>
 *   blocks   | layer 0: 94% of the keys                         | layer 1 | 2 |
 *   a block  | bit 0 of its 64 rows | bit 1 | ... | bit r - 1 |      one word each
 * </pre>
 *
 * <p>Invariants: every layer but the last has whole buckets, and the last bumps nothing.
 */
final class RibbonTable extends FilterTable {
    /** Each layer takes a fifteenth of the one before, so the largest filter has eight. */
    static final int MAX_LAYERS = 12;

    private final RibbonShape shape;
    private final long seed;
    private final long keys;
    private final int[] layerBlocks;
    private final Words thresholds;
    private final Rows rows;
    private final long firstStarts;

    RibbonTable(RibbonShape shape, long seed, long keys, int[] layerBlocks, Words thresholds, Words words) {
        this.shape = shape;
        this.seed = seed;
        this.keys = keys;
        this.layerBlocks = layerBlocks;
        this.thresholds = thresholds;
        this.rows = new Rows(words, shape);
        this.firstStarts = Equation.starts(layerBlocks[0]);
    }

    /** Reads what {@link #payload} gave. Impossible contents are an {@link IllegalArgumentException}. */
    static RibbonTable read(RibbonShape shape, WordSource source) throws IOException {
        long seed = source.word();
        long keys = source.field("the number of keys", 0, shape.spec().keys());
        int[] layerBlocks = new int[(int) source.field("the number of layers", 1, MAX_LAYERS)];
        int left = shape.blocks();
        for (int layer = 0; layer < layerBlocks.length - 1; layer++) {
            layerBlocks[layer] = 2 * (int) source.field("a layer's buckets", 1, (left - 1) / 2);
            left -= layerBlocks[layer];
        }
        layerBlocks[layerBlocks.length - 1] = left;
        Words thresholds = source.take(Thresholds.wordsFor(shape.blocks()));
        if (!Thresholds.bumpNoneFrom(thresholds, (shape.blocks() - left) * RibbonShape.BLOCK_ROWS)) {
            throw new IllegalArgumentException("its last layer bumps keys.");
        }
        return new RibbonTable(
                shape, seed, keys, layerBlocks, thresholds, source.take(shape.firstWord(shape.blocks())));
    }

    /** Returns the table of the same keys that has only the lowest bits of these rows. The shape has as many blocks. */
    RibbonTable narrowedTo(RibbonShape narrower) {
        long[] words = new long[narrower.firstWord(narrower.blocks())];
        for (int block = 0; block < narrower.blocks(); block++) {
            int first = narrower.firstWord(block);
            System.arraycopy(
                    rows.words.array(), shape.firstWord(block), words, first, narrower.firstWord(block + 1) - first);
        }
        return new RibbonTable(narrower, seed, keys, layerBlocks, thresholds, Words.of(words));
    }

    @Override
    public List<Words> payload() {
        LongStream buckets =
                Arrays.stream(layerBlocks, 0, layerBlocks.length - 1).mapToLong(blocks -> blocks / 2);
        return List.of(Words.of(seed, keys, layerBlocks.length), Words.of(buckets.toArray()), thresholds, rows.words);
    }

    @Override
    public boolean contains(long hash) {
        return contains(hash, false);
    }

    /** The hint changes only the speed: see {@link Rows#test}. */
    boolean contains(long hash, boolean isUnlikely) {
        long state = HashLog.mix(hash, seed);
        int start = Equation.start(state, firstStarts);
        for (int layer = 0, firstRow = 0; Thresholds.bumps(thresholds, start) != 0; ) {
            firstRow += layerBlocks[layer++] * RibbonShape.BLOCK_ROWS;
            state = Equation.bumped(state);
            start = firstRow + Equation.start(state, Equation.starts(layerBlocks[layer]));
        }
        return keys > 0 && rows.test(state, start, isUnlikely) != 0;
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        if (keys == 0) {
            Arrays.fill(answers, from, to, false);
            return 0;
        }
        try (Scratch scratch = Scratch.open()) {
            long[] states = scratch.longs(0);
            int[] starts = scratch.ints(0);
            locateEach(hashes, from, to - from, states, starts, scratch.ints(1));
            if (!Kernels.staysInCache(rows.words)) {
                scratch.longs(1)[0] =
                        rows.touchEach(starts, to - from); // without a store, the compiler drops the loads
            }
            return BatchKernel.INSTANCE.testEach(rows, states, starts, to - from, answers, from);
        }
    }

    /** Finds each key's state and start in the first layer that does not bump it, a layer at a time. */
    private void locateEach(long[] hashes, int from, int count, long[] states, int[] starts, int[] bumped) {
        for (int i = 0; i < count; i++) {
            states[i] = HashLog.mix(hashes[from + i], seed);
        }
        int left = 0;
        for (int i = 0; i < count; i++) {
            starts[i] = Equation.start(states[i], firstStarts);
            bumped[left] = i;
            left += Thresholds.bumps(thresholds, starts[i]);
        }
        for (int layer = 0, firstRow = 0; left > 0; ) {
            firstRow += layerBlocks[layer++] * RibbonShape.BLOCK_ROWS;
            int arriving = left;
            left = 0;
            for (int next = 0; next < arriving; next++) {
                int i = bumped[next];
                states[i] = Equation.bumped(states[i]);
                starts[i] = firstRow + Equation.start(states[i], Equation.starts(layerBlocks[layer]));
                bumped[left] = i;
                left += Thresholds.bumps(thresholds, starts[i]);
            }
        }
    }

    @Override
    public RibbonShape shape() {
        return shape;
    }

    long keys() {
        return keys;
    }

    double fpr() {
        return shape.fprAt(keys);
    }

    @Override
    public FilterStats stats() {
        double fpr = fpr();
        return FilterStats.of(
                shape.bits(), keys, shape.spec().keys(), fpr, fpr > shape.spec().targetFpr());
    }
}
