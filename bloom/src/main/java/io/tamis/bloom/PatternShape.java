package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.util.Map;
import java.util.function.LongPredicate;

/**
 * The size and the rate model of a pattern filter. Each group has a part of the table to itself, so the groups are
 * independent however small the filter is, and the rate is that of one to the power of their number.
 *
 * @param positions the words of a part at which a group can start: all but the last
 */
record PatternShape(FilterSpec spec, int groups, PatternGroup group, long positions) implements Shape {
    static final String NAME = "pattern";

    private static final String GROUPS = "groups";
    private static final String FIRST_WEIGHT = "first-weight";
    private static final String SECOND_WEIGHT = "second-weight";
    private static final String POSITIONS = "positions";

    /** Enough for any rate that 64-bit hashes allow. */
    private static final int MAX_GROUPS = 16;

    /** More groups are smaller and slower. A filter takes the fewest that keep it within this factor of a classic one. */
    private static final double SIZE_ALLOWANCE = 1.115;

    /** The groups are chosen for this many keys, so that they depend on the target alone. */
    private static final long REFERENCE_KEYS = 1 << 24;

    /** A classic filter takes -ln(rate) over this many bits per key. */
    private static final double LN2_SQUARED = StrictMath.log(2) * StrictMath.log(2);

    private record Size(int groups, PatternGroup group, long positions) {}

    private static final RecentSizes<Size> RECENT = new RecentSizes<>();

    static PatternShape size(FilterSpec spec) {
        Size size = RECENT.of(spec, PatternShape::search);
        return new PatternShape(spec, size.groups(), size.group(), size.positions());
    }

    private static Size search(FilterSpec spec) {
        long keys = Math.max(1, spec.keys());
        double floor = Shape.withHashFloor(0, keys);
        double ownFpr = (spec.targetFpr() - floor) / (1 - floor);
        double allowedWords =
                SIZE_ALLOWANCE * REFERENCE_KEYS * Math.max(1, -StrictMath.log(ownFpr) / LN2_SQUARED) / Long.SIZE;
        int groups = fewestGroups(ownFpr, allowedWords);
        // The best weights depend a little on the size, so choose them again at the size that the first choice needs.
        long reference = (long) (allowedWords / groups);
        reference = leastPositions(groups, bestGroup(reference), REFERENCE_KEYS, ownFpr, reference);
        PatternGroup group = bestGroup(reference);
        long positions =
                leastPositions(groups, group, keys, ownFpr, 1 + (long) ((double) keys * reference / REFERENCE_KEYS));
        PatternShape shape = new PatternShape(spec, groups, group, positions);
        return new Size(groups, group, shape.fprAt(keys) <= spec.targetFpr() ? positions : positions + 1);
    }

    private static int fewestGroups(double fpr, double words) {
        for (int groups = 1; groups <= MAX_GROUPS; groups++) {
            long positions = (long) (words / groups);
            if (StrictMath.pow(bestGroup(positions).rateAt(positions, REFERENCE_KEYS, 1, 1), groups) <= fpr) {
                return groups;
            }
        }
        return 1; // at a rate so loose that a classic filter sets one bit per key
    }

    private static PatternGroup bestGroup(long positions) {
        PatternGroup best = PatternGroup.CHOICES.get(0);
        double lowest = 1;
        for (PatternGroup group : PatternGroup.CHOICES) {
            double rate = group.rateAt(positions, REFERENCE_KEYS, 1, 1);
            if (rate < lowest) {
                best = group;
                lowest = rate;
            }
        }
        return best;
    }

    private static long leastPositions(int groups, PatternGroup group, long keys, double fpr, long guess) {
        LongPredicate holds = positions -> StrictMath.pow(group.rate(positions, keys), groups) <= fpr;
        long enough = guess;
        while (!holds.test(enough)) {
            enough *= 2;
        }
        return BloomSizing.least(holds, enough);
    }

    static PatternShape restore(FilterSpec spec, Map<String, Long> layout) {
        PatternGroup group =
                new PatternGroup((int) Settings.field(layout, FIRST_WEIGHT, 1, PatternMasks.MAX_WEIGHT), (int)
                        Settings.field(layout, SECOND_WEIGHT, 1, PatternMasks.MAX_WEIGHT));
        return new PatternShape(
                spec,
                (int) Settings.field(layout, GROUPS, 1, MAX_GROUPS),
                group,
                Settings.field(layout, POSITIONS, 1, Words.MAX_LENGTH - 1));
    }

    long words() {
        return groups * (positions + 1);
    }

    @Override
    public String variant() {
        return NAME;
    }

    @Override
    public Map<String, Long> layout() {
        return Map.of(
                GROUPS, (long) groups,
                FIRST_WEIGHT, (long) group.firstWeight(),
                SECOND_WEIGHT, (long) group.secondWeight(),
                POSITIONS, positions);
    }

    @Override
    public long bits() {
        return words() * Long.SIZE;
    }

    @Override
    public double fprAt(long keys) {
        return keys <= 0 ? 0 : Shape.withHashFloor(StrictMath.pow(group.rate(positions, keys), groups), keys);
    }

    @Override
    public boolean refusesWhenFull() {
        return false;
    }
}
