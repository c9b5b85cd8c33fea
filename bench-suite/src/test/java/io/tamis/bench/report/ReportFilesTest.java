package io.tamis.bench.report;

import static io.tamis.bench.report.SampleResults.FORMULA;
import static io.tamis.bench.report.SampleResults.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFilesTest {
    private final Results sample = SampleResults.create();

    @TempDir
    Path folder;

    @Test
    void everyPageIsDrawnFromTheJsonAlone() throws IOException {
        ReportFiles.write(Reports.of(sample), folder);
        Results saved = ResultsJson.read(folder.resolve(ReportFiles.JSON));
        Path again = folder.resolve("again");
        ReportFiles.redraw(Reports.of(saved), null, again);

        assertThat(saved).isEqualTo(sample);
        assertThat(again.toFile().list())
                .containsExactlyInAnyOrder(
                        "results.json", "results.csv", "README.md", "report.html", "summary.md", "studies");
        for (String name :
                List.of("results.json", "results.csv", "README.md", "report.html", "summary.md", "studies/space.md")) {
            assertThat(again.resolve(name)).hasSameBinaryContentAs(folder.resolve(name));
        }
    }

    @Test
    void namesStayTextInEveryOutput() throws IOException {
        ReportFiles.write(Reports.of(sample), folder);

        String html = read(ReportFiles.HTML);
        String beforeScript = html.substring(0, html.indexOf("<script>"));
        assertThat(beforeScript).contains("&lt;b&gt;x", FORMULA).doesNotContain(MARKUP, "</script>");
        String markdown = read(ReportFiles.SUMMARY).replaceAll("(?s)```.*", "")
                + read(ReportFiles.MARKDOWN)
                + read("studies/space.md")
                + read("studies/run.md");
        assertThat(markdown).contains("````\ntamis compare --keys '<b>x' ```\n````");
        assertThat(markdown.substring(0, markdown.indexOf("````")))
                .contains("| &lt;b&gt;x |", "| =1+1 |", "| a\\|")
                .doesNotContain(MARKUP, "\u001b");
        assertThat(read(ReportFiles.CSV))
                .contains(",<b>x,", ",'=1+1,", ",\"a|'\"\",")
                .doesNotContainPattern("(^|[,\\n])\"?=");
        assertThat(TerminalSummary.of(Reports.of(sample))).contains(MARKUP).doesNotContain("\u001b");
    }

    @Test
    void tablesShowIntervalsBoundsAndModels() throws IOException {
        ReportFiles.write(Reports.of(sample), folder);

        assertThat(read("studies/space.md") + read("studies/accuracy.md"))
                .contains("| Variant | 10% | 1% | 0.01% | 1e-6 |")
                .contains("| =1+1 | 5.61 | 10.21 | 19.42 | 28.63 |")
                .contains("| =1+1 | 1% | 1% (0.9% to 1.1%) | 1% | agrees with its model |")
                .contains("| =1+1 | 1e-6 | &lt; 4e-6 | 1e-6 |")
                .contains("- &lt;b&gt;x: it has no &lt;b&gt;x");
    }

    @Test
    void someoneElsesReadmeAndResultsAreNotReplaced() throws IOException {
        Files.writeString(folder.resolve(ReportFiles.JSON), "another run");
        ReportFiles.redraw(Reports.of(sample), null, folder);
        Files.writeString(folder.resolve(ReportFiles.MARKDOWN), "# My project");

        assertThatIOException()
                .isThrownBy(() -> ReportFiles.write(Reports.of(sample), folder))
                .withMessageContaining("--out");
        assertThat(read(ReportFiles.MARKDOWN)).isEqualTo("# My project");
        assertThat(read(ReportFiles.JSON)).isEqualTo("another run");
    }

    @Test
    void onlyOurOwnStalePagesAreDeleted() throws IOException {
        ReportFiles.write(Reports.of(sample), folder);
        Files.copy(folder.resolve("studies/space.md"), folder.resolve("studies/earlier.md"));
        Files.writeString(folder.resolve("studies/mine.md"), "# Notes");
        ReportFiles.write(Reports.of(sample), folder);

        assertThat(folder.resolve("studies").toFile().list())
                .contains("mine.md")
                .doesNotContain("earlier.md");
    }

    @Test
    void aFileThatCannotBeWrittenIsNamed() throws IOException {
        Files.createDirectories(folder.resolve(ReportFiles.CSV).resolve("in the way"));

        assertThatIOException()
                .isThrownBy(() -> ReportFiles.write(Reports.of(sample), folder))
                .withMessageStartingWith(folder.resolve(ReportFiles.CSV) + ": ");
    }

    @Test
    void theReadmeShowsAnExportedChartOnlyWhileItIsCurrent() throws IOException {
        ReportFiles.write(Reports.of(sample), folder);
        Matcher digest =
                Pattern.compile("aria-label=\"Rates\" (data-digest=\"[^\"]+\")").matcher(read(ReportFiles.HTML));
        assertThat(digest.find()).isTrue();
        assertThat(read("studies/accuracy.md")).doesNotContain(".svg");

        Files.createDirectory(folder.resolve("charts"));
        Files.writeString(folder.resolve("charts/accuracy-1.svg"), "<svg " + digest.group(1) + "/>");
        ReportFiles.write(Reports.of(sample), folder);
        assertThat(read("studies/accuracy.md")).contains("![Rates](../charts/accuracy-1.svg)");

        ReportFiles.write(Reports.of(SampleResults.with(sample.measurements().subList(0, 8), List.of())), folder);
        assertThat(read("studies/accuracy.md")).doesNotContain(".svg");
    }

    @Test
    void theSummaryEndsWithAVerdictThatNamesEveryProblem() {
        Measurement off = sample.measurements().get(0).judged(Verdicts.DISAGREES);
        Results broken = SampleResults.with(List.of(off), List.of(Skipped.failure("merge", FORMULA, "lost 3 keys")));

        assertThat(TerminalSummary.of(Reports.of(sample)))
                .endsWith("There was no false negative, and every variant agreed with its model.\n");
        assertThat(TerminalSummary.of(Reports.of(broken)))
                .contains("=1+1 failed in merge: lost 3 keys", "<b>x in accuracy: disagrees with its model")
                .endsWith("2 problems were found.\n");
    }

    @Test
    void onlyChangesBeyondTheirIntervalsAreListed() {
        Results before = SampleResults.with(
                List.of(timing("slower", 10), timing("noisy", 10), timing("gone", 1), size(9.5), pause(5)), List.of());
        Results after = SampleResults.with(
                List.of(timing("slower", 15), timing("noisy", 11.9), size(9.6), pause(50)), List.of());

        assertThat(TerminalSummary.changes(before, after))
                .containsPattern("slower .* 10 ns .* 15 ns .* \\+50%")
                .containsPattern("9.50 +9.60")
                .contains("2 of 3 values changed", "Only in the baseline: 1", "are left out: 1")
                .doesNotContain("noisy");
    }

    private static Measurement timing(String variant, double nanos) {
        return Measurement.of(StudyName.SPEED, variant, Metric.NANOS_PER_KEY).measured(nanos, nanos - 1, nanos + 1);
    }

    private static Measurement size(double bits) {
        return Measurement.of(StudyName.SPACE, "v", Metric.BITS_PER_KEY).measured(bits);
    }

    private static Measurement pause(double nanos) {
        return Measurement.of(StudyName.RESIZE, "v", Metric.LONGEST_PAUSE_NANOS).measured(nanos);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
