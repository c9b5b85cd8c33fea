package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/**
 * The size and the false-positive rate of a split-block filter: the rate of a block with i keys, averaged over the
 * binomial distribution of i.
 *
 * <p>Block and mask each come from 32 bits of the hash, which the model must count twice. An absent key may have the
 * very mask of a key in its block; and 2^32 values don't divide evenly among the blocks, so some get one more.
 */
record BlockedShape(FilterSpec spec, long blocks) implements Shape {
    static final String NAME = "blocked";
    static final String BLOCKS = "blocks";
    static final int BLOCK_BITS = 256;
    static final int BLOCK_WORDS = BLOCK_BITS / Long.SIZE;

    private static final long MAX_BLOCKS = (Words.MAX_LENGTH - BlockTable.LEAD) / BLOCK_WORDS;
    private static final long HALF_HASH_VALUES = 1L << 32;

    /** Under this rate, keys that share all 32 bits of a mask outweigh everything else. */
    private static final double MIN_FPR = 1e-9;

    /** With this many keys in a block on average, its rate is 1 to within rounding. */
    private static final double SATURATED_LOAD = 2000;

    private static final double NEGLIGIBLE = 1e-22;
    private static final double LOG_LANE_MISS = StrictMath.log1p(-1.0 / Integer.SIZE);

    private static final RecentSizes<Long> RECENT = new RecentSizes<>();

    static BlockedShape size(FilterSpec spec) {
        OptionalLong pinned = Settings.option(spec, BLOCKS, 1, MAX_BLOCKS);
        if (pinned.isPresent()) {
            return new BlockedShape(spec, pinned.getAsLong());
        }
        if (spec.targetFpr() < MIN_FPR) {
            throw new IllegalArgumentException("a block's mask comes from 32 bits of the hash, so rates under "
                    + MIN_FPR + " cannot be reached. The variant bloom goes lower.");
        }
        return new BlockedShape(spec, RECENT.of(spec, BlockedShape::fewestBlocks));
    }

    private static long fewestBlocks(FilterSpec spec) {
        long keys = Math.max(1, spec.keys());
        LongPredicate holds = blocks -> new BlockedShape(spec, blocks).fprAt(keys) <= spec.targetFpr();
        if (!holds.test(MAX_BLOCKS)) {
            throw new IllegalArgumentException("the filter would be beyond the size limit of just under 16 GiB.");
        }
        return BloomSizing.least(holds, MAX_BLOCKS);
    }

    static BlockedShape restore(FilterSpec spec, Map<String, Long> layout) {
        return new BlockedShape(spec, Settings.field(layout, BLOCKS, 1, MAX_BLOCKS));
    }

    @Override
    public String variant() {
        return NAME;
    }

    @Override
    public Map<String, Long> layout() {
        return Map.of(BLOCKS, blocks);
    }

    @Override
    public long bits() {
        return blocks * BLOCK_BITS;
    }

    @Override
    public double fprAt(long keys) {
        if (keys <= 0) {
            return 0;
        }
        double narrow = Math.floorDiv(HALF_HASH_VALUES, blocks) / (double) HALF_HASH_VALUES;
        double wide = narrow + 1.0 / HALF_HASH_VALUES;
        double toWideBlocks = HALF_HASH_VALUES % blocks * wide;
        double rate = (1 - toWideBlocks) * meanRate(keys, narrow);
        return toWideBlocks == 0 ? rate : rate + toWideBlocks * meanRate(keys, wide);
    }

    @Override
    public boolean refusesWhenFull() {
        return false;
    }

    /** Adds to the chance that a mask's bits are all set the chance that a key of the block has that very mask. */
    static double withEqualMasks(double fpr, double keysInBlock) {
        return Math.min(1, fpr + (1 - fpr) * keysInBlock / HALF_HASH_VALUES);
    }

    /** Returns the mean rate of a block that each key falls in with this chance, summing outward from the mode. */
    private static double meanRate(long keys, double chance) {
        if (chance == 1 || keys * chance > SATURATED_LOAD) {
            return blockRate(keys * chance);
        }
        double odds = chance / (1 - chance);
        long mode = (long) (keys * chance);
        double rate = 0;
        double total = 0;
        double weight = 1;
        for (long load = mode; load <= keys && weight > NEGLIGIBLE; load++) {
            rate += weight * blockRate((double) load);
            total += weight;
            weight *= odds * (keys - load) / (load + 1);
        }
        weight = 1;
        for (long load = mode - 1; load >= 0 && weight > NEGLIGIBLE; load--) {
            weight *= (load + 1) / (odds * (keys - load));
            rate += weight * blockRate((double) load);
            total += weight;
        }
        return rate / total;
    }

    private static double blockRate(double keys) {
        double lane = -StrictMath.expm1(keys * LOG_LANE_MISS);
        double fourLanes = lane * lane * (lane * lane);
        return withEqualMasks(fourLanes * fourLanes, keys);
    }
}
