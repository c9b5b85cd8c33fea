package io.tamis.cuckoo;

import static io.tamis.cuckoo.Hashes.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.provider.Mixing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small tables, whose stashes are much in use, against a plain list of the keys they took. */
class CuckooTableTest {
    private static FilterSpec wide(long keys, int slots, boolean semiSorted, int bits) {
        return spec(keys, 0.01)
                .withOption("bucket-slots", "" + slots)
                .withOption("semi-sorted", "" + semiSorted)
                .withOption("fingerprint-bits", "" + bits);
    }

    private static void assertHolds(FilterView filter, List<Long> held) {
        long[] hashes = held.stream().mapToLong(Long::longValue).toArray();
        int from = Math.min(2, hashes.length);
        assertEquals(hashes.length, filter.stats().keys());
        assertEquals(
                hashes.length - from,
                filter.mightContainHashes(hashes, from, hashes.length, new boolean[hashes.length]));
        for (long hash : hashes) {
            assertTrue(filter.mightContainHash(hash));
        }
    }

    @ParameterizedTest
    @CsvSource({"2, false, 32", "4, false, 16", "4, false, 40", "8, false, 30", "4, true, 30"})
    void churnAtTheBrimLosesNoKeyAndLeavesNoneBehind(int slots, boolean semiSorted, int bits) throws IOException {
        SplittableRandom random = new SplittableRandom(bits);
        CuckooFilter filter = CuckooFilter.create(wide(20, slots, semiSorted, bits));
        List<Long> held = new ArrayList<>();
        for (int step = 0; step < 400; step++) {
            long hash = Mixing.remix(random.nextInt(40));
            if (random.nextInt(3) == 0) {
                assertEquals(held.remove(Long.valueOf(hash)), filter.removeHash(hash));
            } else if (filter.tryAddHash(hash)) {
                held.add(hash);
            }
            assertEquals(held.contains(hash), filter.mightContainHash(hash));
            assertHolds(filter, held);
            if (step % 20 == 0) {
                assertHolds(Saved.of(filter).read(false), held);
            }
        }
        filter.resize(2 * filter.stats().capacity());
        assertHolds(Saved.of(filter).read(false), held);

        assertTrue(held.stream().allMatch(filter::removeHash));
        assertThat(Saved.of(filter).words()).containsOnly(0);
    }

    @Test
    void aBatchGoesInFromItsRangeThroughGrowthAndUpToARefusal() {
        long[] hashes = Hashes.random(1, 2_000);
        CuckooFilter filter = CuckooFilter.create(wide(100, 4, false, 32).withMaxKeys(800));

        filter.addHashes(hashes, 7, 600);
        assertHolds(filter, Arrays.stream(hashes, 7, 600).boxed().toList());
        int accepted = catchThrowableOfType(FilterFullException.class, () -> filter.addHashes(hashes, 600, 2_000))
                .accepted();

        assertHolds(filter, Arrays.stream(hashes, 7, 600 + accepted).boxed().toList());
        assertThat(filter.stats().keys()).isGreaterThan(filter.stats().capacity());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itDoublesForTheFirstKeyBeyondItsCapacity(boolean inBatches) {
        long[] hashes = Hashes.random(1, 200);
        CuckooFilter filter = CuckooFilter.create(spec(100, 0.01).withMaxKeys(800));
        long slots = Hashes.slots(filter);
        int capacity = (int) filter.stats().capacity();
        BiConsumer<Integer, Integer> add = inBatches
                ? (from, to) -> filter.addHashes(hashes, from, to)
                : (from, to) -> Arrays.stream(hashes, from, to).forEach(filter::addHash);

        add.accept(0, capacity);
        assertThat(Hashes.slots(filter)).isEqualTo(slots);
        add.accept(capacity, capacity + 1);

        assertThat(Hashes.slots(filter)).isEqualTo(2 * slots);
        assertHolds(filter, Arrays.stream(hashes, 0, capacity + 1).boxed().toList());
    }

    @Test
    void aTableOverHalfFullDoublesWhenRepeatsLeaveNoSlot() {
        CuckooFilter filter = CuckooFilter.create(spec(500, 0.01).withMaxKeys(8_000));
        List<Long> held = Arrays.stream(Hashes.random(1, 400))
                .flatMap(hash -> LongStream.of(hash, hash, hash))
                .boxed()
                .toList();

        held.forEach(filter::addHash);

        assertHolds(filter, held);
    }

    @Test
    void aMergeFillsEverySlotAndTheStashOrIsRefused() {
        FilterSpec spec = wide(3, 4, false, 32);
        CuckooFilter filter = CuckooFilter.create(spec);
        long[] hashes = Hashes.random(1, (int) Hashes.slots(filter) + Stash.CAPACITY + 1);
        filter.addHashes(hashes, 0, 5);
        filter.merge(Hashes.filled(spec, Arrays.copyOfRange(hashes, 5, hashes.length - 1)));

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.merge(Hashes.filled(spec, new long[] {hashes[hashes.length - 1]})))
                .withMessageContaining("the two hold " + hashes.length + " keys");
        assertHolds(filter, Arrays.stream(hashes, 0, hashes.length - 1).boxed().toList());
    }

    @Test
    void aMergeWhoseStashedCopiesFindNoPlaceIsRefused() {
        FilterSpec spec = spec(100, 0.01);
        CuckooFilter filter = Hashes.filled(spec, new long[1]);

        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.merge(Hashes.filled(spec, new long[12])))
                .withMessageContaining("repeats crowd");
        assertHolds(filter, List.of(0L));
    }

    @ParameterizedTest
    @CsvSource({"semi-sorted, true", "bucket-slots, 8", "fingerprint-bits, 20"})
    void growingFiltersOfDifferentShapesDoNotMerge(String option, String value) {
        FilterSpec spec = spec(100, 0.01).withMaxKeys(800);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> CuckooFilter.create(spec).merge(CuckooFilter.create(spec.withOption(option, value))))
                .withMessageContaining(option);
    }

    @Test
    void filtersOfAFixedSizeMergeOnlyAtThatSize() {
        CuckooFilter resized = CuckooFilter.create(spec(100, 0.01));
        resized.resize(200);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> CuckooFilter.create(spec(100, 0.01)).merge(resized))
                .withMessageContaining("resize the other alike");
    }

    @Test
    void itIsOverfilledBeyondItsCapacityOrOnceExtraKeysBreakItsTarget() {
        long[] hashes = Hashes.random(1, 200);
        CuckooFilter filter = CuckooFilter.create(spec(100, 0.01));
        int capacity = (int) filter.stats().capacity();
        filter.addHashes(hashes, 0, capacity);
        assertThat(filter.stats().overfilled()).isFalse();
        filter.addHash(hashes[capacity]);
        assertThat(filter.stats().overfilled()).isTrue();

        CuckooFilter narrow = Hashes.filled(wide(100, 4, false, 7), Arrays.copyOf(hashes, 100));
        assertThat(narrow.stats().overfilled()).isFalse();
        narrow.addHash(hashes[100]);
        assertThat(narrow.stats().capacity()).isGreaterThan(100);
        assertThat(narrow.stats().overfilled()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void batchesThatFetchTheirBucketsFirstFindTheirKeys(boolean semiSorted) {
        CuckooFilter tooLargeForTheCache = CuckooFilter.create(wide(3_000_000, 4, semiSorted, 16));
        long[] hashes = new SplittableRandom(1).longs(600).toArray();
        tooLargeForTheCache.addHashes(hashes, 0, 300);
        boolean[] answers = new boolean[600];

        assertEquals(300, tooLargeForTheCache.mightContainHashes(hashes, 0, 600, answers));
        for (int i = 0; i < 600; i++) {
            assertEquals(i < 300, answers[i]);
        }
    }
}
