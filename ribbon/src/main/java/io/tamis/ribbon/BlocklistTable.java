package io.tamis.ribbon;

import io.tamis.spi.FilterStats;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * A filter with exceptions or updates: a base that separates the first list from its exceptions, and one step for each
 * update. After a step, a key is reported if the step adds it, or if it was reported before and the step does not remove it.
 */
final class BlocklistTable extends FilterTable {
    /** Updates may raise the false-positive rate to this many times the target. */
    static final double MOST_OVER_TARGET = 1.25;

    /** What one update changes. */
    record Step(Separator adding, Separator removing) {
        static Step read(BlocklistShape shape, WordSource source) throws IOException {
            return new Step(Separator.read(shape.spec(), source), Separator.read(shape.spec(), source));
        }

        List<Words> payload() {
            List<Words> payload = adding.payload();
            payload.addAll(removing.payload());
            return payload;
        }

        boolean reports(long hash, boolean before) {
            return (before && !removing.contains(hash)) || adding.contains(hash);
        }
    }

    private final BlocklistShape shape;
    private final Separator base;
    private final Step[] steps;

    BlocklistTable(BlocklistShape shape, Separator base, Step... steps) {
        this.shape = shape;
        this.base = base;
        this.steps = steps;
    }

    /** Returns any table of this variant as one that updates can be applied to. */
    static BlocklistTable of(FilterTable table) {
        if (table instanceof RibbonTable plain) {
            BlocklistShape shape =
                    new BlocklistShape(RibbonShape.withKeys(plain.shape().spec(), plain.keys()), false, 0);
            return new BlocklistTable(shape, new Separator(plain, null, false));
        }
        return (BlocklistTable) table;
    }

    /** Reads what {@link #payload} gave. Impossible contents are an {@link IllegalArgumentException}. */
    static BlocklistTable read(BlocklistShape shape, WordSource source) throws IOException {
        Separator base = Separator.read(shape.spec(), source);
        Step[] steps = new Step[shape.updates()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = Step.read(shape, source);
        }
        return new BlocklistTable(shape, base, steps);
    }

    /** Returns the filter of the next list, which shares this one's words. */
    BlocklistTable then(Step step, long keys, boolean hasExceptions) {
        Step[] more = Arrays.copyOf(steps, steps.length + 1);
        more[steps.length] = step;
        return new BlocklistTable(
                new BlocklistShape(RibbonShape.withKeys(shape.spec(), keys), hasExceptions, more.length), base, more);
    }

    Step lastStep() {
        return steps[steps.length - 1];
    }

    @Override
    public List<Words> payload() {
        List<Words> payload = base.payload();
        for (Step step : steps) {
            payload.addAll(step.payload());
        }
        return payload;
    }

    @Override
    public boolean contains(long hash) {
        boolean reported = base.contains(hash);
        for (Step step : steps) {
            reported = step.reports(hash, reported);
        }
        return reported;
    }

    @Override
    public int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        base.containsEach(hashes, from, to, answers);
        int found = 0;
        for (int i = from; i < to; i++) {
            for (Step step : steps) {
                answers[i] = step.reports(hashes[i], answers[i]);
            }
            found += answers[i] ? 1 : 0;
        }
        return found;
    }

    @Override
    public BlocklistShape shape() {
        return shape;
    }

    /** No two tables have one seed, so their answers to an absent key are independent. */
    @Override
    public FilterStats stats() {
        double fpr = base.fpr();
        long bits = base.bits();
        for (Step step : steps) {
            double kept = fpr * (1 - step.removing.fpr());
            fpr = kept + (1 - kept) * step.adding.fpr();
            bits += step.adding.bits() + step.removing.bits();
        }
        long keys = shape.spec().keys();
        return FilterStats.of(
                bits, keys, keys, fpr, fpr > MOST_OVER_TARGET * shape.spec().targetFpr());
    }
}
