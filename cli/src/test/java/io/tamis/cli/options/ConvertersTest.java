package io.tamis.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

class ConvertersTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1000000",
                "1M",
                "1m",
                "1e6",
                "1E+6",
                "1,000,000",
                "1_000_000",
                "1 000 000",
                "1'000'000",
                "1.000.000",
                "10,00,000",
                "1000k",
                "0.001B",
                "1 million",
                "1000000.0"
            })
    void everySpellingOfAMillionIsAMillion(String text) {
        assertThat(new Converters.Count().convert(text)).isEqualTo(1_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1%", "1 %", "0.01", ".01", "0,01", "0,010", "1e-2", "1/100", "1 in 100", "10000ppm"})
    void everySpellingOfOnePercentIsOnePercent(String text) {
        assertThat(new Converters.Rate().convert(text)).isEqualTo(0.01);
    }

    @ParameterizedTest
    @CsvSource({"64MiB,67108864", "64 MB,64000000", "64mb,64000000", "1.5GiB,1610612736", "2Ki,2048", "4096,4096"})
    void sizesCountInTheirOwnUnit(String text, long bytes) {
        assertThat(new Converters.Size().convert(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"2ms,PT0.002S", "50us,PT0.00005S", "1.5s,PT1.5S", "10min,PT10M", "10m,PT10M", "7d,PT168H"})
    void timesCountInTheirOwnUnit(String text, Duration time) {
        assertThat(new Converters.Time().convert(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count | 1.000     | ambiguous: write 1000 or 1
            count | 1,500M    | ambiguous: write 1500M or 1.500M
            count | 1.5       | not a whole number
            count | -5        | negative
            count | 1e30      | too large
            count | 1,00,0    | not a count
            count | many      | not a count
            rate  | 1         | ambiguous
            rate  | 5         | 5% or 0.05
            rate  | 0         | above 0 and below 1
            rate  | 100%      | above 0 and below 1
            rate  | 1/0       | above 0 and below 1
            rate  | NaN       | not a rate
            size  | 64M       | ambiguous: write 64MiB or 64MB
            size  | 64Mb      | ambiguous
            size  | 64 apples | not a size
            time  | 2         | ambiguous: write 2ms or 2s
            time  | 2 apples  | not a time
            """)
    void aDoubtfulSpellingIsRefusedWithItsReason(String kind, String text, String reason) {
        ITypeConverter<?> converter = Map.of(
                        "count", new Converters.Count(),
                        "rate", new Converters.Rate(),
                        "size", new Converters.Size(),
                        "time", new Converters.Time())
                .get(kind);
        assertThatThrownBy(() -> converter.convert(text))
                .isInstanceOf(TypeConversionException.class)
                .hasMessageContaining(reason);
    }
}
