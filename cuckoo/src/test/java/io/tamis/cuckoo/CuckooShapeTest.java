package io.tamis.cuckoo;

import static io.tamis.cuckoo.Hashes.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CuckooShapeTest {
    private static FilterPlan plan(FilterSpec spec) {
        return Filters.plan("cuckoo", spec);
    }

    @ParameterizedTest
    @CsvSource({"1e-2, 10.53, 9.47", "1e-3, 13.68, 12.63", "1e-4, 17.89, 16.84", "1e-6, 24.21, 23.16"})
    void bitsPerKeyAreThoseOfFourSlotsAtLoad95AtAnySize(double fpr, double plain, double semiSorted) {
        for (long keys = 1_000_000; keys * plain < 8 * 0x1p33; keys = keys * 3 / 2 + 1) {
            FilterSpec spec = spec(keys, fpr);
            assertThat((double) plan(spec).bits() / keys).isCloseTo(plain, withinPercentage(0.5));
            assertThat((double) plan(spec.withOption("semi-sorted", "true")).bits() / keys)
                    .isCloseTo(semiSorted, withinPercentage(0.5));
        }
    }

    /** The core is never zero, so there are 127/128 as many fingerprints as the bits could spell: 0.8% fewer. */
    @Test
    void theModelIsWithinAPercentOfThePapers() {
        for (int bits = 7; bits <= 36; bits++) {
            FilterPlan plan = plan(spec(100_000, 0.5).withOption("fingerprint-bits", "" + bits));
            double load = 100_000 / (4 * Double.parseDouble(plan.parameters().get("buckets")));
            double paper = 1 - Math.pow(1 - 1 / (Math.pow(2, bits) - 1), 8 * load);
            assertThat(plan.fprAt(100_000)).isCloseTo(paper, withinPercentage(1));
        }
    }

    @Test
    void everyTableHasSlackForItsKeysAndAtLeastSevenBits() {
        for (long keys = 0; keys < 10_000_000_000L; keys = keys * 11 / 10 + 1) {
            Geometry geometry = ((CuckooShape) new CuckooProvider().plan(spec(keys, 0.9))).geometry();
            assertThat((double) geometry.slots()).isGreaterThanOrEqualTo(keys / 0.95 + 2.5 * Math.sqrt((double) keys));
            assertThat(geometry.capacity()).isGreaterThanOrEqualTo(keys);
            assertThat(geometry.buckets() % 2).isZero();
            assertThat(geometry.fingerprintBits()).isEqualTo(7);
        }
    }

    @Test
    void growthReservesOneBitForEachDoubling() {
        FilterPlan plan = plan(spec(1_000, 0.01).withMaxKeys(10_000_000));
        assertThat(plan.parameters()).containsEntry("fingerprint-bits", "" + (9 + 14));
        assertThat(plan.fprAt(10_000_000)).isLessThanOrEqualTo(0.01);
        assertThat(plan.bits()).isLessThan(30_000);
        assertThat(plan.bitsAt(10_000_000))
                .isLessThan(2 * plan(spec(10_000_000, 0.01)).bits());
        assertThat(plan.bitsAt(Long.MAX_VALUE)).isEqualTo(plan.bitsAt(10_000_000));
    }

    @Test
    void growthBeyondTheSizeLimitIsRefusedByThePlan() {
        assertThat(plan(spec(0, 0.01).withMaxKeys(5_000_000_000L)).fprAt(5_000_000_000L))
                .isLessThanOrEqualTo(0.01);
        for (long most : new long[] {20_000_000_000L, 1L << 40, Long.MAX_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> plan(spec(1_000, 0.01).withMaxKeys(most)))
                    .withMessageContaining("16 GiB");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fingerprint-bits=6                 | from 7 to 64
            fingerprint-bits=65                | from 7 to 64
            fingerprint-bits=ten               | from 7 to 64
            fingerprint-bits=8 bucket-slots=2  | from 9 to 64
            fingerprint-bits=10                | must be at least 11
            bucket-slots=3                     | 2, 4 or 8
            bucket-slots=8 semi-sorted=true    | needs 4 slots
            semi-sorted=yes                    | true or false
            """)
    void badOptionsAreRefusedWithWhatIsAllowed(String options, String message) {
        FilterSpec spec = spec(1_000, 0.01).withMaxKeys(16_000);
        for (String option : options.split(" ", -1)) {
            String[] parts = option.split("=", -1);
            spec = spec.withOption(parts[0], parts[1]);
        }
        FilterSpec bad = spec;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan(bad))
                .withMessageStartingWith("cuckoo: ")
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "buckets, 0",
        "buckets, 285",
        "buckets, 33554434",
        "buckets, 34359738368",
        "bucket-slots, 3",
        "fingerprint-bits, 6",
        "fingerprint-bits, 65",
        "tail-bits, -1",
        "tail-bits, 4",
        "semi-sorted, 2"
    })
    void impossibleLayoutsAreRefusedByName(String field, long value) {
        FilterSpec spec = spec(1_000, 0.01);
        Map<String, Long> layout = new HashMap<>(((CuckooShape) new CuckooProvider().plan(spec)).layout());
        layout.put(field, value);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan(spec.withLayout("cuckoo", layout)))
                .withMessageContaining(field);
    }

    @ParameterizedTest
    @CsvSource({"2, 0.84", "4, 0.95", "8, 0.98"})
    void bucketsAreTheFewestEvenNumberForTheKeysAndCapacityTheMostKeysForThem(int slots, double load) {
        for (long keys : new long[] {1, 10, 1_000, 123_457}) {
            Geometry geometry =
                    ((CuckooShape) plan(spec(keys, 0.01).withOption("bucket-slots", "" + slots))).geometry();
            double needed = keys / load + 2.5 * Math.sqrt((double) keys);

            assertThat(geometry.buckets()).isEqualTo(2 * (long) Math.ceil(needed / slots / 2));
            assertThat(Geometry.bucketsFor(geometry.capacity(), slots)).isEqualTo(geometry.buckets());
            assertThat(Geometry.bucketsFor(geometry.capacity() + 1, slots)).isGreaterThan(geometry.buckets());
        }
    }

    @Test
    void theProviderDescribesItself() {
        CuckooProvider provider = new CuckooProvider();

        assertThat(provider.description()).contains("cuckoo filter");
        assertThat(provider.coordinates()).isEqualTo("io.tamis:tamis-cuckoo");
        assertThat(provider.filterType()).isEqualTo(CuckooFilter.class);
        assertThat(provider.presets()).isEqualTo(Map.of("semi-sorted", Map.of("semi-sorted", "true")));
        assertThat(plan(spec(1, 0.01)).refusesWhenFull()).isTrue();
    }
}
