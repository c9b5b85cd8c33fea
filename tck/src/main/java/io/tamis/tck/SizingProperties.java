package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import java.util.regex.Pattern;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A plan keeps the target or refuses it, and the filter is the one that was planned. */
interface SizingProperties {

    @Property(tries = 100, seed = "10")
    @Needs(Capability.FREE_SHAPE)
    default void planKeepsTheTargetOrRefusesWithAReason(
            Subject subject,
            @ForAll @IntRange(max = 120) int quarterDoublings,
            @ForAll @IntRange(min = 2, max = 130) int tenthsOfADigit) {
        long keys = Math.round(Math.pow(2, quarterDoublings / 4.0));
        FilterSpec spec = subject.spec(keys, Math.pow(10, -tenthsOfADigit / 10.0));
        if (!subject.accepts(spec)) {
            assertThatIllegalArgumentException()
                    .as("a refusal states the nearest figure that can be honoured")
                    .isThrownBy(() -> subject.plan(spec))
                    .withMessageMatching("(?s).*\\d.*");
            assertThat(keys > 1e7 || spec.targetFpr() < 1e-6)
                    .as("%s is an everyday spec, and was refused", spec)
                    .isTrue();
            return;
        }
        FilterPlan plan = subject.plan(spec);
        assertThat(plan.fprAt(keys)).isLessThanOrEqualTo(spec.targetFpr());
        assertThat(plan.fprAt(keys)).as("the floor of a 64-bit hash").isGreaterThan(0.99 * keys * 0x1p-64);
        assertThat(plan.fprAt(keys / 2)).isBetween(0.0, plan.fprAt(keys));
        assertThat(plan.maxKeys()).isGreaterThanOrEqualTo(keys);
        assertThat(plan.bits()).isPositive().isLessThanOrEqualTo(plan.bitsAt(keys));
    }

    @Property(tries = 20, seed = "11")
    default void filterHasThePlannedBitsAndItsSpecGivesTheSameAgain(
            Subject subject, @ForAll @IntRange(max = 5_000) int count, @ForAll @IntRange(min = 1, max = 5) int digits) {
        FilterSpec spec = subject.spec(count, Math.pow(10, -digits));
        long[] keys = Hashes.random(count, count);
        FilterView filter = subject.holding(spec, keys);

        assertThat(filter.stats().bits()).isEqualTo(subject.plan(spec).bitsAt(count));
        FilterSpec sent = FilterSpec.fromBytes(filter.spec().toBytes(), Subject.secret(0));
        new Snapshot(filter, keys)
                .assertMatches(subject.holding(sent.withClock(Subject.CLOCK), keys), "in a filter made from spec()");
    }

    @Example
    @Needs(Capability.FREE_SHAPE)
    default void statsCountTheKeys(Subject subject) {
        FilterSpec spec = subject.spec(20_000);
        FilterStats empty = subject.holding(spec, new long[0]).stats();
        assertThat(empty.keys()).isZero();
        assertThat(empty.overfilled()).isFalse();

        FilterStats stats = subject.holding(spec, Hashes.random(1, 15_000)).stats();
        assertThat(stats.keys()).isCloseTo(15_000, withinPercentage(5));
        assertThat(stats.capacity()).isGreaterThanOrEqualTo(stats.keys());
        assertThat(stats.overfilled()).isFalse();
    }

    @Example
    @Needs(Capability.FREE_SHAPE)
    default void noKeysGiveASmallValidFilter(Subject subject) {
        FilterView filter = subject.holding(subject.spec(0), new long[0]);
        assertThat(filter.stats().bits()).isBetween(0L, 1L << 16);
        assertThat(filter.stats().expectedFpr()).isBetween(0.0, Subject.USUAL_FPR);
        assertThat(Hashes.falsePositives(filter, 1, 10_000)).isLessThan(200);
    }

    @Example
    @Needs(Capability.FREE_SHAPE)
    default void impossibleSpecsAreRefusedAtOnce(Subject subject) {
        assertThatIllegalArgumentException().isThrownBy(() -> subject.plan(subject.spec(-1)));
        for (double fpr : new double[] {0, 1, 2, -0.5, Double.NaN, 1e-30, Double.MIN_VALUE}) {
            assertThatIllegalArgumentException()
                    .as("a rate of %s", fpr)
                    .isThrownBy(() -> subject.plan(subject.spec(1_000, fpr)));
        }
        for (long keys : new long[] {100_000_000_000L, 1L << 55, Long.MAX_VALUE}) {
            Race.run(() -> {
                assertThatIllegalArgumentException()
                        .as("%d keys", keys)
                        .isThrownBy(() -> subject.plan(subject.spec(keys)));
                assertThatIllegalArgumentException().isThrownBy(() -> subject.holding(subject.spec(keys), new long[0]));
            });
        }
    }

    @Example
    default void refusalOfTooManyKeysStatesTheMostThatFit(Subject subject) {
        FilterSpec spec = FilterSpec.of(100_000_000_000L, Subject.USUAL_FPR);
        String refusal = catchIllegalArgumentException(() -> subject.plan(spec)).getMessage();
        assertThat(Pattern.compile("\\d{7,18}")
                        .matcher(String.valueOf(refusal))
                        .results()
                        .map(number -> Long.parseLong(number.group())))
                .as("the most keys that fit, in \"%s\"", refusal)
                .anyMatch(most -> subject.accepts(spec.withKeys(most)) && !subject.accepts(spec.withKeys(2 * most)));
    }

    @Example
    @Needs(Capability.FREE_SHAPE)
    default void sizesAreNeverRoundedToAPowerOfTwo(Subject subject) {
        double atPower = bitsPerKey(subject, 1 << 20, Subject.USUAL_FPR);
        assertThat(bitsPerKey(subject, (1 << 20) + 1, Subject.USUAL_FPR)).isCloseTo(atPower, withinPercentage(1));
        for (long keys = 1_200_000; keys < 2_400_000; keys += 200_000) {
            assertThat(bitsPerKey(subject, keys, Subject.USUAL_FPR)).isCloseTo(atPower, withinPercentage(5));
        }
    }

    @Example
    @Needs(Capability.FREE_SHAPE)
    default void planOfMoreThanFourBillionBitsDoesNotOverflow(Subject subject) {
        long keys = 350_000_000;
        assertThat(bitsPerKey(subject, keys, 1e-3))
                .isCloseTo(bitsPerKey(subject, 10_000_000, 1e-3), withinPercentage(10));
        assertThat(subject.plan(subject.spec(keys, 1e-3)).fprAt(keys)).isBetween(1e-7, 1e-3);
    }

    @Property(tries = 10, seed = "12")
    @Needs(Capability.FREE_SHAPE)
    default void byteBudgetIsKeptAndUsed(
            Subject subject,
            @ForAll @IntRange(min = 500, max = 5_000) int count,
            @ForAll @IntRange(min = 2, max = 5) int digits) {
        FilterPlan byRate = subject.plan(subject.spec(count, Math.pow(10, -digits)));
        long bytes = (byRate.bitsAt(byRate.spec().maxKeys()) + 7) / 8;
        FilterSpec spec = subject.customize(FilterSpec.ofBytes(count, bytes));
        long[] keys = Hashes.random(count, count);

        FilterView filter = subject.holding(spec, keys);

        Hashes.assertAllFound(filter, keys);
        assertThat(filter.stats().bits()).isLessThanOrEqualTo(8 * bytes);
        assertThat(subject.plan(spec).fprAt(count))
                .isLessThanOrEqualTo(filter.spec().targetFpr())
                .isLessThanOrEqualTo(1.1 * Math.pow(10, -digits));
    }

    private static double bitsPerKey(Subject subject, long keys, double fpr) {
        return (double) subject.plan(subject.spec(keys, fpr)).bits() / keys;
    }
}
