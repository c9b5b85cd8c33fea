package io.tamis.ribbon;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects hashes, then sizes a table for the distinct ones and fills its layers one after the other. */
final class RibbonBuilder extends CollectingBuilder {
    /** At every size most seeds work, so this many never fail by chance. */
    private static final int MAX_ATTEMPTS = 100;

    /** So few keys go into one last layer, with all the blocks that are left. */
    private static final int FEWEST_TO_BUMP = 200;

    /** So do keys for which this many starts each are left. */
    private static final double ROOMY = 1.2;

    /** A layer has this many rows for each key that arrives. */
    private static final double ROWS_PER_KEY = 0.9375;

    private final RibbonProvider provider;
    private final FilterSpec asked;
    private final RibbonShape plan;

    RibbonBuilder(RibbonProvider provider, FilterSpec asked, RibbonShape plan) {
        super(RibbonShape.NAME, asked);
        this.provider = provider;
        this.asked = asked;
        this.plan = plan;
    }

    @Override
    protected FilterView solve() {
        long seed = 0;
        SortedStates keys = SortedStates.of(hashes, seed);
        RibbonShape shape = shapeFor(keys.count);
        release();
        for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
            RibbonTable table = attempt(shape, keys, seed);
            if (table != null) {
                return provider.view(table);
            }
            // Later seeds depend on the whole set. Against fixed ones, chosen keys could stop every build.
            HashLog distinct = keys.unmixed(seed);
            seed = HashLog.mix(distinct.digest(), attempt);
            keys = SortedStates.of(distinct, seed);
        }
        throw new IllegalStateException("ribbon: " + keys.count + " keys found no rows in " + MAX_ATTEMPTS
                + " attempts. Build from a fresh FilterSpec.of(keys, rate).");
    }

    private RibbonShape shapeFor(long keys) {
        if (keys == plan.spec().keys() || asked.maxBytes().isEmpty()) {
            return plan.holding(keys);
        }
        try {
            return (RibbonShape) provider.plan(RibbonShape.withKeys(asked, keys));
        } catch (RefusedSpecException tooMany) {
            throw new FilterFullException("ribbon: " + keys + " distinct keys don't fit the budget of "
                    + asked.maxBytes().getAsLong() + " bytes, which was planned for " + asked.keys()
                    + ". Plan it for more keys.");
        }
    }

    /** Returns null if the last layer has too few rows left. */
    static @Nullable RibbonTable attempt(RibbonShape shape, SortedStates keys, long seed) {
        Words thresholds = Words.allocate(Thresholds.wordsFor(shape.blocks()));
        Words words = Words.allocate(shape.firstWord(shape.blocks()));
        int[] layerBlocks = new int[RibbonTable.MAX_LAYERS];
        SortedStates arriving = keys;
        for (int layer = 0, used = 0; layer < layerBlocks.length; used += layerBlocks[layer++]) {
            int left = shape.blocks() - used;
            if (arriving.count > (long) left * RibbonShape.BLOCK_ROWS) {
                break;
            }
            // Equations start in all but the last 63 rows, and it is those that the keys must not crowd.
            int bumping =
                    2 * (int) ((ROWS_PER_KEY * arriving.count + 1.5 * RibbonShape.BLOCK_ROWS) / Thresholds.BUCKET_ROWS);
            boolean last = arriving.count < FEWEST_TO_BUMP
                    || bumping >= left
                    || ROOMY * arriving.count <= Equation.starts(left);
            layerBlocks[layer] = last ? left : bumping;
            HashLog bumped = fill(shape, used, layerBlocks[layer], arriving, thresholds, words);
            if (last) {
                return bumped.size() > 0
                        ? null
                        : new RibbonTable(
                                shape, seed, keys.count, Arrays.copyOf(layerBlocks, layer + 1), thresholds, words);
            }
            arriving = SortedStates.of(bumped, Equation.BUMP_SEED);
        }
        return null;
    }

    /** A method of its own, so that a layer's equations are garbage before the next layer's are allocated. */
    private static HashLog fill(
            RibbonShape shape, int firstBlock, int blocks, SortedStates keys, Words thresholds, Words words) {
        Elimination layer = new Elimination(firstBlock, blocks, shape.width());
        HashLog bumped = layer.insertAll(keys, thresholds);
        layer.solveInto(words.array(), shape);
        return bumped;
    }
}
