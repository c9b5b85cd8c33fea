package io.tamis.bench.compare.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.SimpleContender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.lab.study.Slots;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.report.Problems;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import io.tamis.spi.FilterSpec;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A filter that is broken, and does not say so, is found out; and the others are measured all the same. */
class FlawedContenderTest {
    private static final Contender SOUND = Runs.INSTALLED.named("counting");

    /** Says that it took every key, but drops one in 64. */
    private record Forgetful(Subject delegate) implements Subject {
        @Override
        public boolean add(long key) {
            return key % 64 == 0 || delegate.add(key);
        }

        @Override
        public boolean mightContain(long key) {
            return delegate.mightContain(key);
        }

        @Override
        public boolean remove(long key) {
            return delegate.remove(key);
        }

        @Override
        public boolean merge(Subject other) {
            return delegate.merge(((Forgetful) other).delegate());
        }

        @Override
        public long bits() {
            return delegate.bits();
        }
    }

    static List<Study> studiesThatCountLostKeys() {
        return List.of(
                new FailureStudy(Slots::of),
                new DeleteStudy(),
                new MergeStudy(),
                new ResizeStudy(),
                new StalenessStudy("bloom"));
    }

    @ParameterizedTest
    @MethodSource("studiesThatCountLostKeys")
    void lostKeysAreReported(Study study) {
        Results results = run(study, posing("forgetful", spec -> new Forgetful(SOUND.create(spec))));

        assertThat(results.measurements())
                .anyMatch(row -> row.variant().equals("forgetful") && Verdicts.LOSES_KEYS.equals(row.verdict()));
        assertThat(Problems.of(results)).isNotEmpty().allMatch(problem -> problem.startsWith("forgetful"));
    }

    @Test
    void accuracyReportsAMissedTargetAndFalseNegatives() {
        Contender sloppy = posing("sloppy", spec -> new Forgetful(SOUND.create(spec.withFpr(2 * spec.targetFpr()))));

        Results results = Runs.run(new AccuracyStudy(), Keys.generated(2_000, 1), 0.01, List.of(sloppy));

        assertThat(Runs.row(results, "sloppy", "fpr", Map.of("targetFpr", 0.01, "fill", 1))
                        .verdict())
                .isEqualTo(Verdicts.ABOVE_TARGET);
        assertThat(Runs.value(results, "sloppy", "falseNegatives", Map.of())).isPositive();
    }

    @Test
    void contenderThatThrowsIsReportedAndTheOthersGoOn() {
        Results results = run(new SpaceStudy(), posing("throwing", spec -> {
            throw new NoClassDefFoundError("org/example/Missing");
        }));

        assertThat(results.skipped())
                .containsExactly(Skipped.failure(
                        "space", "throwing", "threw java.lang.NoClassDefFoundError: org/example/Missing"));
        assertThat(Selection.of(results, StudyName.SPACE, Metric.HEAP_BYTES).rows())
                .singleElement()
                .matches(row -> row.variant().equals("counting"));
    }

    private static Results run(Study study, Contender flawed) {
        return Runs.run(study, Keys.generated(1_000, 1), 0.1, List.of(flawed, SOUND));
    }

    private static Contender posing(String name, Function<FilterSpec, Subject> factory) {
        return new SimpleContender(
                name, "test", "", Kind.TAMIS, EnumSet.of(Capability.ADD, Capability.DELETE, Capability.MERGE), factory);
    }
}
