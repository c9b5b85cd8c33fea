package io.tamis.ribbon;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Map;

/**
 * Sizing and the model of the false-positive rate. The number of keys decides how many blocks of 64 rows the layers
 * have together, and the target decides the bits per row. For a target between two powers of two, the first blocks are
 * <i>narrow</i>: their rows have one bit less.
 */
record RibbonShape(FilterSpec spec, int blocks, int width, int narrowBlocks) implements Shape {
    static final String NAME = "ribbon";
    static final int BLOCK_ROWS = Long.SIZE;
    static final int MAX_WIDTH = Integer.SIZE;

    private static final String BLOCKS = "blocks";
    private static final String WIDTH = "fingerprint-bits";
    private static final String NARROW_BLOCKS = "narrow-blocks";
    private static final int MAX_BLOCKS = blocksFor(CollectingBuilder.MOST_HASHES);

    static RibbonShape size(FilterSpec spec) {
        if (spec.keys() > CollectingBuilder.MAX_KEYS) {
            throw new IllegalArgumentException("one filter holds at most " + CollectingBuilder.MAX_KEYS + " keys.");
        }
        RibbonShape shape = smallest(spec);
        if (shape.promisedFpr() > spec.targetFpr()) {
            throw new IllegalArgumentException("fingerprints have at most " + MAX_WIDTH
                    + " bits, so a false-positive rate of " + spec.targetFpr() + " cannot be reached.");
        }
        return shape;
    }

    /** Returns the smallest shape that holds the target, or the widest if none does. */
    static RibbonShape smallest(FilterSpec spec) {
        int blocks = blocksFor(spec.keys());
        int width =
                (int) BloomSizing.least(bits -> new RibbonShape(spec, blocks, (int) bits, 0).holdsTarget(), MAX_WIDTH);
        long tooNarrow = width == 1
                ? 1
                : BloomSizing.least(
                        narrow -> !new RibbonShape(spec, blocks, width, (int) narrow).holdsTarget(), blocks);
        return new RibbonShape(spec, blocks, width, (int) tooNarrow - 1);
    }

    /** Returns the shape for the spec's keys in which every row has this many bits. */
    static RibbonShape of(FilterSpec spec, int width) {
        return new RibbonShape(spec, blocksFor(spec.keys()), width, 0);
    }

    private boolean holdsTarget() {
        return promisedFpr() <= spec.targetFpr();
    }

    /**
     * Beside a row for each key, there are the rows that stay unused: a share of them all, its spread, and the slack that the
     * last layer needs. The numbers come from builds at every size, and let nearly every first attempt succeed.
     */
    private static int blocksFor(long keys) {
        double spare = keys * 0.0046 + 0.5 * StrictMath.sqrt((double) keys) + Math.min(keys / 8.0 + 6, 48);
        return (int) StrictMath.ceil((keys + spare) / BLOCK_ROWS);
    }

    static RibbonShape restore(FilterSpec spec, Map<String, Long> layout) {
        int blocks = (int) Settings.field(layout, BLOCKS, 1, MAX_BLOCKS);
        int width = (int) Settings.field(layout, WIDTH, 1, MAX_WIDTH);
        if (spec.keys() > (long) blocks * BLOCK_ROWS) {
            throw new IllegalArgumentException(spec.keys() + " keys cannot fit in " + blocks + " blocks.");
        }
        return new RibbonShape(
                spec, blocks, width, (int) Settings.field(layout, NARROW_BLOCKS, 0, width == 1 ? 0 : blocks - 1));
    }

    /** Reads what {@link #asWords} gave. The table may have a key for every row. */
    static RibbonShape read(FilterSpec spec, WordSource source) throws IOException {
        long blocks = source.field(BLOCKS, 1, MAX_BLOCKS);
        return restore(
                spec.withKeys(blocks * BLOCK_ROWS),
                Map.of(BLOCKS, blocks, WIDTH, source.word(), NARROW_BLOCKS, source.word()));
    }

    /** Returns the layout of a table that lies within a payload, and so has no header of its own. */
    Words asWords() {
        return Words.of(blocks, width, narrowBlocks);
    }

    /** Returns the shape at this one's target for the number of keys that a builder really got. */
    RibbonShape holding(long keys) {
        return keys == spec.keys() ? this : smallest(withKeys(spec, keys));
    }

    static FilterSpec withKeys(FilterSpec spec, long keys) {
        FilterSpec resized = spec.withKeys(keys);
        return resized.maxKeys() > keys ? resized.withMaxKeys(keys) : resized;
    }

    /** Returns the index of a block's first word. It has one word for each bit of its rows. */
    int firstWord(int block) {
        return firstWord(block, width, narrowBlocks);
    }

    static int firstWord(int block, int width, int narrowBlocks) {
        return block * width - Math.min(block, narrowBlocks);
    }

    @Override
    public String variant() {
        return NAME;
    }

    @Override
    public Map<String, Long> layout() {
        return Map.of(BLOCKS, (long) blocks, WIDTH, (long) width, NARROW_BLOCKS, (long) narrowBlocks);
    }

    @Override
    public long bits() {
        return ((long) firstWord(blocks) + Thresholds.wordsFor(blocks)) * Long.SIZE;
    }

    /** A builder that gets more keys than planned makes a larger table. With fewer, this is an upper limit. */
    @Override
    public long bitsAt(long keys) {
        return keys <= spec.keys()
                ? bits()
                : holding(Math.min(keys, CollectingBuilder.MAX_KEYS)).bits();
    }

    /**
     * A lookup that ends in a narrow block passes twice as often. Lookups are spread as the keys are, so their share is that
     * of the keys which start there: those of the narrow rows and a few more, over the rows that are used.
     */
    @Override
    public double fprAt(long keys) {
        double narrowKeys = narrowBlocks == 0 ? 0 : (narrowBlocks + 0.75) * BLOCK_ROWS;
        double usedRows = Math.max(1, (0.99 * blocks - 2) * BLOCK_ROWS);
        return keys <= 0 ? 0 : Shape.withHashFloor(Math.scalb(1 + Math.min(1, narrowKeys / usedRows), -width), keys);
    }

    @Override
    public double promisedFpr() {
        return fprAt(Math.max(1, spec.keys()));
    }

    @Override
    public boolean refusesWhenFull() {
        return false;
    }
}
