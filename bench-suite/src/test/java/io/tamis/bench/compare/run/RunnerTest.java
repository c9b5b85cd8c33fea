package io.tamis.bench.compare.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.lab.Studies;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RunnerTest {
    private record Scripted(StudyName name, Consumer<StudyContext> script) implements Study {
        @Override
        public double seconds(Settings settings, List<Contender> contenders) {
            return 1;
        }

        @Override
        public StudyInfo run(StudyContext context) {
            script.accept(context);
            return StudyInfo.of(name, "", "", "");
        }
    }

    @Test
    void eachFinishedStudyIsHandedOverBeforeTheNextBegins() {
        List<Results> kept = new ArrayList<>();
        Study first = new Scripted(
                StudyName.SPACE,
                context -> context.add(context.row("x", Metric.FPR).measured(1)));
        Study second = new Scripted(
                StudyName.ACCURACY,
                context -> context.add(context.row("x", Metric.FPR).measured(kept.size())));

        Results results = runner(10, first, second).run((doing, fraction, left) -> {}, kept::add);

        assertThat(results.rows(StudyName.ACCURACY).get(0).value()).isEqualTo(1);
        assertThat(kept.get(0).measurements()).isEqualTo(results.rows(StudyName.SPACE));
        assertThat(kept.get(0).input()).containsEntry(Results.COMPLETE, false);
        assertThat(results.input()).containsEntry(Results.COMPLETE, true);
    }

    @Test
    void studyThatThrowsIsReportedAndTheNextOneRuns() {
        Study broken = new Scripted(StudyName.SPACE, context -> {
            throw new IllegalStateException("no disk\nsecond line");
        });
        Study next = new Scripted(
                StudyName.ACCURACY,
                context -> context.add(context.row("x", Metric.FPR).measured(1)));

        Results results = PlainRuns.finish(runner(10, broken, next));

        assertThat(results.skipped()).singleElement().satisfies(entry -> {
            assertThat(entry.failed()).isTrue();
            assertThat(entry.reason()).endsWith("no disk");
        });
        assertThat(results.rows(StudyName.ACCURACY)).hasSize(1);
    }

    @Test
    void verdictAllowsForTheNumberOfComparisons() {
        // 5.6 standard deviations above the model and its tolerance: too many for one row, not for one in 1,000.
        Rate borderline = Rate.ofEvents(10_660, 1_000_000);

        assertThat(firstVerdict(borderline, 1)).isEqualTo(Verdicts.DISAGREES);
        assertThat(firstVerdict(borderline, 1000)).isEqualTo(Verdicts.AGREES);
    }

    @Test
    void runThatCannotFitTheHeapIsRefusedInOneLine() {
        Study space = Studies.named(List.of("space"), false).get(0);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> runner(Runner.MAX_KEYS, space))
                .withMessageContaining("-Xmx")
                .withMessageNotContaining("\n");
    }

    @Test
    void timeLeftFollowsThePaceSoFar() {
        AtomicLong clock = new AtomicLong();
        List<Duration> left = new ArrayList<>();
        Progress progress = new Progress(200, (doing, fraction, time) -> left.add(time), clock::get);

        progress.begin("slow", 200);
        clock.set(Duration.ofMinutes(5).toNanos());
        progress.report("half", 0.5);

        assertThat(left.get(0)).isEqualTo(Duration.ofSeconds(200));
        assertThat(left.get(1)).isBetween(Duration.ofSeconds(270), Duration.ofMinutes(5));
    }

    private static String firstVerdict(Rate first, int comparisons) {
        Study study = new Scripted(StudyName.ACCURACY, context -> {
            for (int i = 0; i < comparisons; i++) {
                context.addRate(context.row("x", Metric.FPR).modelled(0.01), i == 0 ? first : Rate.ofEvents(1, 100));
            }
        });
        return PlainRuns.finish(runner(10, study)).measurements().get(0).verdict();
    }

    private static Runner runner(long keys, Study... studies) {
        Settings settings = PlainRuns.settings(Keys.generated(keys, 1), 0.01);
        return new Runner(settings, Contenders.installed(List.of()), List.of(), List.of(studies));
    }
}
