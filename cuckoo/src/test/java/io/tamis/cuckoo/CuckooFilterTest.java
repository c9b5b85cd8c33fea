package io.tamis.cuckoo;

import static io.tamis.cuckoo.Hashes.assertAllFound;
import static io.tamis.cuckoo.Hashes.filled;
import static io.tamis.cuckoo.Hashes.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CuckooFilterTest {
    @ParameterizedTest
    @CsvSource({"2, false", "4, false", "8, false", "4, true"})
    @Tag("slow")
    void everyWidthFindsItsKeysFollowsItsModelAndEmptiesAgain(int slots, boolean semiSorted) {
        long[] keys = Hashes.random(1, 3_000);
        long[] strangers = Hashes.random(2, 30_000);
        for (int bits = slots == 2 ? 9 : 7; bits <= 64; bits++) {
            FilterSpec spec = spec(keys.length, 0.01)
                    .withOption("fingerprint-bits", "" + bits)
                    .withOption("bucket-slots", "" + slots)
                    .withOption("semi-sorted", "" + semiSorted);
            CuckooFilter filter = filled(spec, keys);

            assertAllFound(filter, keys);
            double compared = 2.0 * slots * keys.length / Hashes.slots(filter);
            double due = strangers.length * (1 - Math.pow(1 - 1 / (Math.pow(2, bits) - 1), compared));
            assertThat((double) Hashes.found(filter, strangers))
                    .as("false positives of %d bits", bits)
                    .isCloseTo(due, within(0.01 * due + Hashes.allowance(due)));
            for (long key : keys) {
                assertTrue(filter.mightContainHash(key) && filter.removeHash(key));
            }
            assertThat(Hashes.found(filter, keys)).isZero();
        }
    }

    /** Without the stash, up to one small table in 500 would refuse a planned key. */
    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    @Tag("slow")
    void smallTablesAcceptTheirCapacity(int slots) {
        SplittableRandom random = new SplittableRandom(slots);
        for (int keys = 0; keys < 200; keys += 3) {
            CuckooShape shape =
                    (CuckooShape) new CuckooProvider().plan(spec(keys, 0.01).withOption("bucket-slots", "" + slots));
            long capacity = shape.geometry().capacity();
            for (int trial = 0; trial < 200; trial++) {
                CuckooTable table = new CuckooTable(shape);
                while (table.count() < capacity) {
                    assertTrue(table.add(random.nextLong()));
                }
            }
        }
    }

    @Test
    @Tag("slow")
    void stashedKeysAreFoundSinglyAndInBatchesAndCanBeRemoved() {
        for (int seed = 0; seed < 50; seed++) {
            CuckooFilter filter = CuckooFilter.create(spec(20, 1e-4));
            long[] accepted = Arrays.stream(Hashes.random(seed, 500))
                    .filter(filter::tryAddHash)
                    .toArray();
            assertThat(accepted).hasSize((int) Hashes.slots(filter) + Stash.CAPACITY);
            assertAllFound(filter, accepted);
            for (int i = 0; i < accepted.length; i++) {
                assertTrue(filter.mightContainHash(accepted[i]) && filter.removeHash(accepted[i]));
                assertAllFound(filter, Arrays.copyOfRange(accepted, i + 1, accepted.length));
            }
            assertEquals(0, filter.stats().keys());
        }
    }

    @Test
    void twelveCopiesOfAKeyFitAndTheRefusalBlamesCopies() {
        CuckooFilter filter = CuckooFilter.create(spec(10_000, 0.01));
        assertThat(Hashes.fillUntilRefused(filter, 1, 1_000)).isEqualTo(2 * 4 + Stash.CAPACITY);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.addHash(Hashes.random(1, 1)[0]))
                .withMessageContaining("copies of this key");
    }

    @ParameterizedTest
    @CsvSource({"1, 0.97, 0.99, the filter is full", "2, 0.85, 0.92, repeats", "4, 0.4, 0.56, repeats"})
    @Tag("slow")
    void repeatsBringTheFirstRefusalForwardAndTheMessageSaysSo(int copies, double low, double high, String cause) {
        CuckooFilter filter = CuckooFilter.create(spec(100_000, 1e-3));
        long added = Hashes.fillUntilRefused(filter, 1, copies);
        assertThat((double) added / Hashes.slots(filter)).isBetween(low, high);

        long[] keys = Hashes.random(1, (int) (added / copies) + 1);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.addHash(keys[keys.length - 1]))
                .withMessageContaining(cause);
        assertAllFound(filter, Arrays.copyOf(keys, keys.length - 1));
    }

    @Test
    void refusedAddsAndMergesChangeNoBit() throws IOException {
        FilterSpec spec = spec(5_000, 0.01);
        CuckooFilter full = CuckooFilter.create(spec);
        long[] keys = Hashes.random(1, (int) Hashes.fillUntilRefused(full, 1, 1) + 1);
        long[] before = Saved.of(full).words();
        assertThat(full.tryAddHash(keys[keys.length - 1])).isFalse();
        assertThat(Saved.of(full).words()).isEqualTo(before);

        // Fewer keys than slots, so this merge fails only after most of them have found one.
        CuckooFilter half = filled(spec, Hashes.random(2, 2_700));
        before = Saved.of(half).words();
        assertThat(Hashes.slots(half)).isGreaterThan(5_430);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> half.merge(filled(spec, Hashes.random(3, 2_730))))
                .withMessageContaining("5430 keys");
        assertThat(Saved.of(half).words()).isEqualTo(before);
    }

    @Test
    void mergeBringsStashedCopiesAlong() {
        FilterSpec spec = spec(10_000, 0.01);
        long[] copies = LongStream.generate(() -> 42).limit(12).toArray();
        CuckooFilter filter = CuckooFilter.create(spec);
        filter.merge(filled(spec, copies));
        assertThat(Arrays.stream(copies).filter(filter::removeHash)).hasSize(12);
        assertThat(filter.mightContainHash(42)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"semi-sorted, true", "bucket-slots, 8", "fingerprint-bits, 11"})
    void mergeOfAnotherShapeNamesTheOption(String option, String value) {
        FilterSpec spec = spec(1_000, 0.01);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CuckooFilter.create(spec).merge(CuckooFilter.create(spec.withOption(option, value))))
                .withMessageContaining(option);
    }

    @Test
    void aFilterThatWasOverfilledTakesItsPlanAgainAfterRemoves() {
        for (int seed = 0; seed < 300; seed++) {
            CuckooFilter filter = CuckooFilter.create(spec(30, 1e-6).withOption("bucket-slots", "2"));
            long[] accepted = Arrays.stream(Hashes.random(seed, 100))
                    .filter(filter::tryAddHash)
                    .toArray();
            // The newest keys stay, and the stashed ones are among them.
            for (int i = 0; i < accepted.length - 10; i++) {
                assertTrue(filter.removeHash(accepted[i]));
            }
            filter.addHashes(Hashes.random(-1 - seed, 20), 0, 20);
            assertAllFound(filter, Arrays.copyOfRange(accepted, accepted.length - 10, accepted.length));
        }
    }

    @Test
    void hashesThatShareTheirTopBitsAreOrdinaryKeys() {
        long[] keys =
                Arrays.stream(Hashes.random(1, 50_000)).map(hash -> hash >>> 10).toArray();
        assertAllFound(filled(spec(keys.length, 0.01), keys), keys);
    }
}
