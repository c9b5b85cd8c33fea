package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Random;
import org.junit.jupiter.api.Test;

class RateSampleTest {

    /** Counts for filters whose own rates spread by 10% around {@code rate}. */
    private static RateSample simulated(Random random, double rate) {
        return RateSample.of(100_000, filter -> {
            double mean = 100_000 * rate * (1 + 0.1 * random.nextGaussian());
            return Math.round(mean + Math.sqrt(mean) * random.nextGaussian());
        });
    }

    @Test
    void spreadBetweenFiltersRaisesNoAlarm() {
        Random random = new Random(1);
        for (int run = 0; run < 20_000; run++) {
            RateSample sample = simulated(random, 0.01);
            assertThatCode(() -> sample.assertAtMost(0.01, "the target")).doesNotThrowAnyException();
        }
    }

    @Test
    void rateAThirdOffItsModelIsFoundOnEitherSide() {
        Random random = new Random(1);
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() -> simulated(random, 0.0133).assertAgreesWith(0.01, "the model"))
                .withMessageContaining("above the model");
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() -> simulated(random, 0.0067).assertAgreesWith(0.01, "the model"))
                .withMessageContaining("below the model");
    }

    @Test
    void fewHitsWhereNoneIsDueAreFoundButOneIsForgiven() {
        assertThatCode(() -> RateSample.of(10_000, filter -> filter < 1 ? 1 : 0).assertAtMost(1e-7, "the target"))
                .doesNotThrowAnyException();
        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() ->
                        RateSample.of(10_000, filter -> filter < 8 ? 1 : 0).assertAtMost(1e-7, "the target"));
    }
}
