package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({
        "7ns, PT0.000000007S",
        "50us, PT0.00005S",
        "2 MS, PT0.002S",
        "1.5s, PT1.5S",
        "10m, PT10M",
        "10 minutes, PT10M",
        "1h, PT1H",
        "106751d, P106751D"
    })
    void aTimeIsANumberAndAUnit(String text, Duration expected) {
        assertThat(Settings.duration(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10", "-1s", "1,5s", "10 moons", "106752d"})
    void anyOtherTimeIsRefused(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.duration(text))
                .withMessageContaining(text);
    }

    private static final FilterSpec SPEC = FilterSpec.of(1, 0.01).withHasher(KeyHasher.fast());

    @Test
    void numbersPassUpToBothEndsOfTheirRange() {
        assertThat(Settings.option(SPEC, "n", 2, 5)).isEmpty();
        assertThat(Settings.option(SPEC.withOption("n", " 2 "), "n", 2, 5)).hasValue(2);
        assertThat(Settings.field(Map.of("n", 5L), "n", 2, 5)).isEqualTo(5);
    }

    @Test
    void otherNumbersAreRefusedWithTheRange() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.option(SPEC.withOption("n", "1"), "n", 2, 5))
                .withMessage("option n must be a whole number from 2 to 5, but was 1.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.option(SPEC.withOption("n", "two"), "n", 2, 5))
                .withMessage("option n must be a whole number from 2 to 5, but was \"two\".");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.field(Map.of("n", 6L), "n", 2, 5))
                .withMessage("n must be a whole number from 2 to 5, but was 6.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.field(Map.of(), "n", 2, 5))
                .withMessage("the layout lacks n.");
    }

    @Test
    void aFlagIsTrueOrFalseInAnyCaseAndOffByDefault() {
        assertThat(Settings.flag(SPEC, "f")).isFalse();
        assertThat(Settings.flag(SPEC.withOption("f", "1"), "f")).isTrue();
        assertThat(Settings.flag(SPEC.withOption("f", "0"), "f")).isFalse();
        assertThat(Settings.flag(SPEC.withOption("f", "TRUE"), "f")).isTrue();
        assertThat(Settings.flag(SPEC.withOption("f", "False"), "f")).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.flag(SPEC.withOption("f", "yes"), "f"))
                .withMessage("option f must be true or false, but was \"yes\".");
    }
}
