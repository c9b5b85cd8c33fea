package io.tamis.ribbon;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Builds a separator from the keys that it must report and one pass over the keys that it must deny. Not thread-safe.
 *
 * <p>Only the denied keys that pass the sieve are kept: the <i>survivors</i>. Each costs a bit in the verdict, and another
 * column in the sieve would halve them. So the sieve starts as narrow as the target allows, and is widened whenever that
 * makes the separator smaller. This keeps the survivors under about twice the listed keys, however many are denied.
 * Every sieve is a part of one widest table, so a key that a narrower one has rejected stays rejected.
 */
final class SeparatorBuilder {
    /** Below this, dropping repeats early would save no memory worth the time. */
    private static final int FEWEST_TO_SETTLE = 1 << 16;

    private final FilterSpec spec;
    private final int number;
    private final SortedStates listed;
    private final RibbonTable widest;
    private @Nullable RibbonTable sieve;
    private HashLog survivors = new HashLog();
    private int settleAt = FEWEST_TO_SETTLE;

    /** The spec has the target for keys of neither set. No two separators of one filter have the same number. */
    SeparatorBuilder(FilterSpec spec, HashLog hashes, int number) {
        this.listed = SortedStates.of(hashes, Mixing.remix(2L * number));
        this.spec = RibbonShape.withKeys(spec, listed.count);
        this.number = number;
        this.widest = Solver.solve(RibbonShape.of(this.spec, RibbonShape.MAX_WIDTH), listed);
        // The verdict rejects half of what the sieve passes.
        double sieveFpr = 2 * (spec.targetFpr() - Shape.withHashFloor(0, listed.count));
        if (sieveFpr < 1) {
            sieve = widest.narrowedTo(RibbonShape.smallest(this.spec.withFpr(Math.max(Double.MIN_VALUE, sieveFpr))));
        }
    }

    /** Returns the number of distinct keys that must be reported. */
    int listedKeys() {
        return listed.count;
    }

    /** Returns how many denied keys take memory now. */
    int keptKeys() {
        return survivors.size();
    }

    /** Takes a key that must not be reported, or returns false and changes nothing if it is one that must. */
    boolean deny(long hash) {
        if (listed.count == 0 || (sieve != null && !sieve.contains(hash))) {
            return true;
        }
        if (listed.contains(hash)) {
            return false;
        }
        survivors.add(hash);
        if (survivors.size() == settleAt) {
            settle();
        }
        return true;
    }

    /** Drops repeats, and widens the sieve while that pays. The outcome is the same whenever this is called. */
    private void settle() {
        survivors = survivors.distinct();
        for (RibbonShape next; (next = widerIfSmaller()) != null; ) {
            RibbonTable wider = widest.narrowedTo(next);
            HashLog left = new HashLog();
            survivors.forEach(hash -> {
                if (wider.contains(hash)) {
                    left.add(hash);
                }
            });
            sieve = wider;
            survivors = left;
        }
        settleAt = (int) Math.min(CollectingBuilder.MOST_HASHES, Math.max(FEWEST_TO_SETTLE, 2L * survivors.size()));
    }

    private @Nullable RibbonShape widerIfSmaller() {
        RibbonShape now = sieve == null ? null : sieve.shape();
        int width = now == null ? 1 : now.narrowBlocks() > 0 ? now.width() : now.width() + 1;
        if (width > RibbonShape.MAX_WIDTH) {
            return null;
        }
        RibbonShape next = RibbonShape.of(spec, width);
        double rejected = survivors.size() * (1 - next.promisedFpr() / (now == null ? 1 : now.promisedFpr()));
        boolean fits = (long) listed.count + survivors.size() <= CollectingBuilder.MOST_HASHES;
        return fits && rejected <= next.bits() - (now == null ? 0 : now.bits()) ? null : next;
    }

    Separator build() {
        if (listed.count == 0) {
            return Separator.NEVER;
        }
        settle();
        // With no target, a sieve for a much smaller denied set is cheaper than a bit for each listed key.
        if (spec.targetFpr() == ExceptingBuilder.ANY_FPR && sieve == null && 2L * survivors.size() < listed.count) {
            SeparatorBuilder swapped = new SeparatorBuilder(spec, survivors, number);
            listed.hashes(false).forEach(swapped::deny);
            return swapped.build().opposite();
        }
        SortedStates both = SortedStates.of(listed.hashes(false), survivors, Mixing.remix(2L * number + 1));
        return new Separator(sieve, Solver.solve(RibbonShape.of(spec.withKeys(both.count), 1), both), false);
    }
}
