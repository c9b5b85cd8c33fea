package io.tamis.bench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsJsonTest {
    @TempDir
    Path folder;

    @Test
    void rowsAloneAreEnoughAndUnknownFieldsAreIgnored() throws IOException {
        Results results = read("""
                {"schema": 1, "later": true, "measurements": [{"study": "accuracy", "variant": "bloom",
                 "parameters": {"keys": 1000000}, "metric": "fpr", "unit": "ratio", "value": 0.01003}]}""");

        assertThat(results.measurements())
                .containsExactly(Measurement.of(StudyName.ACCURACY, "bloom", Metric.FPR)
                        .with(Parameter.KEYS, 1_000_000)
                        .measured(0.01003));
        assertThat(results.needs()).isEqualTo(Needs.NONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "not json",
                "[]",
                "{\"schema\": 1, \"measurements\": [",
                "{\"schema\": 1, \"measurements\": [{}]}",
                "{\"schema\": 1, \"measurements\": [null]}",
                "{\"schema\": 1, \"measurements\": [], \"input\": 3}"
            })
    void anythingElseIsRefusedInOneLine(String text) {
        assertThatIOException()
                .isThrownBy(() -> read(text))
                .withMessageContaining("results.json")
                .withMessageNotContaining("\n");
    }

    @Test
    void aNewerSchemaIsNamed() {
        assertThatIOException()
                .isThrownBy(() -> read("{\"schema\": 2, \"measurements\": []}"))
                .withMessageContaining("has schema 2");
    }

    private Results read(String text) throws IOException {
        return ResultsJson.read(Files.writeString(folder.resolve("results.json"), text));
    }
}
