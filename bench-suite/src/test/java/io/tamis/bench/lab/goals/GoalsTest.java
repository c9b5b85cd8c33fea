package io.tamis.bench.lab.goals;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.PlainRuns;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.lab.Studies;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.StudyName;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class GoalsTest {
    private static final Contenders INSTALLED = Contenders.installed(List.of());
    private static final Settings SETTINGS = PlainRuns.settings(Keys.generated(1_000_000, 1), 0.01);

    @Test
    void bothSidesOfEveryGoalCanBeTimed() {
        List<Goal> goals = new Goals(SETTINGS, INSTALLED.select(List.of(), List.of("all")), Optional.empty()).all();

        assertThat(goals).hasSizeGreaterThan(50).allSatisfy(goal -> {
            assertThat(goal.ours()
                            .contender()
                            .refusal(goal.ours().spec(goal.heat().keys().count())))
                    .isEmpty();
            assertThat(goal.heat().operations(goal.ours())).contains(goal.ours().nearest(goal.operation()));
            assertThat(goal.rivals())
                    .allMatch(rival -> goal.heat().operations(rival).contains(rival.nearest(goal.theirOperation())));
        });
    }

    @Test
    void onlyTheVariantsOfTheRunHaveGoalsAndOnlyTheLongRunJudgesThem() {
        assertThat(new Goals(SETTINGS, List.of(INSTALLED.named("ribbon")), Optional.empty()).all())
                .hasSize(7)
                .allMatch(goal -> goal.ours().name().equals("ribbon"));
        assertThat(Studies.named(List.of(), false)).extracting(Study::name).doesNotContain(StudyName.GOALS);
        assertThat(Studies.named(List.of(), true)).extracting(Study::name).contains(StudyName.GOALS);
    }

    @Test
    void aFilterInARealProgramIsPairedWithItselfInTheStandardSetup() {
        List<Goal> goals = new Goals(SETTINGS, List.of(INSTALLED.named("fuse")), Optional.empty()).all();

        assertThat(goals)
                .filteredOn(goal -> goal.setup().equals("real-program"))
                .hasSize(4)
                .allSatisfy(goal -> assertThat(goal.rivals())
                        .singleElement()
                        .matches(rival -> !rival.inRealProgram()
                                && rival.withinRealProgram().equals(goal.ours())));
    }

    @Test
    void verdictSaysWhenTheIntervalHoldsTheGoal() {
        Measurement speedUp = Measurement.of(StudyName.GOALS, "x", Metric.RATIO).measured(2, 1.8, 2.2);

        assertThat(DoubleStream.of(1.5, 1.9, 2.1, 3)
                        .mapToObj(goal -> Goal.judged(speedUp, goal).verdict()))
                .containsExactly("met", "met, within noise", "missed, within noise", "missed");
    }
}
