package io.tamis.ribbon;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills the layers of a table one after the other, under as many seeds as it takes. */
final class Solver {
    /** At every size most seeds work, so this many never fail by chance. */
    private static final int MAX_ATTEMPTS = 100;

    /** So few keys go into one last layer, with all the blocks that are left. */
    private static final int FEWEST_TO_BUMP = 200;

    /** So do keys for which this many starts each are left. */
    private static final double ROOMY = 1.2;

    /** A layer has this many rows for each key that arrives. */
    private static final double ROWS_PER_KEY = 0.9375;

    private Solver() {}

    /** Returns a table that reports these keys, except for those that are denied. */
    static RibbonTable solve(RibbonShape shape, SortedStates keys) {
        long firstSeed = keys.seed;
        for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
            RibbonTable table = attempt(shape, keys);
            if (table != null) {
                return table;
            }
            // Later seeds depend on the whole set. Against fixed ones, chosen keys could stop every build.
            HashLog listed = keys.hashes(false);
            HashLog denied = keys.hashes(true);
            keys = SortedStates.of(listed, denied, HashLog.mix(listed.digest() + denied.digest(), firstSeed + attempt));
        }
        throw new IllegalStateException("ribbon: " + keys.count + " keys found no rows in " + MAX_ATTEMPTS
                + " attempts. Build from a fresh FilterSpec.of(keys, rate).");
    }

    /** Returns null if the last layer has too few rows left. */
    static @Nullable RibbonTable attempt(RibbonShape shape, SortedStates keys) {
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
            arriving = fill(shape, used, layerBlocks[layer], arriving, thresholds, words);
            if (last) {
                return arriving.count > 0
                        ? null
                        : new RibbonTable(
                                shape, keys.seed, keys.count, Arrays.copyOf(layerBlocks, layer + 1), thresholds, words);
            }
        }
        return null;
    }

    /** A method of its own, so that a layer's equations are garbage before the next layer's are allocated. */
    private static SortedStates fill(
            RibbonShape shape, int firstBlock, int blocks, SortedStates keys, Words thresholds, Words words) {
        Elimination layer = new Elimination(firstBlock, blocks, shape.width());
        SortedStates bumped = layer.insertAll(keys, thresholds);
        layer.solveInto(words.array(), shape);
        return bumped;
    }
}
