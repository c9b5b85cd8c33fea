package io.tamis.spark;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkVersionTest {
    @ParameterizedTest
    @CsvSource({"ANY_CALL, 3.5.10, 4.0", "ANY_CALL, 3.5.2-amzn-1, 4.0", "PROBING_SHARDS, 4.0.5, 4.1"})
    void anOlderSparkIsRefusedWithBothVersions(SparkVersion needed, String running, String least) {
        assertThatIllegalStateException()
                .isThrownBy(() -> needed.require(running))
                .withMessageContainingAll("Spark " + least + " or later", running);
    }

    @ParameterizedTest
    @CsvSource({"ANY_CALL, 4.0.0", "ANY_CALL, 10.0.0", "PROBING_SHARDS, 4.1.0-preview1", "PROBING_SHARDS, 4.10.0"})
    void aNewerOnePasses(SparkVersion needed, String running) {
        assertThatCode(() -> needed.require(running)).doesNotThrowAnyException();
    }
}
