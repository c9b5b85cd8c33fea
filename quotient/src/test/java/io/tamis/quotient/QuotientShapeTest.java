package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotientShapeTest {
    private final QuotientProvider provider = new QuotientProvider();

    /** The figures are (r + 2.125) / 0.95, for r = 7, 10, 14 and 20. */
    @ParameterizedTest
    @CsvSource({"1e-2, 9.61", "1e-3, 12.76", "1e-4, 16.97", "1e-6, 23.29"})
    void reachesTheBitsOfTheRankAndSelectLayout(double fpr, double bitsPerKey) {
        for (long keys : new long[] {1_000_000, (1 << 20) + 1, 77_777_777, 1_000_000_000, 2_900_000_000L}) {
            FilterPlan plan = provider.plan(FilterSpec.of(keys, fpr));
            assertThat((double) plan.bits() / keys).isCloseTo(bitsPerKey, withinPercentage(0.5));
            assertThat(plan.fprAt(keys)).isLessThanOrEqualTo(fpr);
        }
    }

    @Test
    void aSlightlyStricterTargetLowersTheLoadRatherThanTakingAnotherBit() {
        QuotientShape shape = (QuotientShape) provider.plan(FilterSpec.of(1_000_000, 0.0073));
        assertThat(shape.remainderBits()).isEqualTo(7);
        assertThat(shape.bits()).isLessThan(9_800_000);
        assertThat(shape.fprAt(1_000_000)).isBetween(0.00729, 0.0073);
    }

    @Test
    void aGrowingFilterEndsAsOneThatWasPlannedForItsMostKeys() {
        QuotientShape last = (QuotientShape) provider.plan(FilterSpec.of(10_000_000, 0.01));
        for (long keys : new long[] {0, 1_000, 333_333, 10_000_000}) {
            QuotientShape first =
                    (QuotientShape) provider.plan(FilterSpec.of(keys, 0.01).withMaxKeys(10_000_000));
            assertThat(first.fingerprints()).isEqualTo(last.fingerprints());
            assertThat(first.capacity()).isBetween(keys, 2 * Math.max(keys, 30));
            assertThat(first.bitsAt(10_000_000)).isEqualTo(last.bits());
        }
    }

    @Test
    void refusesWhatFingerprintsOrMemoryCannotHold() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> provider.plan(FilterSpec.of(1_000_000, 1e-13)))
                .withMessageContainingAll("62 bits", "nearest");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> provider.plan(FilterSpec.of(1_000_000, 0.01).withOption("remainder-bits", "50")))
                .withMessageContaining("at most 41 bits");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> provider.plan(FilterSpec.of(1_000, 0.01).withMaxKeys(20_000_000_000L)))
                .withMessageContaining("16 GiB");
    }

    @ParameterizedTest
    @CsvSource({"0, 7, 2", "12800, 0, 2", "12800, 57, 2", "12800, 7, 1", "128, 7, 2", "12800, 7, 2000000000"})
    void refusesAnImpossibleLayout(long fingerprints, long remainderBits, long blocks) {
        FilterSpec spec = FilterSpec.of(95, 0.01)
                .withLayout(
                        "quotient",
                        Map.of("fingerprints", fingerprints, "remainder-bits", remainderBits, "blocks", blocks));
        assertThatIllegalArgumentException().isThrownBy(() -> provider.plan(spec));
    }

    @ParameterizedTest
    @CsvSource({"32, 1", "448, 7", "512, 8", "513, 9"})
    void aLayoutTakesItsBlocksTwoWordsOfPaddingAndAByteOfOffsetForEachBlock(long homes, long blocks) {
        FilterPlan plan = provider.plan(FilterSpec.of(30, 0.01)
                .withLayout("quotient", Map.of("fingerprints", homes << 7, "remainder-bits", 7L, "blocks", blocks)));

        assertThat(plan.bits()).isEqualTo(64 * (blocks * (2 + 7) + 2 + (long) Math.ceil(blocks / 8.0)));
        assertThat(plan.refusesWhenFull()).isTrue();
    }

    @Test
    void homesAreTheFewestThatHoldTheKeysAtLoad95() {
        for (long keys = 0; keys < 60; keys++) {
            QuotientShape shape =
                    (QuotientShape) provider.plan(FilterSpec.of(keys, 0.01).withOption("remainder-bits", "56"));

            assertThat(shape.homes()).isEqualTo(Math.max(32, (long) Math.ceil(keys * 100 / 95.0)));
            assertThat(shape.sizedFor(shape.capacity())).isEqualTo(shape);
        }
    }

    @Test
    void theProviderDescribesItself() {
        assertThat(provider.description()).contains("quotient filter");
        assertThat(provider.coordinates()).isEqualTo("io.tamis:tamis-quotient");
    }
}
