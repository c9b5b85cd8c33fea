package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The table is exact on fingerprints, so it is compared with a plain list of them. */
class FingerprintSetTest {
    private final SplittableRandom random = new SplittableRandom(2);
    private final List<Long> stored = new ArrayList<>();

    static IntStream widths() {
        return IntStream.rangeClosed(1, QuotientShape.MAX_REMAINDER_BITS);
    }

    @ParameterizedTest
    @MethodSource("widths")
    void holdsExactlyWhatWasAddedAndNotRemovedAtEveryWidth(int width) {
        int homes = width > 54 ? 60 : 250;
        churn(new FingerprintSet(homes / 64 + 2, width), width, homes, 1, 300);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 40})
    void staysExactWhenOffsetsSaturateAndRunsSpill(int copies) {
        // More entries than homes: runs lie hundreds of slots from home, and the table fills to its very last slot.
        int highestOffset = churn(new FingerprintSet(32, 7), 7, 1_300, copies, 2_100);
        assertThat(highestOffset).isEqualTo(Slots.SATURATED);
    }

    @Test
    void refusesOneCopyTooManyAndStillTakesItsNeighbours() {
        FingerprintSet set = new FingerprintSet(3, 7);
        for (int copy = 0; copy < FingerprintSet.MAX_COPIES; copy++) {
            assertThat(add(set, 5_000)).isTrue();
        }
        assertThat(add(set, 5_000)).isFalse();
        assertThat(set.obstacleTo(5_000)).isEqualTo(Obstacle.TOO_MANY_COPIES);
        assertThat(add(set, 5_001)).isTrue();
        assertMatches(set, 7, 64);
    }

    @Test
    void refusesARunBeyondTheLimit() {
        FingerprintSet set = new FingerprintSet(20, 11);
        for (int remainder = 0; remainder < FingerprintSet.MAX_RUN; remainder++) {
            assertThat(add(set, (63L << 11) + remainder)).isTrue();
        }
        assertThat(add(set, (63L << 11) + 2_000)).isFalse();
        assertThat(set.obstacleTo((63L << 11) + 2_000)).isEqualTo(Obstacle.RUN_TOO_LONG);
        assertThat(add(set, 64L << 11)).isTrue();
        assertMatches(set, 11, 128);
    }

    @Test
    @Tag("large")
    void slotsBeyondFourBillionAreOrdinary() {
        FingerprintSet set = new FingerprintSet((1 << 26) + 64, 1);
        for (int i = 0; i < 2_500; i++) {
            assertThat(add(set, 2 * ((1L << 32) - 1_000) + random.nextInt(4_000)))
                    .isTrue();
        }
        for (int i = 0; i < 1_000; i++) {
            removeOne(set);
        }
        assertThat(stored).allMatch(set::contains);
        assertThat(contents(set)).isEqualTo(stored.stream().sorted().toList());
    }

    @Test
    void aRebuildTakesTheLongestRunAndRefusesALongerOne() {
        FingerprintSet longest = new FingerprintSet(20, 11);
        FingerprintSet oneMore = new FingerprintSet(1, 11);
        LongStream.range(0, FingerprintSet.MAX_RUN).forEach(longest::add);
        oneMore.add(2_000);

        assertThat(new SortedFiller(20, 11).fill(longest.cursor(), new FingerprintSet(1, 11).cursor()))
                .isTrue();
        assertThat(new SortedFiller(20, 11).fill(longest.cursor(), oneMore.cursor()))
                .isFalse();
    }

    /** Fills the table, empties it, and compares all along. Returns the highest offset seen. */
    private int churn(FingerprintSet set, int width, int homes, int copies, int offers) {
        int highestOffset = 0;
        for (int step = 0; step < offers / copies; step++) {
            long fingerprint = random.nextLong((long) homes << width);
            for (int copy = 0; copy < copies; copy++) {
                add(set, fingerprint);
            }
            if (step % 4 == 0) {
                removeOne(set);
                add(set, random.nextLong((long) homes << width));
            }
            if (step % (offers / copies / 8) == 0) {
                assertMatches(set, width, homes);
            }
        }
        for (int block = 0; block < set.slots().blockCount(); block++) {
            highestOffset = Math.max(highestOffset, set.slots().offset(block));
        }
        while (!stored.isEmpty()) {
            if (stored.size() % (offers / 8) == 0) {
                assertMatches(set, width, homes);
            }
            long other = random.nextLong((long) homes << width);
            removeOne(set);
            assertThat(set.remove(other)).isEqualTo(stored.remove(Long.valueOf(other)));
        }
        assertMatches(set, width, homes);
        for (int word = 0; word < set.slots().blockWords().length(); word++) {
            assertThat(set.slots().blockWords().get(word)).isZero();
        }
        return highestOffset;
    }

    private boolean add(FingerprintSet set, long fingerprint) {
        boolean expected = set.obstacleTo(fingerprint) == Obstacle.NONE;
        assertThat(set.add(fingerprint)).isEqualTo(expected);
        if (expected) {
            stored.add(fingerprint);
        }
        return expected;
    }

    private void removeOne(FingerprintSet set) {
        assertThat(set.remove(stored.remove(random.nextInt(stored.size())))).isTrue();
    }

    private void assertMatches(FingerprintSet set, int width, int homes) {
        Collections.sort(stored);
        Set<Long> distinct = new HashSet<>(stored);
        assertThat(contents(set)).isEqualTo(stored);
        assertThat(set.size()).isEqualTo(stored.size());
        assertThat(set.distinct()).isEqualTo(distinct.size());
        assertThat(stored).allMatch(set::contains);
        for (long fingerprint : stored) {
            long near = fingerprint ^ (1L << random.nextInt(width + 1));
            if (near < (long) homes << width) {
                assertThat(set.contains(near)).isEqualTo(distinct.contains(near));
            }
        }

        int blocks = set.slots().blockCount();
        SortedFiller filler = new SortedFiller(blocks, width);
        assertThat(filler.fill(set.cursor(), new FingerprintSet(1, width).cursor()))
                .isTrue();
        FingerprintSet copy = filler.finish();
        assertThat(contents(copy)).isEqualTo(stored);
        assertThat(copy.distinct()).isEqualTo(distinct.size());
        for (int block = 0; block < blocks; block++) {
            assertThat(List.of(set.slots().offset(block), copy.slots().offset(block)))
                    .containsOnly(expectedOffset(block, width));
        }
    }

    private int expectedOffset(int block, int width) {
        long next = 0;
        for (long fingerprint : stored) {
            if (fingerprint >>> width < 64L * block) {
                next = Math.max(next, fingerprint >>> width) + 1;
            }
        }
        return (int) Math.min(255, Math.max(0, next - 64L * block));
    }

    private static List<Long> contents(FingerprintSet set) {
        List<Long> contents = new ArrayList<>();
        FingerprintCursor cursor = set.cursor();
        for (long next = cursor.next(); next != FingerprintCursor.END; next = cursor.next()) {
            contents.add(next);
        }
        return contents;
    }
}
