package io.tamis.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.plan.MadeUpRun;
import io.tamis.bench.plan.Released;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
    @TempDir
    Path folder;

    @Test
    void theWordiestWorkloadStillFitsSixHundredWords() throws IOException {
        Results run = Released.results("bf83697");
        List<Double> targets = List.of(0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8);
        Needs needs = new Needs(
                List.of("delete", "merge", "grow"),
                false,
                1L << 30,
                5e7,
                2e-3,
                0.125,
                0.1,
                1e6,
                2,
                40,
                true,
                true,
                targets);
        Results asked = new Results(
                run.schema(),
                "",
                run.environment(),
                run.input(),
                needs,
                run.contenders(),
                List.of(),
                run.measurements(),
                List.of());

        String page = MarkdownPage.of(Summary.TITLE, Summary.of(Reports.of(asked)), "", chart -> false);

        assertThat(page.split("\\s+", 0)).hasSizeLessThanOrEqualTo(600);
        assertThat(page)
                .contains(
                        "**Why",
                        "**Cost:**",
                        "writers wait",
                        "**Runner-up:**",
                        "KeyHasher.fast()",
                        "timings with up to 50,000,000 keys");
    }

    @Test
    void aNoisyMachineIsNamedFirstEverywhereAndNothingIsCalledFaster() throws IOException {
        Report report = Reports.of(new MadeUpRun()
                .ours("small", 9.6, 50, "add")
                .ours("quick", 10.6, 10, "add")
                .with(ContenderInfo.Kind.PEER, "theirs", 9.6, 0.01, 5, "add")
                .noisy("small")
                .results(Needs.NONE));
        ReportFiles.write(report, folder);

        for (String page : List.of(ReportFiles.SUMMARY, ReportFiles.MARKDOWN, ReportFiles.HTML)) {
            assertThat(read(page))
                    .containsSubsequence("too noisy", "Use small")
                    .doesNotContain("theirs looks up", "Fastest:");
        }
        assertThat(TerminalSummary.of(report))
                .containsSubsequence("too noisy", "Use small")
                .doesNotContain("faster");
    }

    @Test
    void aCurveSetsSizeAgainstTheBoundAtTheMeasuredRate() {
        MadeUpRun run = new MadeUpRun().ours("a", 10, 0, "add");
        for (double target : List.of(0.01, 0.1)) {
            run.row(MadeUpRun.lookup("a", 20).with(Parameter.TARGET_FPR, target));
            run.row(beside(Metric.BITS_PER_KEY, target).measured(target == 0.1 ? 6 : 10));
            run.row(beside(Metric.FPR, target).measured(target == 0.1 ? 1 / 16.0 : 1 / 256.0));
        }

        List<ChartData> charts = new Curves(Reports.of(run.results(Needs.NONE))).charts();

        assertThat(charts.get(0).series().get(0).measured())
                .extracting(point -> point.label() + " " + Math.round(100 * point.x()))
                .containsExactly("10% 150", "1% 125");
    }

    private static Measurement beside(Metric metric, double target) {
        return Measurement.of(StudyName.SPEED, "a", metric)
                .with(Setting.LONG_KEYS)
                .with(Setting.DEFAULTS)
                .with(Setting.STANDARD)
                .with(Parameter.TARGET_FPR, target);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
