package io.tamis.cli.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tamis.cli.Main;
import io.tamis.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceCommandsTest {

    @TempDir
    Path folder;

    @Test
    void everySpellingGivesTheSamePlan() {
        Run first = tamis("plan --count 1M --fpr 1%");

        assertThat(first.out())
                .contains("1.14 MiB", "<artifactId>tamis-", "KeyForm.of(\"long\")")
                .containsPattern("published\\s+run");
        for (String count : List.of("1e6", "1,000,000", "1_000_000")) {
            assertThat(tamis("plan --fpr 0.01 --count " + count)).isEqualTo(first);
        }
    }

    @Test
    void theRateOfAPlanThatGrowsIsLabelledAsTheGrownOne() {
        assertThat(tamis("plan --count 1k --max-count 1M --fpr 1%").out())
                .containsPattern("Grown size +Grown FPR")
                .containsPattern("With\\s+the\\s+most\\s+keys");
    }

    @Test
    void aCommaMayBeDecimalOrSeparateTargetsOrOptions() {
        assertThat(tamis("plan --count 1M --fpr 0,01").out())
                .isEqualTo(tamis("plan --count 1M --fpr 1%").out());
        assertThat(tamis("plan --count 1M --fpr 0.01,0.001").out()).containsPattern("(?s)At 1%, .*At\\s+0.1%,");
        assertThat(tamis(
                                "plan --count 1M --fpr 1% --lookups-per-second 1 --variants counting,cuckoo:fingerprint-bits=12,bucket-slots=8")
                        .out())
                .contains("Use cuckoo:bucket-slots=8:fingerprint-bits=12", ".withOption(\"bucket-slots\", \"8\")");
    }

    @Test
    void aStreamIsPlannedByItsSpanAndSaysHowManyEventsItDrops() throws IOException {
        JsonNode plan = new ObjectMapper()
                .readTree(tamis("plan --span 1h --adds-per-second 20k --fpr 1e-6 --json")
                        .out());

        assertThat(plan.get("java").asText())
                .contains("FilterSpec.of(72_000_000, 0.000001).withOption(\"span\", \"1h\")");
        // One in a million of 86,400 times 20,000 events.
        assertThat(plan.at("/candidates/0/droppedPerDay").asDouble()).isBetween(1_600.0, 1_728.0);
        assertThat(plan.at("/reasons/Dropped events").asText()).contains("new events per day");
    }

    @Test
    void theJavaToPasteCompiles() throws IOException {
        List<String> questions = List.of(
                "--count 3e9 --fpr 1%",
                "--count 1M --fpr 1e-7 --frozen",
                "--count 20e9 --fpr 1% --frozen --key-bytes 40",
                "--span 90s --adds-per-second 5k --fpr 1e-6",
                "--count 1M --memory 2MiB --need delete,merge",
                "--count 1M --fpr 1% --need expire --fast-hash",
                "--count 1k --max-count 1M --need delete --lookups-per-second 50k --fallback-cost 2ms");
        StringBuilder imports = new StringBuilder();
        StringBuilder blocks = new StringBuilder();
        for (String question : questions) {
            String java = new ObjectMapper()
                    .readTree(tamis("plan --json " + question).out())
                    .get("java")
                    .asText();
            imports.append(
                    java.lines().filter(line -> line.startsWith("import")).collect(Collectors.joining()));
            blocks.append("{" + java.replaceAll("import .*", "") + "}");
        }
        Path source = Files.writeString(folder.resolve("Pasted.java"), imports + "class Pasted {" + blocks + "}");

        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
    }

    @Test
    void whenNothingQualifiesTheReasonsAreGivenAndTheStatusIsOne() {
        Run outcome = tamis("plan --count 1M --fpr 1% --need delete,expire");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains("No installed variant qualifies", "cannot delete or expire");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "plan --count 1M|--fpr 1%",
                "plan --keys 1M --fpr 1%|--count N",
                "plan --count 1M --fpr 1% --keys words.txt|tamis compare --keys FILE",
                "plan --count 0 --fpr 1%|at least 1",
                "plan --fpr 1%|--count N",
                "plan --count 1M --fpr 1% --filters 0|--filters must",
                "plan --span 1h --fpr 1%|--adds-per-second",
                "plan --span 1h --adds-per-second 5 --count 1M --fpr 1%|Drop --count",
                "plan --count 1M --fpr 1% --frozen --headroom 5%|Drop --frozen",
                "plan --count 1M --fpr 1|ambiguous",
                "plan --count 1M --fpr 1% --memory 1MiB|not both",
                "plan --count 1M --fpr 1% --need fly|delete, merge, grow, expire",
                "plan --count 1M --fpr 1% --frozen --need delete|Drop --frozen",
                "plan --count 1M --fpr 1% --max-count 5|at least --count",
                "plan --count 1M --fallback-cost 2ms|--lookups-per-second",
                "plan --count 1M --fpr 1% --frozen --adds-per-second 5|Drop --frozen",
                "plan --count 1M --fpr 1% --present 150%|from 0% to 100%",
                "plan --count 1M --present 100% --lookups-per-second 5 --fallback-cost 1ms|no key is absent",
                "plan --count 1M --fpr 1% --threads 0|--threads must",
                "plan --count 1M --fpr 1% --key-bytes 0|--key-bytes must",
                "plan --count 1M --fpr 1%,|is not a rate",
                "plan --count 1M --fpr 1% --variants cuckoo:slots=8|bucket-slots",
                "plan --count 1M --fpr 1% --variants cuckoo:bucket-slots|no value",
                "plan --count 1M --fpr 1% --measured no-such-file.json|does not exist",
                "report no-such-file.json|does not exist"
            })
    void aBadQuestionGetsOneLineWithTheCure(String command, String cure) {
        Run outcome = tamis(command);

        assertThat(outcome.status()).isEqualTo(Main.FAILED);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(cure).hasLineCount(1);
    }

    @Test
    void reportDrawsThePagesBesideItsInputAndListsChanges() throws IOException {
        String results = """
                {"schema": 1, "measurements": [{"study": "space", "variant": "bloom", "metric": "bits", "value": %d}]}""";
        Path before = Files.writeString(folder.resolve("before.json"), results.formatted(10));
        Path now = Files.writeString(folder.resolve("results.json"), results.formatted(12));

        Run outcome = Run.tamis("report", now.toString(), "--baseline", before.toString());

        assertThat(outcome.out()).contains("+20%", "1 of 1 values changed");
        assertThat(folder.resolve("report.html")).content(UTF_8).contains("Changes since the baseline");
        assertThat(now).hasContent(results.formatted(12));
    }

    private static Run tamis(String commandLine) {
        return Run.tamis((Object[]) commandLine.split(" ", -1));
    }
}
