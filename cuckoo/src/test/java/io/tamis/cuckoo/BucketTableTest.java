package io.tamis.cuckoo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tamis.spi.provider.BitFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BucketTableTest {
    private static final int BUCKETS = 18;

    @ParameterizedTest
    @CsvSource({"2, false", "4, false", "8, false", "4, true"})
    void behavesAsPlainListsAtEveryWidth(int slots, boolean semiSorted) {
        everyWidth(slots, semiSorted).forEach(BucketTableTest::compareWithLists);
    }

    private static void compareWithLists(Geometry geometry) {
        SplittableRandom random = new SplittableRandom(geometry.bucketBits());
        BucketTable table = empty(geometry);
        long[] pool = entries(geometry, random);
        List<List<Long>> plain =
                Stream.<List<Long>>generate(ArrayList::new).limit(BUCKETS).toList();
        int slots = geometry.bucketSlots();
        String where = geometry.toString();
        for (int step = 0; step < 1500; step++) {
            int bucket = random.nextInt(BUCKETS);
            List<Long> list = plain.get(bucket);
            long entry = pool[random.nextInt(pool.length)];
            assertEquals(list.contains(entry), table.matches(bucket, entry) != 0, where);
            if (random.nextInt(4) > 0) {
                assertEquals(list.remove(Long.valueOf(entry)), table.remove(bucket, entry), where);
            } else if (list.size() < slots) {
                list.add(entry);
                table.add(bucket, entry);
            }
            assertEquals(list.size(), table.size(bucket), where);
            assertEquals(list.size() == slots, table.isFull(bucket), where);
        }
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            long[] stored = Arrays.stream(slotsOf(table, bucket))
                    .filter(entry -> entry != 0)
                    .sorted()
                    .toArray();
            assertThat(stored)
                    .as(where)
                    .isEqualTo(plain.get(bucket).stream()
                            .mapToLong(Long::longValue)
                            .sorted()
                            .toArray());
        }
        assertEquals(plain.stream().mapToLong(List::size).sum(), table.countEntries(), where);
    }

    @ParameterizedTest
    @CsvSource({"2, false", "4, false", "8, false", "4, true"})
    void addsToTheEmptierBucketUntilBothAreFull(int slots, boolean semiSorted) {
        everyWidth(slots, semiSorted).forEach(geometry -> {
            BucketTable table = empty(geometry);
            long[] pool = entries(geometry, new SplittableRandom(1));
            for (int added = 1; added <= 2 * slots; added++) {
                assertThat(table.addToEither(3, pool[added % 4], 4, pool[4 + added % 4]))
                        .isTrue();
                assertThat(table.size(3) + table.size(4)).isEqualTo(added);
                assertThat(table.size(3) - table.size(4)).isBetween(-1, 1);
            }
            assertThat(table.addToEither(3, pool[0], 4, pool[4])).isFalse();
            assertThat(Arrays.copyOfRange(pool, 0, 4)).contains(slotsOf(table, 3));
            assertThat(Arrays.copyOfRange(pool, 4, 8)).contains(slotsOf(table, 4));
            assertThat(table.countEntries()).isEqualTo(2L * slots);
        });
    }

    @ParameterizedTest
    @CsvSource({"2, false", "4, false", "8, false", "4, true"})
    @Tag("slow")
    void theInvariantCheckAgreesWithReadingSlotBySlot(int slots, boolean semiSorted) {
        flipEachBitOfABucket(everyWidth(slots, semiSorted));
    }

    @Test
    void theInvariantCheckAgreesForEachKindOfBucket() {
        flipEachBitOfABucket(Stream.of(
                Geometry.of(4, 4, 7, false),
                Geometry.of(4, 4, 11, false),
                Geometry.of(4, 2, 33, false),
                Geometry.of(4, 4, 10, true),
                Geometry.of(4, 4, 23, true),
                Geometry.of(4, 4, 40, true)));
    }

    private static void flipEachBitOfABucket(Stream<Geometry> geometries) {
        Set<Boolean> verdicts = new HashSet<>();
        geometries.forEach(geometry -> {
            int slots = geometry.bucketSlots();
            SplittableRandom random = new SplittableRandom(geometry.bucketBits());
            BucketTable table = empty(geometry);
            long[] pool = entries(geometry, random);
            for (int size = 0; size <= slots; size++) {
                for (int bit = geometry.bucketBits(); bit < 2 * geometry.bucketBits(); bit++) {
                    table.bits.flip(bit, 1, 1);
                    long expected = plainCount(table, geometry, 1);
                    assertEquals(expected, table.countEntries(), geometry::toString);
                    verdicts.add(expected == BucketTable.DAMAGED);
                    table.bits.flip(bit, 1, 1);
                }
                if (size < slots) {
                    table.add(1, pool[random.nextInt(pool.length)]);
                }
            }
        });
        assertThat(verdicts).containsOnly(true, false);
    }

    private static long plainCount(BucketTable table, Geometry geometry, long bucket) {
        if (geometry.semiSorted() && BitFields.read(table.bits.words(), bucket * geometry.bucketBits(), 12) >= 3876) {
            return BucketTable.DAMAGED;
        }
        long[] entries = slotsOf(table, bucket);
        int size = 0;
        while (size < entries.length && entries[size] >>> geometry.tailBits() != 0) {
            size++;
        }
        return Arrays.stream(entries).skip(size).allMatch(entry -> entry == 0) ? size : BucketTable.DAMAGED;
    }

    @Test
    void everyCombinationOfPrefixesSurvivesSemiSorting() {
        BucketTable table = empty(new Geometry(2, 4, 7, 0, true));
        for (int prefixes = 0; prefixes < 1 << 16; prefixes++) {
            long[] entries = new long[4];
            for (int slot = 0; slot < 4; slot++) {
                entries[slot] = ((prefixes >>> (4 * slot)) & 15L) * 8 + slot + 1;
                table.add(1, entries[slot]);
            }
            for (long entry : entries) {
                assertEquals(true, table.remove(1, entry));
            }
        }
        assertThat(table.countEntries()).isZero();
    }

    /** The format orders only the prefixes, so a file from another writer may hold such a bucket. */
    @Test
    void anAddKeepsSemiSortedEntriesWhoseSuffixesAreOutOfOrder() {
        BucketTable table = empty(new Geometry(2, 4, 7, 0, true));
        BitFields.write(table.bits.words(), 12, 9, 1 | (5 << 3) | (3 << 6));
        assertThat(table.countEntries()).isEqualTo(3);
        table.add(0, 2);
        assertThat(slotsOf(table, 0)).containsExactlyInAnyOrder(1, 2, 3, 5);
    }

    private static Stream<Geometry> everyWidth(int slots, boolean semiSorted) {
        return IntStream.rangeClosed(Geometry.minCoreBits(slots), 64)
                .mapToObj(bits -> Geometry.of(BUCKETS, slots, bits, semiSorted));
    }

    private static BucketTable empty(Geometry geometry) {
        return BucketTable.empty(geometry);
    }

    /** The smallest and largest entries, neighbours that differ in one bit, and some random ones. */
    private static long[] entries(Geometry geometry, SplittableRandom random) {
        long smallest = 1L << geometry.tailBits();
        long largest = BitFields.mask(geometry.fingerprintBits());
        long top = Long.highestOneBit(largest);
        long[] pool = {smallest, largest, top, top + 1, largest - 1, smallest + 1, 0, 0};
        for (int i = 6; i < pool.length; i++) {
            pool[i] = (random.nextLong() & largest) | (smallest << 1);
        }
        return pool;
    }

    private static long[] slotsOf(BucketTable table, long bucket) {
        return IntStream.range(0, table.slots)
                .mapToLong(slot -> table.get(bucket, slot))
                .toArray();
    }
}
