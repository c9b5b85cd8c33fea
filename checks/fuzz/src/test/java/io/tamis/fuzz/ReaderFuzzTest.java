package io.tamis.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzzes the readers of filters and updates; docs/releasing.md has the command. Otherwise it is off, since Jazzer's agent would
 * slow every other test in its JVM, and {@link ReaderRegressionTest} replays what it has found.
 */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
class ReaderFuzzTest {
    /** No builder makes this layout, which is only read. */
    private static final Path FUSE_LAYOUT_1 = Path.of("../../fuse/src/test/resources/format-1/fuse.tamis");

    static Stream<Arguments> samples() throws IOException {
        List<byte[]> samples = new ArrayList<>(SampleFiles.all());
        samples.addAll(UpdateCheck.samples());
        samples.add(Files.readAllBytes(FUSE_LAYOUT_1));
        return samples.stream().map(file -> Arguments.of((Object) file));
    }

    /** One test serves both readers, since Jazzer fuzzes only one in each JVM. */
    @MethodSource("samples")
    @FuzzTest(maxDuration = "3m")
    void anyBytesAreRefusedOrWork(byte[] input) {
        ReaderCheck.refusedOrWorks(input);
        UpdateCheck.refusedOrWorks(input);
    }
}
