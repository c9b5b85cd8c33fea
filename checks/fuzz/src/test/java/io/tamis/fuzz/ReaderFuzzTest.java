package io.tamis.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzzes the readers of filters and updates; docs/releasing.md has the command. Otherwise it is off, since Jazzer's agent would slow
 * every other test in its JVM, and {@link ReaderRegressionTest} replays what it has found.
 */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
class ReaderFuzzTest {
    static Stream<Arguments> samples() throws IOException {
        return SampleFiles.all().stream().map(file -> Arguments.of((Object) file));
    }

    @MethodSource("samples")
    @FuzzTest(maxDuration = "3m")
    void anyBytesAreRefusedOrWork(byte[] input) {
        ReaderCheck.refusedOrWorks(input);
    }

    static Stream<Arguments> updates() {
        return UpdateCheck.samples().stream().map(update -> Arguments.of((Object) update));
    }

    @MethodSource("updates")
    @FuzzTest(maxDuration = "1m")
    void anyUpdateIsRefusedOrWorks(byte[] input) {
        UpdateCheck.refusedOrWorks(input);
    }
}
