package io.tamis.bench.compare.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.interval.ClopperPearsonInterval;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.junit.jupiter.api.Test;

class RateTest {
    private final Random random = new Random(1);
    private final Well19937c probes = new Well19937c(2);

    @Test
    void noHitIsAnUpperBoundAndNotZero() {
        Interval interval = new Rate(new long[8], 125_000, 1000).interval();

        assertThat(interval.low()).isZero();
        assertThat(interval.high()).isCloseTo(1 - Math.pow(0.025, 1e-6), within(1e-9));
    }

    @Test
    void independentEventsGetTheExactBinomialInterval() {
        ConfidenceInterval exact = new ClopperPearsonInterval().createInterval(200, 13, 0.95);

        Interval interval = Rate.ofEvents(13, 200).interval();

        assertThat(interval.low()).isCloseTo(exact.getLowerBound(), within(1e-6));
        assertThat(interval.high()).isCloseTo(exact.getUpperBound(), within(1e-6));
    }

    @Test
    void intervalCoversTheSpreadBetweenHashKeysWhereTheBinomialOneDoesNot() {
        int covered = 0;
        int coveredByBinomial = 0;
        for (int run = 0; run < 200; run++) {
            Rate rate = sample(12, 200_000, 1000, () -> 0.01 * (1 + 0.08 * random.nextGaussian()));
            covered += covers(rate.interval(), 0.01) ? 1 : 0;
            coveredByBinomial +=
                    covers(Rate.ofEvents(rate.hits(), rate.probes()).interval(), 0.01) ? 1 : 0;
        }

        assertThat(covered).isGreaterThanOrEqualTo(172);
        assertThat(coveredByBinomial).isLessThan(130);
    }

    @Test
    void skewedRatesOfTinyFiltersRaiseNoAlarm() {
        // Log-normal with a mean of 1%: most filters are well under it, and a rare one is far above.
        DoubleSupplier skewed = () -> Math.min(1, 0.01 * Math.exp(1.5 * random.nextGaussian() - 1.125));

        assertThat(IntStream.range(0, 300).mapToObj(run -> sample(24, 50_000, 3, skewed)))
                .noneMatch(rate -> rate.contradicts(0.01, 1e-6) || rate.exceeds(0.01, 1e-6));
    }

    @Test
    void rateAFifthOffIsCaughtEvenAmongAThousandComparisons() {
        Rate high = sample(24, 50_000, 30_000, () -> 0.012);
        Rate low = sample(24, 50_000, 30_000, () -> 0.008);

        assertThat(high.contradicts(0.01, 1e-9)).isTrue();
        assertThat(high.exceeds(0.01, 1e-9)).isTrue();
        assertThat(low.contradicts(0.01, 1e-9)).isTrue();
        assertThat(low.exceeds(0.01, 1e-9)).isFalse();
    }

    @Test
    void timingsAreBoundedByTheRanksThatEncloseTheMedian() {
        double[] samples = {9, 1, 8, 2, 7, 3, 6, 4, 5, 10, 11, 12, 13, 14, 1000};

        // Tables of the sign test give the 4th and the 12th of 15.
        assertThat(Interval.ofTimings(samples)).isEqualTo(new Interval(8, 4, 12));
    }

    private Rate sample(int trials, long probesEach, long keys, DoubleSupplier trueRate) {
        long[] hits = new long[trials];
        Arrays.setAll(
                hits,
                i -> Math.min(
                        probesEach,
                        new PoissonDistribution(probes, trueRate.getAsDouble() * probesEach, 1e-12, 10_000).sample()));
        return new Rate(hits, probesEach, keys);
    }

    private static boolean covers(Interval interval, double truth) {
        return interval.low() <= truth && truth <= interval.high();
    }
}
