package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterSpecTest {
    private static final byte[] SECRET = "sixteen or more bytes".getBytes(UTF_8);
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01);

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 2, -0.1, Double.NaN})
    void impossibleRatesAreRefusedWithTheRange(double fpr) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.of(1, fpr))
                .withMessageContaining("between 0 and 1");
        assertThatIllegalArgumentException().isThrownBy(() -> SPEC.withFpr(fpr));
    }

    @Test
    void impossibleCountsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.of(-1, 0.01))
                .withMessageContaining("0 or more");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.ofBytes(1, 0))
                .withMessageContaining("1 byte or more");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SPEC.withMaxKeys(999))
                .withMessageContaining("1000");
        assertThat(FilterSpec.ofBytes(0, 1).maxBytes()).hasValue(1);
        assertThat(SPEC.withMaxKeys(1000).maxKeys()).isEqualTo(1000);
    }

    @Test
    void withMethodsKeepTheRandomKeyAndChangeOneThing() {
        InstantSource clock = InstantSource.fixed(Instant.EPOCH);
        FilterSpec changed = SPEC.withKeys(5)
                .withFpr(0.2)
                .withMaxKeys(9)
                .withOption("a", "b")
                .withClock(clock)
                .singleThreaded();

        assertThat(changed.hasher())
                .isEqualTo(SPEC.hasher())
                .isNotEqualTo(FilterSpec.of(1000, 0.01).hasher());
        assertThat(changed.clock()).isSameAs(clock);
        assertThat(changed)
                .hasToString(
                        "FilterSpec[keys=5, targetFpr=0.2, maxKeys=9, options={a=b}, hasher=random (SipHash-1-3), singleThreaded]");
        assertThat(SPEC).hasToString("FilterSpec[keys=1000, targetFpr=0.01, hasher=random (SipHash-1-3)]");
        assertThat(List.of(
                        SPEC.withKeys(5),
                        SPEC.withFpr(0.2),
                        SPEC.withMaxKeys(9000),
                        SPEC.withOption("a", "b"),
                        SPEC.withClock(clock),
                        SPEC.singleThreaded(),
                        SPEC.withHasher(KeyHasher.fast())))
                .doesNotContain(SPEC);
    }

    @Test
    void aPinnedLayoutLastsUntilTheSizeChanges() {
        Map<String, Long> layout = Map.of("bits", 64L);
        FilterSpec pinned = SPEC.withLayout("bloom", layout);

        assertThat(pinned).isEqualTo(SPEC).hasSameHashCodeAs(SPEC);
        assertThat(pinned.singleThreaded().withHasher(KeyHasher.fast()).layout("bloom"))
                .isEqualTo(layout);
        assertThat(pinned.layout("cuckoo")).isEmpty();
        assertThat(List.of(
                        pinned.withKeys(2000),
                        pinned.withFpr(0.1),
                        pinned.withMaxKeys(2000),
                        pinned.withOption("a", "b")))
                .allMatch(spec -> spec.layout("bloom").isEmpty());
    }

    @Test
    void bytesGiveTheSameSpecBack() {
        for (FilterSpec spec : List.of(
                SPEC,
                FilterSpec.ofBytes(7, 100).withHasher(KeyHasher.fast()),
                SPEC.withHasher(KeyHasher.xxh64()).withMaxKeys(5000).singleThreaded(),
                SPEC.withHasher(KeyHasher.external("哈希"))
                        .withOption("a", "1")
                        .withOption("b", "")
                        .withLayout("v", Map.of("x", -1L, "y", 2L)))) {
            FilterSpec read = FilterSpec.fromBytes(spec.toBytes());
            assertThat(read).isEqualTo(spec);
            assertThat(read.layout("v")).isEqualTo(spec.layout("v"));
        }
    }

    @Test
    void aSecretIsNeverInTheBytesAndMustBeGivenAgain() {
        byte[] secret = Arrays.copyOf(SECRET, 16);
        FilterSpec keyed = SPEC.withHasher(KeyHasher.keyed(secret));
        byte[] bytes = keyed.toBytes();

        assertThat(HexFormat.of().formatHex(bytes))
                .doesNotContain(
                        HexFormat.of().formatHex(secret, 0, 4), HexFormat.of().formatHex(secret, 8, 12));
        assertThat(FilterSpec.fromBytes(bytes, secret)).isEqualTo(keyed);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.fromBytes(bytes))
                .withMessageContaining("none was given");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.fromBytes(bytes, SECRET))
                .withMessageContaining("wrong secret");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.fromBytes(SPEC.toBytes(), SECRET))
                .withMessageContaining("without one");
    }

    @Test
    void bytesThatAreNoSpecAreRefused() {
        byte[] bytes = SPEC.toBytes();
        for (int length = 0; length < bytes.length + 3; length++) {
            byte[] other = Arrays.copyOf(bytes, length);
            if (length != bytes.length) {
                assertThatIllegalArgumentException().isThrownBy(() -> FilterSpec.fromBytes(other));
            }
        }
        bytes[0] = 2;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.fromBytes(bytes))
                .withMessageContaining("newer");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SPEC.withOption("a", "x".repeat(70_000)).toBytes());
    }
}
