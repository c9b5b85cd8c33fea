package io.tamis.bench.results;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0.01003|ratio|1.00%", "0.0001|ratio|0.01%", "1e-6|ratio|1e-6", "2.5e-10|ratio|2.5e-10", "0|ratio|0",
                "1199120|bytes|1.14 MiB", "999.7|ns|1.00 µs", "1.5e10|ns|15 s", "2.5e7|ops/s|25M/s",
                        "9.5|bits/key|9.50",
                "1000000|count|1,000,000", "2.304|times|2.30×", "7|probes|7 probes", "1e20|count|1e20"
            })
    void numbersGetAUnitThatFits(double value, String unit, String expected) {
        assertThat(Quantities.format(value, unit)).isEqualTo(expected);
    }

    @Test
    void bothEndsOfARangeOfTinyRatesAreInOneNotation() {
        assertThat(Quantities.range(9e-5, 7e-5, 1.2e-4, Units.RATIO)).isEqualTo("7e-5 to 1.2e-4");
    }

    @Test
    void noHitIsAnUpperBoundAndNotZero() {
        Measurement row = Measurement.of(StudyName.ACCURACY, "v", Metric.FPR).measured(0, 0, 3.7e-6);

        assertThat(Quantities.measured(row)).isEqualTo("< 3.7e-6");
        assertThat(Quantities.interval(row)).isEmpty();
    }
}
