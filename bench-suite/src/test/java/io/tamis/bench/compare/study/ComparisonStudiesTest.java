package io.tamis.bench.compare.study;

import static io.tamis.bench.compare.study.Runs.clean;
import static io.tamis.bench.compare.study.Runs.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.lab.study.Slots;
import io.tamis.bench.report.Problems;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Units;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The studies, at small sizes, against figures from the literature and from the textbook formulas. */
class ComparisonStudiesTest {
    @Test
    void spaceFindsTheTextbookSizesAndTheCostOfAnExactSet() {
        Results results = clean(new SpaceStudy(), 10_000, "bloom", "hashset");

        Map<String, Object> strict = Map.of("sweep", "target", "targetFpr", 1e-4);
        assertThat(value(results, "bloom", "bitsPerKey", strict)).isCloseTo(19.17, withinPercentage(0.5));
        assertThat(Runs.row(results, SpaceStudy.LOWER_BOUND, "bitsPerKey", strict)
                        .model())
                .isCloseTo(13.29, withinPercentage(0.1));
        assertThat(value(results, "bloom", "heapBitsPerKey", Map.of())).isBetween(9.6, 11.0);
        assertThat(value(results, "hashset", "heapBitsPerKey", Map.of("keyType", "long")))
                .isBetween(450.0, 750.0);
        assertThat(value(results, "hashset", "heapBitsPerKey", Map.of("keyType", "url")))
                .isGreaterThan(1000);
    }

    @Test
    void accuracyMeasuresLooseTargetsAndBoundsStrictOnes() {
        Results results = clean(new AccuracyStudy(), 2_000, "blocked");

        assertThat(value(results, "blocked", "fpr", Map.of("targetFpr", 1e-3))).isCloseTo(1e-3, withinPercentage(20));
        Measurement strict = Runs.row(results, "blocked", "fpr", Map.of("targetFpr", 1e-6));
        assertThat(strict.value()).isNull();
        assertThat(strict.high()).isBetween(1e-6, 1e-4);
        assertThat(value(results, "blocked", "falseNegatives", Map.of())).isZero();
    }

    @Test
    void failureFindsThePublishedLoadAndTheRatesOfAnOverfilledFilter() {
        Results results = clean(new FailureStudy(Slots::of), 4_000, "bloom", "cuckoo");

        assertThat(value(results, "cuckoo", "slotsUsedAtFirstRefusal", Map.of()))
                .isBetween(0.95, 1.0);
        assertThat(value(results, "cuckoo", "refusalChance", Map.of("load", 1.0)))
                .isZero();
        assertThat(value(results, "bloom", "fpr", Map.of("load", 2.0))).isCloseTo(0.157, withinPercentage(6));
        assertThat(value(results, "bloom", "fpr", Map.of("load", 5.0))).isCloseTo(0.832, withinPercentage(6));
    }

    @Test
    void deleteShowsASteadyRateTheHarmOfWrongRemovesAndWhoIsLeftOut() {
        Results results = clean(new DeleteStudy(), 2_000, "counting", "window", "bloom");

        assertThat(value(results, "counting", "fpr", Map.of("turnover", 4))).isCloseTo(0.01, withinPercentage(15));
        assertThat(value(results, "counting", "keysHarmed", Map.of("wrongRemoves", 1)))
                .isBetween(0.02, 0.08);
        assertThat(value(results, "counting", "leftBehind", Map.of("copies", 1)))
                .isZero();
        assertThat(value(results, "counting", "leftBehind", Map.of("copies", 16)))
                .isEqualTo(1);
        assertThat(value(results, "window", "windowFpr", Map.of("windows", 100)))
                .isBetween(0.005, 0.012);
        assertThat(results.skipped()).extracting(Skipped::variant).containsExactly("bloom");
    }

    @Test
    void mergeKeepsTheRateOnlyOfShardsSizedForTheUnion() {
        Results results = clean(new MergeStudy(), 4_000, "bloom", "cuckoo");

        Map<String, Object> union = Map.of("shards", 8, "sizedFor", "union");
        Map<String, Object> own = Map.of("shards", 8, "sizedFor", "shard");
        assertThat(value(results, "bloom", "fpr", union)).isCloseTo(0.01, withinPercentage(25));
        assertThat(value(results, "bloom", "fpr", own)).isCloseTo(0.98, withinPercentage(3));
        assertThat(value(results, "cuckoo", "refusals", union)).isZero();
        assertThat(value(results, "cuckoo", "refusals", own)).isEqualTo(7);
    }

    @Test
    void resizeSetsEveryWayToGrowBesideARebuild() {
        Results results = clean(new ResizeStudy(), 12_800, "bloom", "quotient", "scalable");

        assertThat(Selection.of(results, StudyName.RESIZE, Metric.LONGEST_PAUSE_NANOS)
                        .rows())
                .filteredOn(row -> row.has(Parameter.KEYS, 12_800))
                .extracting(row -> row.variant() + " " + row.field("strategy"))
                .containsExactly("bloom rebuild", "quotient withMaxKeys", "quotient resize", "scalable by itself");
        assertThat(Selection.of(results, StudyName.RESIZE, Metric.LONGEST_LOOKUP_NANOS)
                        .rows())
                .filteredOn(row -> row.has(Parameter.KEYS, 12_800))
                .extracting(Measurement::variant)
                .containsExactly("quotient", "quotient", "scalable");
        assertThat(value(results, "quotient", "fpr", Map.of("keys", 12_800, "strategy", "withMaxKeys")))
                .isLessThan(0.0115);
        assertThat(value(results, "quotient", "fpr", Map.of("keys", 12_800, "strategy", "resize")))
                .isGreaterThan(0.1);
    }

    @Test
    void tinyKeyFileRaisesNoAlarmAndTheStudySaysThatItMadeKeysUp() {
        Keys three = Keys.ofFile("three.txt", List.of("ant", "bee", "cat"));

        Results results =
                Runs.run(new FailureStudy(Slots::of), three, 0.1, Runs.INSTALLED.select(List.of(), List.of("none")));

        assertThat(Problems.of(results)).isEmpty();
        assertThat(results.studies().get(0).notes()).anyMatch(note -> note.contains("the file has 3"));
    }

    @Test
    void seedRepeatsEveryFigureButTheTimings() {
        List<Measurement> first = untimedRows(1);

        assertThat(untimedRows(1)).isEqualTo(first);
        assertThat(untimedRows(2)).isNotEqualTo(first);
    }

    private static List<Measurement> untimedRows(long seed) {
        return Runs.run(
                        new FailureStudy(Slots::of),
                        Keys.generated(1_000, seed),
                        0.1,
                        Runs.named("bloom", "cuckoo", "guava"))
                .measurements()
                .stream()
                .filter(row -> !row.unit().equals(Units.NANOS))
                .toList();
    }
}
