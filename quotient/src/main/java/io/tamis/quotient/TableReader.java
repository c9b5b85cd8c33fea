package io.tamis.quotient;

import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Words;
import java.io.IOException;

/**
 * Reads a saved table and checks everything that searches rely on to end within the table, a block at a time. Any
 * remainders are valid, so the check reads only the metadata.
 */
final class TableReader {
    private TableReader() {}

    /** Returns the table, or throws {@link IllegalArgumentException} if no sequence of writes can have made it. */
    static QuotientTable read(QuotientShape shape, FilterInput input) throws IOException {
        long size = input.readLong();
        long distinct = input.readLong();
        Words offsets = input.readWords(Slots.offsetWordCount(shape.blocks()));
        Words blocks = input.readWords(Slots.blockWordCount(shape.blocks(), shape.remainderBits()));
        Slots slots = new Slots((int) shape.blocks(), shape.remainderBits(), blocks, offsets);

        checkPadding(shape, slots);
        long used = checkRuns(slots);
        require(size == used, "it claims " + size + " keys, but " + used + " slots are in use.");
        require(size <= shape.homes(), "it holds more keys than it has home slots.");
        require(distinct <= size && distinct >= Math.min(size, 1), "its count of fingerprints is impossible.");
        checkLastRun(shape, slots);
        return new QuotientTable(shape, new FingerprintSet(slots, shape.remainderBits(), size, distinct));
    }

    private static void checkPadding(QuotientShape shape, Slots slots) {
        long beyond = -1L << shape.homes();
        for (int block = Slots.blockOf(shape.homes()); block <= slots.blockCount(); block++) {
            require((slots.homes(block) & beyond) == 0, "a run has its home beyond the home slots.");
            beyond = -1L;
        }
        require(slots.runEnds(slots.blockCount()) == 0, "a run ends beyond the last slot.");
        for (int block = slots.blockCount(); block % Long.BYTES != 0; block++) {
            require(slots.offset(block) == 0, "there is an offset beyond the last block.");
        }
    }

    /** Checks that homes and run ends pair up and that the offsets follow from them. Returns the slots in use. */
    private static long checkRuns(Slots slots) {
        long used = 0;
        long pending = 0;
        int blocksInOneRun = 0;
        for (int block = 0; block < slots.blockCount(); block++) {
            long homes = slots.homes(block);
            long runEnds = slots.runEnds(block);
            long inUse = homes | Broadword.carried(homes, runEnds, pending);
            require((runEnds & ~inUse) == 0, "a run ends that has no home.");
            require(offsetIsRight(slots, block, pending), "a block's offset disagrees with its runs.");
            blocksInOneRun = runEnds == 0 && pending > 0 ? blocksInOneRun + 1 : 0;
            require(blocksInOneRun <= FingerprintSet.MAX_RUN / Long.SIZE, "a run is too long.");
            used += Long.bitCount(inUse);
            pending += Long.bitCount(homes) - Long.bitCount(runEnds);
        }
        require(pending == 0, "a run has no end.");
        return used;
    }

    private static boolean offsetIsRight(Slots slots, int block, long pending) {
        int offset = slots.offset(block);
        if (offset >= Long.SIZE) {
            return offset == Runs.offsetFor(slots, block, pending);
        }
        long runEnds = slots.runEnds(block);
        boolean followsAnEnd = (((runEnds << 1) | 1) & (1L << offset)) != 0;
        return followsAnEnd && Long.bitCount(runEnds & Broadword.below(offset)) == pending;
    }

    /** The range may end within the last home. A fingerprint past it would have no home in a larger table. */
    private static void checkLastRun(QuotientShape shape, Slots slots) {
        long home = shape.homes() - 1;
        if (slots.isHome(home)) {
            long run = Runs.locate(slots, home);
            for (int i = 0; i < Runs.length(run); i++) {
                long fingerprint = (home << shape.remainderBits()) + slots.remainder(Runs.start(run) + i);
                require(fingerprint < shape.fingerprints(), "a fingerprint is out of range.");
            }
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
