package io.tamis.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tamis.bench.plan.Released;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code results.json} that each release published. */
class ReleasedResultsTest {
    @ParameterizedTest
    @CsvSource({"bf83697, 49.1 ns, 7.94 ns", "a1213f3, 32.2 ns, 7.69 ns"})
    void opensWholeAndIsDrawn(String commit, String bloom, String xor, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("released.json");
        try (InputStream in = Released.open(commit)) {
            Files.copy(in, file);
        }
        JsonNode stored = new ObjectMapper().readTree(file.toFile());

        Results results = ResultsJson.read(file);
        ReportFiles.write(Reports.of(results), folder);

        assertKept(
                stored,
                new ObjectMapper().readTree(folder.resolve(ReportFiles.JSON).toFile()),
                "");
        assertThat(Files.readAllLines(folder.resolve(ReportFiles.CSV)))
                .hasSize(1 + stored.get("measurements").size());
        stored.get("studies")
                .forEach(study -> assertThat(
                                folder.resolve("studies/" + study.get("name").asText() + ".md"))
                        .content(UTF_8)
                        .contains("| --"));
        assertThat(folder.resolve(ReportFiles.SUMMARY)).content(UTF_8).contains("**Use ", bloom, "tamis-bloom");
        assertThat(folder.resolve(ReportFiles.MARKDOWN))
                .content(UTF_8)
                .contains(
                        "fastfilter-xor8 looks up a key in " + xor,
                        "FastFilter has a newer release",
                        "(studies/speed.md)");
        assertThat(Files.readAllLines(folder.resolve(ReportFiles.MARKDOWN))).hasSizeLessThan(70);
        assertThat(folder.resolve(ReportFiles.HTML))
                .content(UTF_8)
                .contains("<tr class=\"dimmed\">", "Which filter costs least?", "id=\"calculator\"");
    }

    /** Every stored value is written again in its place. A later version may add fields. */
    private static void assertKept(JsonNode stored, JsonNode written, String place) {
        if (stored.isObject()) {
            stored.properties()
                    .forEach(field ->
                            assertKept(field.getValue(), written.path(field.getKey()), place + "/" + field.getKey()));
        } else if (stored.isArray()) {
            assertThat(written.size()).as(place).isEqualTo(stored.size());
            for (int i = 0; i < stored.size(); i++) {
                assertKept(stored.get(i), written.get(i), place + "/" + i);
            }
        } else if (!stored.equals(written)) {
            throw new AssertionError(place + " was " + stored + " and is " + written);
        }
    }
}
