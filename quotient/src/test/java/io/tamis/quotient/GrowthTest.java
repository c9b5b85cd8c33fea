package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GrowthTest {
    private static final double TARGET = 0.01;

    @Test
    @Tag("slow")
    void growsToAHundredThousandKeysWhileAThirdAreRemoved() {
        growWithRemoves(100_000, 200_000);
    }

    @Test
    @Tag("large")
    void growsToTenMillionKeysWhileAThirdAreRemoved() {
        growWithRemoves(10_000_000, 2_000_000);
    }

    /** Of every three keys added one is removed, a good while later. Checks the filter at its fullest in each size. */
    private static void growWithRemoves(int maxKeys, int probes) {
        QuotientFilter filter = QuotientFilter.create(Keys.spec(1_000, TARGET).withMaxKeys(maxKeys));
        long firstBits = filter.stats().bits();
        long capacity = filter.stats().capacity();
        long held = 0;
        long added = 0;
        long removed = 0;
        while (held < maxKeys) {
            if (held == capacity) {
                assertHolds(filter, added, removed, probes);
                filter.add(added++);
                assertThat(filter.stats().capacity()).isBetween(2 * capacity - 2, 2 * capacity + 2);
                capacity = filter.stats().capacity();
            } else {
                filter.add(added++);
            }
            held++;
            if (added > 600 && added % 3 == 0 && held < maxKeys) {
                assertThat(filter.remove(3 * removed++)).isTrue();
                held--;
            }
        }
        assertHolds(filter, added, removed, probes);
        assertThat(filter.stats().bits()).isLessThan((long) (9.8 * maxKeys));
        assertThat(firstBits).isLessThan(filter.stats().bits() / 30);
    }

    private static void assertHolds(QuotientFilter filter, long added, long removed, int probes) {
        long lost = LongStream.range(0, added)
                .filter(key -> (key % 3 != 0 || key / 3 >= removed) && !filter.mightContain(key))
                .count();
        assertThat(lost).isZero();
        assertThat(filter.stats().keys()).isEqualTo(added - removed);
        assertThat(filter.stats().overfilled()).isFalse();
        assertThat((double) Keys.found(filter, -probes, 0)).isLessThanOrEqualTo(TARGET * probes);
        Keys.assertRate(filter, filter.stats().expectedFpr(), probes);
    }

    @Test
    @Tag("slow")
    void shrinksAsKeysAreRemovedButNotBelowItsFirstSize() {
        QuotientFilter filter = Keys.filled(Keys.spec(1_000, TARGET).withMaxKeys(64_000), 0, 64_000);
        for (int left = 64_000; left > 0; left -= 500) {
            assertThat(Keys.found(filter, 0, left)).isEqualTo(left);
            assertThat(filter.stats().capacity()).isBetween(1_000L, 4L * left);
            assertThat(LongStream.range(left - 500, left).allMatch(filter::remove))
                    .isTrue();
        }
        assertThat(filter.stats().capacity()).isEqualTo(1_000);
    }

    @Test
    void addsAndRemovesAtTheEdgeOfASizeDoNotResizeBackAndForth() {
        QuotientFilter filter = Keys.filled(Keys.spec(1_000, TARGET).withMaxKeys(64_000), 0, 2_001);
        filter.remove(2_000);
        filter.remove(1_999);
        assertThat(filter.stats().capacity()).isEqualTo(4_000);
    }

    @Test
    void aFilterOfFixedSizeNeverShrinksByItself() {
        QuotientFilter filter = Keys.filled(Keys.spec(1_000, TARGET), 0, 1_000);
        filter.resize(4_000);
        filter.addAll(Keys.range(1_000, 2_000));
        LongStream.range(0, 2_000).forEach(filter::remove);
        assertThat(filter.stats().capacity()).isBetween(4_000L, 4_002L);
    }

    @Test
    void itShrinksAtAQuarterFullToHalfFullAndKeepsItsKeys() {
        QuotientFilter filter = Keys.filled(Keys.spec(100, TARGET).withMaxKeys(1_520), 0, 1_520);
        for (int left = 1_519; left >= 0; left--) {
            assertTrue(filter.remove(left));
            assertEquals(
                    left > 380 ? 1_520 : left > 190 ? 760 : left > 95 ? 380 : 190,
                    filter.stats().capacity());
            if (left % 95 == 0) {
                assertEquals(left, Keys.found(filter, 0, left));
            }
        }
        assertThat(filter.remove(0)).isFalse();
    }
}
