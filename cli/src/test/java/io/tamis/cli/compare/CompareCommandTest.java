package io.tamis.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.bench.results.StudyInfo;
import io.tamis.cli.Main;
import io.tamis.cli.Run;
import io.tamis.cli.console.Console;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void comparesTheDistinctKeysOfAFileAndWritesEveryOutput() throws IOException {
        Path keys = Files.writeString(folder.resolve("my keys.txt"), "ant\nbee\nant\ncat\n");

        int status = compare("--keys", keys.toString(), "--variants", "bloom", "--studies", "space", "--need", "merge");

        assertThat(status).isZero();
        assertThat(report().toFile().list())
                .containsOnly("results.json", "results.csv", "README.md", "report.html", "summary.md", "studies");
        Results results = ResultsJson.read(report().resolve("results.json"));
        assertThat(results.input()).containsEntry("source", "my keys.txt").containsEntry("distinctKeys", 3L);
        assertThat(results.contenders()).extracting(ContenderInfo::name).containsExactly("bloom");
        assertThat(results.needs().capabilities()).containsExactly("merge");
        assertThat(results.environment()).containsKeys("kernel", "java", "cores");
        assertThat(results.command())
                .startsWith("tamis compare --keys '" + keys + "' ")
                .endsWith(" --seed 1");
        assertThat(out.toString(UTF_8)).contains("bloom");
        assertThat(err.toString(UTF_8)).contains(" left ");
    }

    @Test
    void withPricesItMeasuresAtThePlannersTargetAndAgreesWithIt() throws IOException {
        String workload = "--count 200k --variants bloom,cuckoo --lookups-per-second 10 --fallback-cost 1ms";
        JsonNode plan = new ObjectMapper()
                .readTree(Run.tamis((Object[]) ("plan --json " + workload).split(" "))
                        .out());
        double target = plan.at("/candidates/0/targetFpr").asDouble();

        assertThat(compare((workload + " --studies space").split(" "))).isZero();

        assertThat(target).isLessThan(0.01);
        assertThat(ResultsJson.read(report().resolve("results.json")).inputNumber(Results.TARGET_FPR))
                .isEqualTo(target);
        assertThat(report().resolve("summary.md"))
                .content(UTF_8)
                .contains(plan.get("java").asText());
        assertThat(err.toString(UTF_8)).contains("will take about");
    }

    @Test
    void aCountExtendsTheKeysOfAFile() throws IOException {
        Path keys = Files.writeString(folder.resolve("keys.txt"), "ant\nbee\n");

        assertThat(compare("--keys", keys.toString(), "--count", "500", "--variants", "bloom", "--studies", "space"))
                .isZero();

        assertThat(out.toString(UTF_8)).contains("500 keys, made from the 2 of keys.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aTraceIsReadAsTheLinesOfAKeyFileAndKeepsItsRepeats(String encoding) throws IOException {
        Path trace = Files.write(folder.resolve("log"), "\uFEFFa,1\r\nb,2\n\n a,1\rc,3\n".getBytes(encoding));

        assertThat(compare("--trace", trace.toString(), "--variants", "bloom", "--studies", "cache"))
                .isZero();

        assertThat(report().resolve("studies/cache.md")).content(UTF_8).contains("4 requests for 3 pages, from log.");
    }

    @Test
    void aLongTraceIsCut() throws IOException {
        Path trace = Files.writeString(folder.resolve("log"), "a\n".repeat(500_000) + "b\n");

        assertThat(compare("--trace", trace.toString(), "--variants", "fuse", "--studies", "cache"))
                .isZero();

        assertThat(report().resolve("studies/cache.md")).content(UTF_8).contains("The first 500,000 requests for 1 ");
    }

    @Test
    void aRunOfScenariosAlonePrintsTheirTables() {
        assertThat(compare("--count", "2k", "--variants", "bloom", "--studies", "crawler"))
                .isZero();

        assertThat(out.toString(UTF_8))
                .contains("Scenario: a crawler", "Never fetched")
                .containsPattern("bloom +16x +\\d")
                .doesNotContain("Ruled out");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--studies nope | Known: space, accuracy",
                "--variants nope | unknown variant",
                "--peers nope | guava",
                "--count 0 | from 1 to",
                "--count 2B | -Xmx",
                "--fpr 2 | ambiguous",
                "--keys no-such-file.txt | no such file",
                "--trace no-such-file.txt | no such file",
                "--trace - | no requests",
                "--plugin no-such-file.jar | no such file",
                "--keys - --key-bytes 20 | only one",
                "--keys - | no keys",
                "--count 100 --max-count 10 | --max-count"
            })
    void badOptionGetsOneLineAndWritesNothing(String options, String expected) {
        int status = compare(options.split(" "));

        assertThat(status).isEqualTo(Main.FAILED);
        assertThat(err.toString(UTF_8).lines().filter(line -> !line.startsWith("warning: ")))
                .singleElement()
                .asString()
                .startsWith("tamis: ")
                .contains(expected);
        assertThat(report()).doesNotExist();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process can't be asked to stop there, only killed")
    void finishedStudiesSurviveAnInterrupt() throws IOException, InterruptedException {
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "compare",
                        "--full",
                        "--count=10k",
                        "--peers=none",
                        "--studies=space,accuracy",
                        "--out=" + report())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader lines = run.inputReader(UTF_8)) {
            assertThat(lines.lines().anyMatch(line -> line.contains("accuracy:")))
                    .isTrue();
            run.toHandle().destroy();
            assertThat(lines.lines()).anyMatch(line -> line.contains("The finished studies (space)"));
            assertThat(run.waitFor()).isNotZero();
        } finally {
            run.destroyForcibly();
        }

        Results results = ResultsJson.read(report().resolve("results.json"));
        assertThat(results.studies()).extracting(StudyInfo::name).containsExactly("space");
        assertThat(results.input()).containsEntry(Results.COMPLETE, false);
    }

    private Path report() {
        return folder.resolve("report");
    }

    private int compare(String... options) {
        String[] args = Stream.of(Stream.of("compare"), Stream.of(options), Stream.of("--out", report().toString()))
                .flatMap(words -> words)
                .toArray(String[]::new);
        return Main.run(new Console(InputStream.nullInputStream(), out, err), args);
    }
}
