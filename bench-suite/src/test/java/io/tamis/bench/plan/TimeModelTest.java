package io.tamis.bench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The made-up machine takes 5 ns to hash, and its latency rises evenly in the logarithm from 512 KiB to 64 MiB. */
class TimeModelTest {
    private static final double BYTES_PER_KEY = 1.2;
    private static final List<Long> SIZES = List.of(30_000L, 300_000L, 3_000_000L, 10_000_000L, 50_000_000L);

    /** A variant's own nanoseconds and its cache misses. */
    private static final Map<String, List<Integer>> VARIANTS =
            Map.of("a", List.of(10, 1), "b", List.of(15, 2), "c", List.of(40, 3));

    private final MadeUpRun run = new MadeUpRun();

    TimeModelTest() {
        for (String variant : List.of("a", "b", "c")) {
            run.ours(variant, 8 * BYTES_PER_KEY, truth(variant, 1_000_000), "add");
            SIZES.forEach(keys -> run.row(timing(variant, truth(variant, keys)).with(Parameter.KEYS, keys)));
        }
    }

    @Test
    void aTimeOfJustThisWorkloadIsNoEstimateUnlessItHasNoInterval() {
        double nanos = truth("a", 1_000_000);

        assertThat(model().measured(lookup("a", 0.5, 1), 1_000_000, 0.01))
                .contains(new Time(nanos, nanos - 1, nanos + 1, false));
        assertThat(model().measured(lookup("a", 0.5, 1), 3_000_000, 0.01)).isEmpty();
    }

    @Test
    void itFindsTheTimesOfSizesThatWereNotTimed() {
        TimeModel model = model();

        for (String variant : VARIANTS.keySet()) {
            for (long keys : List.of(100_000L, 2_000_000L, 20_000_000L)) {
                assertThat(estimate(model, variant, keys)).isCloseTo(truth(variant, keys), withinPercentage(12));
            }
        }
        assertThat(model.fitInWords()).contains("18 timings with 30,000 to 50,000,000 keys");
    }

    @Test
    void oneWildTimingHardlyMovesIt() {
        double before = estimate(model(), "b", 5_000_000);

        run.row(timing("b", 1.8 * truth("b", 5_000_000)).with(Parameter.KEYS, 5_000_000));

        assertThat(estimate(model(), "b", 5_000_000)).isCloseTo(before, withinPercentage(5));
    }

    @Test
    void aPluginThatWasTimedAtOneSizeSlowsDownWithTheLatencyOfTheOthers() {
        Results plugin = new MadeUpRun()
                .ours("plugin", 9.6, truth("b", 1_000_000), "add")
                .results(Needs.NONE);

        TimeModel model = new TimeModel(model().profile.with(plugin), plugin);

        assertThat(estimate(model, "plugin", 1_000_000)).isCloseTo(truth("b", 1_000_000), withinPercentage(5));
        assertThat(estimate(model, "plugin", 50_000_000)).isCloseTo(truth("b", 50_000_000), withinPercentage(25));
    }

    @Test
    void anotherShareOfPresentKeysIsMixedFromThoseThatWereTimed() {
        run.row(MadeUpRun.lookup("b", 20).with(Setting.ABSENT));
        TimeModel model = model();
        double absent = model.estimate(lookup("b", 0, 1), 1.2e6, 0.01);
        double half = model.estimate(lookup("b", 0.5, 1), 1.2e6, 0.01);

        assertThat(absent).isLessThan(half);
        assertThat(model.estimate(lookup("b", 0.1, 1), 1.2e6, 0.01))
                .isCloseTo(0.8 * absent + 0.2 * half, withinPercentage(1e-6));
    }

    @Test
    void threadsAreChargedForEveryCoreThatTheyKeepBusy() {
        run.row(MadeUpRun.lookup("b", 30).with(Parameter.THREADS, 8));

        assertThat(model().measured(lookup("b", 0.5, 8), 1_000_000, 0.01).map(Time::nanos))
                .contains(60.0);
    }

    @Test
    void thePauseIsThatOfTheLargestDoubling() {
        Measurement pause = Measurement.of(StudyName.RESIZE, "a", Metric.LONGEST_PAUSE_NANOS);
        run.row(pause.with(Setting.GROWS_TO_MAX_KEYS).measured(1e7));
        run.row(pause.with(Setting.ONE_DOUBLING)
                .with(Parameter.KEYS, 50_000_000)
                .measured(2e9));
        run.row(pause.with(Setting.REBUILT).with(Parameter.KEYS, 100_000_000).measured(9e9));

        assertThat(model().profile.figure(Profile.PAUSE_NANOS + "a")).isEqualTo(40);
    }

    @Test
    void aShippedProfileGivesTheTimesOfItsRunAndKnowsIt() {
        Profile shipped = Profile.parse(model().profile.toText());

        assertThat(estimate(new TimeModel(shipped, null), "c", 7_000_000))
                .isCloseTo(estimate(model(), "c", 7_000_000), withinPercentage(0.1));
        assertThat(shipped.isOf(run.results(Needs.NONE))).isTrue();
        assertThat(shipped.isOf(run.row(timing("a", 9)).results(Needs.NONE))).isFalse();
    }

    @Test
    void aNoisyRunGivesNoProfile() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Profile.of(run.noisy("a").results(Needs.NONE)))
                .withMessageContaining("too noisy");
    }

    private static double truth(String variant, long keys) {
        List<Integer> terms = VARIANTS.getOrDefault(variant, List.of());
        double octaves = Math.log(BYTES_PER_KEY * (double) keys / 0x1p19) / Math.log(2);
        return 5 + terms.get(0) + terms.get(1) * 10 * Math.max(0, octaves);
    }

    /** From one fork, and so with no interval. */
    private static Measurement timing(String variant, double nanos) {
        return MadeUpRun.lookup(variant, nanos).measured(nanos);
    }

    private TimeModel model() {
        Results results = run.results(Needs.NONE);
        return new TimeModel(Profile.of(results), results);
    }

    private static double estimate(TimeModel model, String variant, long keys) {
        return model.estimate(lookup(variant, 0.5, 1), BYTES_PER_KEY * (double) keys, 0.01);
    }

    private static Call lookup(String variant, double present, int threads) {
        return new Call(variant, Call.Kind.LOOKUP, present, Setting.SINGLE, Setting.DEFAULTS, threads, 0);
    }
}
