package io.tamis.cuckoo;

import static io.tamis.cuckoo.Hashes.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterSpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures what Fan, Andersen, Kaminsky and Mitzenmacher report in "Cuckoo Filter" (2014). */
@Tag("slow")
class PublishedResultsTest {
    @ParameterizedTest
    @CsvSource({"12, false, 0.0019", "13, true, 0.0009"})
    void twelvePointSixBitsAKeyGiveThePapersRate(int bits, boolean semiSorted, double rate) {
        long[] keys = Hashes.random(1, 500_000);
        FilterSpec spec = spec(keys.length, 0.01)
                .withOption("fingerprint-bits", "" + bits)
                .withOption("semi-sorted", "" + semiSorted);
        CuckooFilter filter = Hashes.filled(spec, keys);

        Hashes.assertAllFound(filter, keys);
        assertThat((double) filter.stats().bits() / keys.length).isCloseTo(12.6, withinPercentage(1));
        int probes = 4_000_000;
        double rounding = 0.00005 * probes;
        assertThat((double) Hashes.found(filter, Hashes.random(2, probes)))
                .isCloseTo(rate * probes, within(rounding + Hashes.allowance(rate * probes)));
    }

    @ParameterizedTest
    @CsvSource({"2, 9, 0.84", "2, 16, 0.84", "4, 7, 0.95", "4, 16, 0.95", "8, 7, 0.98", "8, 16, 0.98"})
    void theFirstRefusalComesBeyondThePapersLoad(int slots, int bits, double load) {
        CuckooFilter filter = CuckooFilter.create(
                spec(200_000, 0.01).withOption("bucket-slots", "" + slots).withOption("fingerprint-bits", "" + bits));
        assertThat((double) Hashes.fillUntilRefused(filter, 1, 1) / Hashes.slots(filter))
                .isBetween(load + 0.01, 1.0);
    }
}
