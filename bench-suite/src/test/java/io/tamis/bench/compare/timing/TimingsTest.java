package io.tamis.bench.compare.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The statistics, on made-up turns of a machine whose pace swings by a factor of two. */
class TimingsTest {
    private static final Operation LOOKUP = Operation.single(Setting.HALF);
    private static final int FORKS = 4;

    private final Random random = new Random(1);
    private final Entry first = Entry.of(Floor.CONTENDER, 0.01, Setting.DEFAULTS);
    private final Entry other = Entry.of(Floor.CONTENDER, 0.001, Setting.DEFAULTS);

    @Test
    void slowdownOfFifteenPercentIsCalledSlowerAndATwinTies() {
        Timings timings = simulate(Map.of(first, 20.0, first.again(), 20.0, other, 23.0), 0.01);

        assertThat(verdict(timings, other)).isEqualTo(Verdicts.SLOWER);
        assertThat(timings.ratio(other, LOOKUP, first, LOOKUP).value()).isCloseTo(1.15, within(0.03));
        assertThat(timings.time(other, LOOKUP).value()
                        / timings.time(first, LOOKUP).value())
                .isCloseTo(1.15, within(0.03));
        assertThat(verdict(timings, first.again())).isEqualTo(Verdicts.TIE);
        assertThat(selfChecks(timings)).extracting(Measurement::verdict).containsExactly("steady");
    }

    @Test
    void twinThatDiffersByOverATenthMarksTheRunAsNoisy() {
        assertThat(Heats.isNoisy(selfChecks(simulate(Map.of(first, 20.0, first.again(), 23.0), 0.01))))
                .isTrue();
        assertThat(Heats.isNoisy(selfChecks(simulate(Map.of(first, 23.0, first.again(), 20.0), 0.01))))
                .isTrue();
    }

    @Test
    void intervalHoldsTheTruthNineteenTimesInTwentyThoughForksDiffer() {
        long held = IntStream.range(0, 1000)
                .mapToObj(run -> simulate(Map.of(first, 20.0, other, 30.0), 0.1).ratio(other, LOOKUP, first, LOOKUP))
                .filter(ratio -> ratio.low() <= 1.5 && 1.5 <= ratio.high())
                .count();

        // Three standard deviations either way.
        assertThat(held).isBetween(929L, 971L);
    }

    @Test
    void heatTooLargeForASecondForkTakesItsIntervalOverTheRounds() {
        Heat heat = new Heat(Keys.generated(200_000_000, 1), 0.5, Setup.STANDARD, Heat.usualForks(200_000_000))
                .enter(first, List.of(LOOKUP))
                .enter(other, List.of(LOOKUP));
        Outcome steady = outcome(Collections.nCopies(7, 10.0));
        Outcome rising = outcome(List.of(11.0, 12.0, 13.0, 14.0, 15.0, 16.0, 17.0));

        Timings timings = new Timings(heat, List.of(Map.of(first, steady, other, rising)), 1);

        assertThat(timings.ratio(other, LOOKUP, first, LOOKUP)).isEqualTo(new Interval(1.4, 1.1, 1.7));
    }

    @Test
    void groupsAreTiedTogetherByTheEntryThatIsInBoth() {
        Map<Entry, Outcome> all = new HashMap<>();

        Forks.join(all, List.of(first), List.of(outcome(List.of(10.0, 10.0))));
        Forks.join(all, List.of(first, other), List.of(outcome(List.of(20.0, 40.0)), outcome(List.of(60.0, 120.0))));

        assertThat(all.get(other).rounds(LOOKUP)).containsExactly(30, 30);
    }

    @Test
    void medianOfFewerThanSixTimingsHasNoInterval() {
        assertThat(Interval.ofTimings(1, 2, 3, 4, 5).low()).isNaN();
        assertThat(Interval.ofTimings(1, 2, 3, 4, 5, 6)).isEqualTo(new Interval(3.5, 1, 6));
    }

    private static List<Measurement> selfChecks(Timings timings) {
        return Heats.selfChecks(StudyName.SPEED, timings, List.of(LOOKUP));
    }

    private String verdict(Timings timings, Entry entry) {
        Measurement row = Measurement.of(StudyName.SPEED, "x", Metric.TIME_RATIO);
        return Pairs.judged(timings.ratio(entry, LOOKUP, first, LOOKUP).into(row))
                .verdict();
    }

    /** In each fork an entry's compiled code is off by about {@code luck}, and each of its turns by 3%. */
    private Timings simulate(Map<Entry, Double> trueNanos, double luck) {
        Heat heat = new Heat(Keys.generated(1, 1), 0.5, Setup.STANDARD, FORKS);
        Stream.of(first, first.again(), other)
                .filter(trueNanos::containsKey)
                .forEach(entry -> heat.enter(entry, List.of(LOOKUP)));
        List<Map<Entry, Outcome>> forks = new ArrayList<>();
        for (int fork = 0; fork < FORKS; fork++) {
            double[] pace = random.doubles(Lookups.ROUNDS, 1, 2).toArray();
            Map<Entry, Outcome> outcomes = new HashMap<>();
            for (Entry entry : heat.entries()) {
                double nanos = trueNanos.get(entry) * Math.exp(luck * random.nextGaussian());
                outcomes.put(
                        entry,
                        outcome(Arrays.stream(pace)
                                .mapToObj(slowness -> nanos * slowness * Math.exp(0.03 * random.nextGaussian()))
                                .toList()));
            }
            forks.add(outcomes);
        }
        return new Timings(heat, forks, 1);
    }

    private static Outcome outcome(List<Double> rounds) {
        return new Outcome(Map.of(LOOKUP, rounds), Map.of(), 0, 1, 0, false, null);
    }
}
