package io.tamis.bench.plan;

import static io.tamis.bench.plan.Released.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tamis.bench.plan.WinnerMap.Cell;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The made-up variants are not installed, so their sizes too come from the run. */
class RankingTest {
    @Test
    void withoutALoadItAssumesOneAndNamesTheSmallestBesideItsChoice() {
        Advice advice =
                advise(new MadeUpRun().ours("small", 9.6, 50, "add").ours("quick", 10.6, 10, "add"), Needs.NONE);

        assertThat(advice.workload()).contains("assumes 100,000 lookups per second");
        assertThat(advice.headline()).startsWith("Use quick").endsWith("The smallest is small.");
        // A million bits are worth 0.125e6 / 2^33 = 14.6 microseconds per second, or 364 times 40 ns.
        assertThat(advice.reasons().get("Smallest")).contains("below about 360 lookups");
    }

    @Test
    void aLoadBuysSpeedOnlyWhereItIsWorthTheMemory() {
        MadeUpRun run = new MadeUpRun().ours("small", 9.6, 50, "add").ours("quick", 10.6, 10, "add");

        assertThat(advise(run, load(10, null)).choices()).containsExactly("small");
        assertThat(advise(run, load(20e6, null)).choices()).containsExactly("quick");
    }

    @Test
    void ofThoseLevelInSizeTheFasterWins() {
        MadeUpRun run =
                new MadeUpRun().ours("smallest", 9.5, 50, "add", "delete").ours("level", 9.6, 30, "add");

        assertThat(advise(run, Needs.NONE).choices()).containsExactly("level");
        assertThat(advise(run, Needs.NONE).reasons().get("Runner-up")).contains("smallest", "can also delete");
    }

    @Test
    void thePairedRatioDecidesWhereTheTimesAloneWouldNot() {
        MadeUpRun close = new MadeUpRun().ours("a", 9.57, 31.3, "add").ours("b", 9.6, 30, "add");
        assertThat(advise(close, Needs.NONE).headline()).endsWith("It ties with a.");

        assertThat(advise(close.paired("a", "b", 1.043, 1.035, 1.05), Needs.NONE)
                        .choices())
                .containsExactly("b");

        MadeUpRun far = new MadeUpRun().ours("a", 9.6, 40, "add").ours("b", 9.6, 30, "add");
        assertThat(advise(far, load(20e6, null)).choices()).containsExactly("b");
        assertThat(advise(far.paired("a", "b", 1.33, 0.9, 1.5), load(20e6, null))
                        .choices())
                .containsExactly("b", "a");
    }

    @Test
    void aNoisyRunGivesNoVerdictOnSpeed() {
        Advice advice = advise(
                new MadeUpRun()
                        .ours("small", 9.6, 50, "add")
                        .ours("quick", 10.6, 10, "add")
                        .noisy("small"),
                load(20e6, null));

        assertThat(advice.choices()).containsExactly("small");
        assertThat(advice.text("1", false))
                .containsPattern("no\\s+usable\\s+timings")
                .doesNotContain("faster", "50 ns");
    }

    @Test
    void aVariantWithNoTimingsIsRankedBySizeAndMarked() {
        MadeUpRun run = new MadeUpRun().ours("timed", 9.6, 50, "add").ours("untimed", 12, 0, "add");
        Advice advice = advise(run, load(100, null));

        assertThat(advice.specs().keySet()).containsExactly("timed", "untimed");
        assertThat(advice.verdict()).containsPattern("untimed .* not timed");
    }

    @Test
    void inATieAVariantThatNeverRefusesAnAddComesFirst() {
        MadeUpRun run = new MadeUpRun()
                .ours("a", 9.6, 30.5, "add")
                .ours("b", 9.5, 30, "add")
                .row(Measurement.of(StudyName.FAILURE, "b", Metric.LOAD_AT_FIRST_REFUSAL)
                        .measured(1.03));

        assertThat(advise(run, Needs.NONE).choices()).containsExactly("a", "b");
        assertThat(advise(run, needs(true)).choices()).containsExactly("b", "a");
    }

    @Test
    void forgettingAndBuildingOnceQualifyOnlyWhenAskedFor() {
        MadeUpRun run = new MadeUpRun()
                .ours("plain", 10, 30, "add")
                .ours("forgets", 9, 10, "add", "expire")
                .ours("built", 8, 10);

        assertThat(advise(run, Needs.NONE).choices()).containsExactly("plain");
        assertThat(advise(run, Needs.NONE).ruledOut()).containsOnly("forgets", "built");
        assertThat(advise(run, needs(true)).choices()).containsExactly("built");
        assertThat(advise(run, needs(false, "expire")).choices()).containsExactly("forgets");
        assertThat(advise(run, needs(false, "delete")).choices()).isEmpty();
    }

    @Test
    void neitherAnotherLibraryNorAVariantThatFailedIsRecommended() {
        MadeUpRun run = new MadeUpRun()
                .with(Kind.PEER, "theirs", 7, 0.01, 5, "add")
                .ours("broken", 8, 5, "add")
                .failing("broken")
                .ours("sound", 12, 50, "add");

        assertThat(advise(run, Needs.NONE).specs()).containsOnlyKeys("sound");
    }

    @Test
    void pricesWeighFalsePositivesAgainstMemory() {
        MadeUpRun run = new MadeUpRun().ours("small", 9.6, 30, "add").with(Kind.TAMIS, "strict", 14, 0.002, 30, "add");

        assertThat(advise(run, load(1e4, 2e-3)).choices()).containsExactly("strict");
        assertThat(advise(run, load(0.01, 2e-3)).choices()).containsExactly("small");
    }

    @Test
    void theCostIsMemoryPlusTimePlusTheFallbacksOfAbsentKeys() {
        Needs needs =
                new Needs(List.of("delete"), false, 0, 1e4, 2e-3, 0.125, 0.5, 1e3, 1, 0, false, false, List.of(0.01));
        MadeUpRun run = new MadeUpRun()
                .ours("a", 0x1p33 / 1e9, 30, "add", "delete")
                .row(MadeUpRun.lookup("a", 100).with(Setting.ADD))
                .row(MadeUpRun.lookup("a", 200).with(Setting.REMOVE));

        Prices.Cost cost = advise(run, needs).ranking.candidates.get(0).cost();

        assertThat(cost.memory()).isCloseTo(0.125e-3, within(1e-9));
        assertThat(cost.time()).isCloseTo(1e4 * 30e-9 + 1e3 * 300e-9, within(1e-9));
        assertThat(cost.fallbacks()).isCloseTo(5e3 * 0.01 * 2e-3, within(1e-9));
    }

    @Test
    void theMapGoesFromNoFilterToAnExactSetAndShardsWhatIsTooLarge() {
        MadeUpRun run = new MadeUpRun().ours("counting", 38, 50, "add", "delete");

        List<WinnerMap> maps = PLANNER.maps(run.results(Needs.NONE));

        assertThat(maps).extracting(WinnerMap::job).containsExactly(WinnerMap.Job.values());
        List<List<Cell>> rows = maps.get(2).rows();
        assertThat(rows.get(0)).containsOnly(new Cell(WinnerMap.NO_FILTER, false));
        assertThat(rows.get(rows.size() - 1))
                .startsWith(new Cell(WinnerMap.EXACT_SET, false))
                .endsWith(new Cell("counting", true));
    }

    @Test
    void alongEachRowOfAPublishedMapEveryChoiceIsOneStretch() {
        assertThat(PLANNER.maps(Released.results("a1213f3")))
                .flatExtracting(WinnerMap::rows)
                .allSatisfy(row -> assertThat(IntStream.range(0, row.size())
                                .filter(i -> i == 0
                                        || !row.get(i)
                                                .winner()
                                                .equals(row.get(i - 1).winner()))
                                .mapToObj(i -> row.get(i).winner()))
                        .doesNotHaveDuplicates());
    }

    @Test
    void onTheMapATieGoesToTheNeighbouringChoiceAndOtherwiseToTheCheapest() {
        Cell a = new Cell("a", false);
        Cell b = new Cell("b", false);

        assertThat(WinnerMap.fewestChanges(List.of(Map.of(a, 0.0), Map.of(b, 0.0, a, 0.02), Map.of(a, 0.0, b, 0.01))))
                .containsExactly(a, a, a);
        assertThat(WinnerMap.fewestChanges(List.of(Map.of(a, 0.0), Map.of(b, 0.0, a, 0.02), Map.of(b, 0.0))))
                .containsExactly(a, b, b);
    }

    private static Advice advise(MadeUpRun run, Needs needs) {
        return PLANNER.advise(run.results(needs)).orElseThrow();
    }

    private static Needs load(double lookups, @Nullable Double fallback) {
        return Needs.NONE.withLoad(lookups, null, fallback, List.of());
    }

    private static Needs needs(boolean frozen, String... capabilities) {
        return Needs.NONE.withJob(List.of(capabilities), frozen, 0);
    }
}
