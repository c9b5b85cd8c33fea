package io.tamis.ribbon;

import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.Words;

/**
 * Solves one layer by Gaussian elimination, as its keys arrive. Row i holds at most one equation, whose mask starts at
 * i. A new equation takes the first free row that it reaches, and has each taken one xored into it on the way. It takes
 * 12 bytes for each row.
 */
final class Elimination {
    private final int firstBlock;
    private final int blocks;
    private final long starts;
    private final int fingerprintMask;
    private final long[] masks;
    private final int[] fingerprints;

    /** The rows that the present zone of a bucket has taken. Its equations reach no further than this many. */
    private final int[] taken = new int[Thresholds.BUCKET_ROWS + RibbonShape.BLOCK_ROWS];

    private int takenCount;

    Elimination(int firstBlock, int blocks, int width) {
        this.firstBlock = firstBlock;
        this.blocks = blocks;
        this.starts = Equation.starts(blocks);
        this.fingerprintMask = -1 >>> -width;
        this.masks = new long[blocks * RibbonShape.BLOCK_ROWS];
        this.fingerprints = new int[masks.length];
    }

    /** Stores the keys that fit, sets the thresholds that bump the others, and returns their states in the next layer. */
    SortedStates insertAll(SortedStates keys, Words thresholds) {
        HashLog bumped = new HashLog();
        HashLog bumpedDenied = new HashLog();
        long[] states = keys.states;
        for (int from = 0, to; from < keys.count; from = to) {
            int bucket = Equation.start(states[from], starts) & -Thresholds.BUCKET_ROWS;
            to = from + 1;
            while (to < keys.count && Equation.start(states[to], starts) < bucket + Thresholds.BUCKET_ROWS) {
                to++;
            }
            // From the last start down, a zone at a time. The first zone that fails is bumped, with those below it.
            int left = to;
            for (int threshold = Thresholds.ALL; threshold > Thresholds.NONE; threshold--) {
                int rest = insertZone(keys, from, left, bucket + Thresholds.bumpedStarts(threshold - 1));
                if (rest < 0) {
                    Thresholds.set(thresholds, firstBlock * RibbonShape.BLOCK_ROWS + bucket, threshold);
                    break;
                }
                left = rest;
            }
            for (int i = from; i < left; i++) {
                (keys.isDenied(i) ? bumpedDenied : bumped).add(states[i]);
            }
        }
        return SortedStates.of(bumped, bumpedDenied, Equation.BUMP_SEED);
    }

    /** Stores the keys below {@code to} that start at this row or later, and returns where they begin; or none, and -1. */
    private int insertZone(SortedStates keys, int from, int to, int firstStart) {
        long[] states = keys.states;
        takenCount = 0;
        int next = to;
        for (int start; next > from && (start = Equation.start(states[next - 1], starts)) >= firstStart; next--) {
            if (!insert(states[next - 1], start, keys.isDenied(next - 1))) {
                for (int i = 0; i < takenCount; i++) {
                    masks[taken[i]] = 0;
                    fingerprints[taken[i]] = 0;
                }
                return -1;
            }
        }
        return next;
    }

    /** The rows of a denied key give its fingerprint with the lowest bit flipped. */
    private boolean insert(long state, int start, boolean denied) {
        long mask = Equation.mask(state);
        int fingerprint = Equation.fingerprint(state) ^ (denied ? 1 : 0);
        int row = start;
        for (long stored; (stored = masks[row]) != 0; ) {
            mask ^= stored;
            fingerprint ^= fingerprints[row];
            if (mask == 0) {
                return (fingerprint & fingerprintMask) == 0; // the others imply this equation, or contradict it
            }
            int zeros = Long.numberOfTrailingZeros(mask);
            mask >>>= zeros;
            row += zeros;
        }
        masks[row] = mask;
        fingerprints[row] = fingerprint;
        taken[takenCount++] = row;
        return true;
    }

    /** Works out the rows from the last one down, one bit of them at a time, and writes the layer's blocks. */
    void solveInto(long[] words, RibbonShape shape) {
        for (int block = blocks - 1; block >= 0; block--) {
            int first = shape.firstWord(firstBlock + block);
            int next = shape.firstWord(firstBlock + block + 1);
            int width = next - first;
            // Each word starts as the same bit of the next block, and takes in this block's rows from below.
            if (block < blocks - 1) {
                System.arraycopy(words, next, words, first, width);
            }
            for (int bit = 0; bit < width; bit += 2) {
                solveTwoBits(words, first, bit, Math.min(bit + 1, width - 1), block * RibbonShape.BLOCK_ROWS);
            }
        }
    }

    /** Each row waits for the one after it, so two bits are solved side by side in the time of one. */
    private void solveTwoBits(long[] words, int first, int bit, int otherBit, int firstRow) {
        long rows = words[first + bit];
        long otherRows = words[first + otherBit];
        for (int row = firstRow + RibbonShape.BLOCK_ROWS - 1; row >= firstRow; row--) {
            long mask = masks[row] >>> 1;
            int fingerprint = fingerprints[row];
            rows = 2 * rows + ((Long.bitCount(rows & mask) ^ fingerprint >>> bit) & 1);
            otherRows = 2 * otherRows + ((Long.bitCount(otherRows & mask) ^ fingerprint >>> otherBit) & 1);
        }
        words[first + bit] = rows;
        words[first + otherBit] = otherRows;
    }
}
