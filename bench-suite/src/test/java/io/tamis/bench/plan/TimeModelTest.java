package io.tamis.bench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeModelTest {
    private final MadeUpRun run = new MadeUpRun()
            .ours("a", 10, 20, "add")
            .row(MadeUpRun.lookup("a", 100).with(Parameter.KEYS, 100_000_000))
            .row(MadeUpRun.lookup("a", 30).with(Parameter.TARGET_FPR, 1e-4))
            .ours("b", 10, 50, "add");

    @Test
    void aTimeOfJustThisWorkloadIsNoEstimate() {
        Time time = lookup("a", Needs.NONE, 1_000_000, 0.01);

        assertThat(List.of(time.low(), time.nanos(), time.high())).containsExactly(19.0, 20.0, 21.0);
        assertThat(time.isEstimate()).isFalse();
    }

    @Test
    void sizesAndTargetsAreInterpolatedByTheirLogarithmsAndNeverExtrapolated() {
        assertThat(lookup("a", Needs.NONE, 10_000_000, 0.01).nanos()).isCloseTo(60, within(1e-9));
        assertThat(lookup("a", Needs.NONE, 1_000_000, 0.001).nanos()).isCloseTo(25, within(1e-9));
        Time beyond = lookup("a", Needs.NONE, 10_000_000_000L, 0.01);
        assertThat(beyond.nanos()).isCloseTo(100, within(1e-9));
        assertThat(beyond.timedKeys()).isEqualTo(100_000_000);
        assertThat(beyond.isEstimate()).isTrue();
    }

    @Test
    void aVariantThatWasTimedAtOneSizeSlowsDownAsTheOthersDo() {
        Time time = lookup("b", Needs.NONE, 100_000_000, 0.01);

        assertThat(time.nanos()).isCloseTo(130, within(1e-9));
        assertThat(time.timedKeys()).isEqualTo(1_000_000);
    }

    @Test
    void anotherShareOfPresentKeysIsMixedFromThoseThatWereTimed() {
        run.row(MadeUpRun.lookup("b", 10).with(Setting.ABSENT));

        assertThat(lookup("b", needs(0.1, 1, false), 1_000_000, 0.01).nanos()).isCloseTo(18, within(1e-9));
    }

    @Test
    void threadsAreChargedForEveryCoreThatTheyKeepBusy() {
        run.row(MadeUpRun.lookup("b", 30).with(Parameter.THREADS, 8));

        assertThat(lookup("b", needs(0.5, 8, false), 1_000_000, 0.01).nanos()).isCloseTo(60, within(1e-9));
    }

    @Test
    void whatWasNotTimedIsSaid() {
        assertThat(lookup("b", needs(0.5, 4, true), 1_000_000, 0.01).gaps())
                .containsExactly("one key at a time", "on one thread");
    }

    @Test
    void thePauseIsThatOfTheLargestDoubling() {
        Measurement pause = Measurement.of(StudyName.RESIZE, "a", Metric.LONGEST_PAUSE_NANOS);
        run.row(pause.with(Setting.GROWS_TO_MAX_KEYS).measured(1e7));
        run.row(pause.with(Setting.ONE_DOUBLING)
                .with(Parameter.KEYS, 50_000_000)
                .measured(2e9));
        run.row(pause.with(Setting.REBUILT).with(Parameter.KEYS, 100_000_000).measured(9e9));

        assertThat(new TimeModel(Profile.cutFrom(run.results(Needs.NONE)))
                        .pause("a")
                        .map(Selection::value))
                .contains(2e9);
    }

    @Test
    void aProfileGivesTheTimesOfItsRun() {
        Results cut = Profile.cutFrom(run.results(Needs.NONE));

        assertThat(cut.rows(StudyName.SPACE)).isEmpty();
        assertThat(new TimeModel(cut).lookup("a", Needs.NONE, 10_000_000, 0.001))
                .contains(lookup("a", Needs.NONE, 10_000_000, 0.001));
    }

    private Time lookup(String variant, Needs needs, long keys, double target) {
        return new TimeModel(run.results(Needs.NONE))
                .lookup(variant, needs, keys, target)
                .orElseThrow();
    }

    private static Needs needs(double present, int threads, boolean batch) {
        return new Needs(List.of(), false, 0, null, null, null, present, null, threads, 0, batch, false, List.of());
    }
}
