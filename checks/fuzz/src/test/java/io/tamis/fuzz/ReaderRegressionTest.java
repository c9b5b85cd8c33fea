package io.tamis.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the fuzzer's check without the fuzzer: on the inputs that it has kept, and on extreme values in every field. */
class ReaderRegressionTest {
    private static final Path KEPT_INPUTS = Path.of("src/test/resources/io/tamis/fuzz/ReaderFuzzTestInputs");

    private static final long[] EXTREMES = {
        0,
        1,
        -1,
        64,
        1L << 26,
        1L << 31,
        1L << 39,
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        Double.doubleToLongBits(1e-17),
        Double.doubleToLongBits(Math.nextDown(1.0))
    };

    private static boolean refusedOrWorks(byte[] sample, int offset, long value) {
        byte[] input = sample.clone();
        ByteBuffer.wrap(input).order(LITTLE_ENDIAN).putLong(offset, value);
        try {
            return ReaderCheck.refusedOrWorks(input);
        } catch (RuntimeException | Error e) {
            throw new AssertionError(
                    value + " at byte " + offset + " of " + HexFormat.of().formatHex(sample), e);
        }
    }

    @Test
    void keptInputsAreRefusedOrWork() throws IOException {
        try (Stream<Path> files = Files.walk(KEPT_INPUTS)) {
            assertThat(files.filter(Files::isRegularFile).toList())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThatCode(() -> {
                                ReaderCheck.refusedOrWorks(Files.readAllBytes(file));
                                UpdateCheck.refusedOrWorks(Files.readAllBytes(file));
                            })
                            .doesNotThrowAnyException());
        }
    }

    @Test
    void samplesLoadAsTheyAreAndWithTheirEndRepaired() throws IOException {
        for (byte[] sample : SampleFiles.all()) {
            assertThat(ReaderCheck.refusedOrWorks(sample)).isTrue();
            assertThat(Repair.length(Repair.checksums(sample))).isEqualTo(sample);
            byte[] longer = Arrays.copyOf(sample, sample.length + 24);
            assertThat(Repair.length(Repair.checksums(longer))).isEqualTo(sample);
        }
    }

    @Test
    void extremeValuesAreRefusedOrWork() throws IOException {
        List<byte[]> samples = SampleFiles.all();
        SplittableRandom random = new SplittableRandom(1);
        int trials = 3000;
        int loaded = 0;
        for (int trial = 0; trial < trials; trial++) {
            byte[] sample = samples.get(trial % samples.size());
            int offset = random.nextInt(sample.length - Long.BYTES);
            loaded += refusedOrWorks(sample, offset, EXTREMES[random.nextInt(EXTREMES.length)]) ? 1 : 0;
        }
        assertThat(loaded).as("inputs that got past every check").isBetween(trials / 20, trials / 2);
    }

    @Test
    void anUpdateWithAnExtremeValueAtAnyByteIsRefusedOrWorks() {
        for (byte[] sample : UpdateCheck.samples()) {
            assertThat(UpdateCheck.refusedOrWorks(sample)).isTrue();
            for (int offset = 0; offset + Long.BYTES <= sample.length; offset++) {
                for (long value : EXTREMES) {
                    UpdateCheck.refusedOrWorks(ByteBuffer.wrap(sample.clone())
                            .order(LITTLE_ENDIAN)
                            .putLong(offset, value)
                            .array());
                }
            }
        }
    }

    @Test
    @Tag("large")
    void everyExtremeValueAtEveryByteIsRefusedOrWorks() throws IOException {
        int loaded = 0;
        for (byte[] sample : SampleFiles.all()) {
            for (int offset = 0; offset + Long.BYTES <= sample.length; offset++) {
                for (long value : EXTREMES) {
                    loaded += refusedOrWorks(sample, offset, value) ? 1 : 0;
                }
            }
        }
        assertThat(loaded).isPositive();
    }
}
