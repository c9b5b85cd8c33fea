package io.tamis.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.PlainRuns;
import io.tamis.bench.compare.run.Runner;
import io.tamis.bench.lab.Studies;
import io.tamis.bench.lab.rules.RulesOfThumb;
import io.tamis.bench.plan.KeyFigures;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Ruling;
import io.tamis.bench.results.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice finds rows by name. These tests fail if a study renames one that it needs. */
class RealRunTest {
    private static final int RACE_RULE = 9;

    private static Results results;

    @BeforeAll
    static void runTheStudiesThatAdviceReads() {
        results = run(
                "bloom,counting,cuckoo,quotient",
                "hashset",
                "space,failure,delete,merge,resize,hash-count,crossover,staleness,threads,chosen-keys");
    }

    @Test
    void everyRuleOfThumbFindsItsRows() {
        List<Ruling> rulings = new ArrayList<>(RulesOfThumb.judge(results).values());

        // Whether the writers collide is up to the scheduler.
        assertThat(rulings.remove(RACE_RULE).evidence()).contains("threads lost");
        assertThat(rulings).hasSize(11).noneMatch(ruling -> ruling.verdict() == Ruling.Verdict.UNTESTED);
    }

    @Test
    void theRecommendationFindsSizesAndLimits() {
        assertThat(Reports.of(results).advice.orElseThrow().specs()).containsKeys("bloom", "cuckoo");
        assertThat(new KeyFigures(results).rateAtTwiceTheKeys("bloom")).isPresent();
        assertThat(new KeyFigures(results).refusalLoad("cuckoo")).isPresent();
    }

    @Test
    void theHeadlineFiguresAreFoundInTheAccuracyAndSpeedStudies() {
        assertThat(new KeyFigures(run("blocked", "none", "accuracy")).rate("blocked"))
                .isPresent();

        KeyFigures timed = new KeyFigures(run("blocked", "none", "speed"));
        assertThat(List.of(
                        timed.lookup("blocked", Setting.SINGLE),
                        timed.lookup("blocked", Setting.BATCH),
                        timed.add("blocked")))
                .allSatisfy(figure -> assertThat(figure).isPresent());
    }

    @Test
    void theStudiesChartsHaveNoOverlappingLabels(@TempDir Path folder) throws Exception {
        ReportFiles.write(Reports.of(results), folder);

        Chromium.Visit visit = Chromium.inspect(folder);

        assertThat(visit.console()).isEmpty();
        assertThat(visit.lines())
                .contains("1300: every chart is drawn", "360: every chart is drawn")
                .noneMatch(line -> line.matches("\\d+: FAULT.*"));
    }

    private static Results run(String variants, String peers, String studies) {
        Contenders installed = Contenders.installed(List.of());
        return PlainRuns.finish(new Runner(
                PlainRuns.settings(Keys.generated(1_000, 1), 0.01),
                installed,
                installed.select(List.of(variants.split(",")), List.of(peers)),
                Studies.named(List.of(studies.split(",")), false)));
    }
}
