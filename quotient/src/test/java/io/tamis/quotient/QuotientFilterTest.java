package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotientFilterTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 8, 10, 11, 16, 21, 32, 33, 40, 47})
    @Tag("slow")
    void remaindersOfAnyWidthLoseNoKeyAndFollowTheModel(int width) {
        QuotientFilter filter =
                Keys.filled(Keys.spec(19_000, 0.01).withOption("remainder-bits", "" + width), 0, 19_000);
        assertThat(Keys.found(filter, 0, 19_000)).isEqualTo(19_000);
        double fpr = -Math.expm1(-0.95 / Math.pow(2, width));
        // The filter's own rate strays from the model by under 1 / sqrt(keys), so few probes may see it.
        Keys.assertRate(filter, fpr, width < 7 ? 2_000 : 200_000);
    }

    @Test
    void refusesAtLoad98AndSaysWhatToDo() {
        QuotientFilter filter = Keys.filled(Keys.spec(9_500, 0.01), 0, 9_800);
        assertThat(filter.stats().overfilled()).isTrue();
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.add(-1))
                .withMessageContainingAll("full at 9800 keys", "withMaxKeys");
        assertThat(Keys.found(filter, 0, 9_800)).isEqualTo(9_800);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 16})
    @Tag("slow")
    void copiesFillThePlanAndComeOutOneByOne(int copies) {
        int keys = 96_000 / copies;
        QuotientFilter filter = QuotientFilter.create(Keys.spec(96_000, 0.001));
        for (int copy = 0; copy < copies; copy++) {
            filter.addAll(Keys.range(0, keys));
        }
        Keys.assertRate(filter, filter.stats().expectedFpr(), 200_000);
        for (int copy = 0; copy < copies; copy++) {
            assertThat(Keys.found(filter, 0, keys)).isEqualTo(keys);
            assertThat(LongStream.range(0, keys).allMatch(filter::remove)).isTrue();
        }
        assertThat(Keys.found(filter, 0, keys)).isZero();
    }

    @Test
    void aKeyInTheLastSlotTakesAllItsCopiesAndKeepsNoOtherKeyOut() {
        QuotientFilter filter = QuotientFilter.create(Keys.spec(1_064, 0.01));
        long hot = hashesNearTheEnd(filter, 1)[0];
        assertThat(offer(filter, hot, 100_000)).isEqualTo(64);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.addHash(hot))
                .withMessageContainingAll("64 times", "addIfAbsent");
        filter.addAll(Keys.range(0, 1_000));
        for (int copy = 0; copy < 64; copy++) {
            assertThat(filter.removeHash(hot)).isTrue();
        }
        assertThat(filter.mightContainHash(hot)).isFalse();
        assertThat(Keys.found(filter, 0, 1_000)).isEqualTo(1_000);
    }

    @Test
    void aFullSpillAreaGrowsTheTableOnlyWhenItIsOverHalfFull() {
        QuotientFilter filter = QuotientFilter.create(Keys.spec(4_000, 0.01).withMaxKeys(64_000));
        long bits = filter.stats().bits();
        long[] hot = hashesNearTheEnd(filter, 8);
        long accepted = LongStream.of(hot).map(hash -> offer(filter, hash, 64)).sum();
        assertThat(accepted).isBetween(256L, 400L);
        assertThat(filter.stats().bits()).isEqualTo(bits);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.addHash(hot[7]))
                .withMessageContaining("end of the table");

        LongStream.range(0, 2_000).forEach(filter::tryAddHash);
        filter.addHash(hot[7]);
        assertThat(filter.stats().capacity()).isEqualTo(8_000);
    }

    @Test
    void shrinkingStopsAtTheSizeThatCopiesStillFit() {
        QuotientFilter filter = QuotientFilter.create(Keys.spec(64_000, 0.01));
        long[] hot = hashesNearTheEnd(filter, 6);
        LongStream.of(hot).forEach(hash -> assertThat(offer(filter, hash, 64)).isEqualTo(64));
        filter.resize(0);
        assertThat(filter.stats().capacity()).isBetween(8_000L, 16_000L);
        assertThat(LongStream.of(hot).allMatch(filter::mightContainHash)).isTrue();
    }

    @Test
    void ofTwoKeysWithOneFingerprintTheOtherStays() {
        QuotientFilter filter = Keys.filled(Keys.spec(100, 0.01), 0, 1);
        long twin = LongStream.range(1, 1_000_000)
                .filter(filter::mightContain)
                .findFirst()
                .orElseThrow();
        filter.add(twin);
        assertThat(filter.remove(0)).isTrue();
        assertThat(filter.mightContain(twin)).isTrue();
    }

    @Test
    void resizingChangesTheSizeAndNoAnswer() {
        QuotientFilter filter = Keys.filled(Keys.spec(16_000, 0.01), 0, 1_900);
        boolean[] before = Keys.answers(filter, -50_000, 1_900);
        long[][] askedAndGot = {{16_001, 32_000}, {0, 2_000}, {1_000_000, 1_024_000}, {2_001, 4_000}, {4_000, 4_000}};
        for (long[] step : askedAndGot) {
            filter.resize(step[0]);
            assertThat(filter.stats().capacity()).isBetween(step[1], step[1] + 100);
            assertThat(Keys.answers(filter, -50_000, 1_900)).isEqualTo(before);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> filter.resize(1_100_000))
                .withMessageContainingAll("no remainder bit is left", "withMaxKeys");

        filter.addAll(Keys.range(1_900, 16_000));
        assertThat(filter.stats().overfilled()).isFalse();
    }

    @Test
    @Tag("slow")
    void mergesFiltersOfAnySizesIntoTheFilterOfTheirUnion() {
        FilterSpec spec = Keys.spec(100, 0.01).withMaxKeys(50_000);
        boolean[] union = Keys.answers(Keys.filled(spec, 0, 20_000), -100_000, 20_000);
        for (int split : new int[] {0, 1, 300, 10_000, 19_990, 20_000}) {
            QuotientFilter filter = Keys.filled(spec, 0, split);
            filter.merge(Keys.filled(spec, split, 20_000).freeze());
            assertThat(Keys.answers(filter, -100_000, 20_000)).isEqualTo(union);
            assertThat(filter.stats().keys()).isEqualTo(20_000);
            assertThat(filter.stats().capacity()).isBetween(25_000L, 25_001L);
        }
    }

    @Test
    void aMergeThatDoesNotFitChangesNothing() {
        FilterSpec narrow = Keys.spec(1_000, 0.01).withOption("remainder-bits", "2");
        QuotientFilter full = Keys.filled(narrow, 0, 1_000);
        full.merge(Keys.filled(narrow, 1_000, 2_000));
        assertThat(full.stats().overfilled()).isTrue();
        assertMergeRefused(full, Keys.filled(narrow, 2_000, 3_000), "no remainder bit");

        QuotientFilter repeated = Keys.filled(Keys.spec(1_000, 0.01), 0, 100);
        QuotientFilter other = Keys.filled(repeated.spec(), 100, 200);
        offer(repeated, 7, 40);
        offer(other, 7, 25);
        assertMergeRefused(repeated, other, "64 times");
    }

    @Test
    void batchesKeepToTheirRange() {
        long[] hashes = new SplittableRandom(1).longs(900).toArray();
        QuotientFilter filter = QuotientFilter.create(Keys.spec(700, 1e-9));
        boolean[] answers = new boolean[900];
        boolean[] expected = new boolean[900];
        Arrays.fill(expected, 200, 800, true);

        filter.addHashes(hashes, 100, 800);

        assertThat(filter.stats().keys()).isEqualTo(700);
        assertThat(filter.mightContainHashes(hashes, 200, 900, answers)).isEqualTo(600);
        assertThat(answers).isEqualTo(expected);
    }

    @Test
    void copiesOfAKeyNeitherGrowAFullFilterNorAreBlamedOnItsSize() {
        QuotientFilter filter = Keys.filled(Keys.spec(190, 0.01).withMaxKeys(1_520), 0, 126);

        assertThat(offer(filter, 7, 65)).isEqualTo(64);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.addHash(7))
                .withMessageContaining("64 times");
        assertThat(filter.stats().capacity()).isEqualTo(190);
    }

    @Test
    void anAddThatDoesNotFitTheDoubledTableEitherIsRefused() {
        // Each doubling moves the last homes twice as far, but adds few slots behind them.
        FilterSpec spec = Keys.spec(950, 0.01).withMaxKeys(60_800);
        QuotientFilter filter = Keys.filled(spec, 0, 500);
        long[] hot = hashesNearTheEnd(filter, 6);

        long[] accepted =
                LongStream.of(hot).map(hash -> offer(filter, hash, 64)).toArray();

        assertThat(LongStream.of(accepted).sum())
                .isLessThan(6 * 64)
                .isEqualTo(filter.stats().keys() - 500);
        assertThat(Keys.found(filter, 0, 500)).isEqualTo(500);
    }

    @Test
    void aMergeFillsATableToItsLimitBeforeItDoubles() {
        FilterSpec spec = Keys.spec(950, 0.01);
        QuotientFilter filter = Keys.filled(spec, 0, 500);
        filter.merge(Keys.filled(spec, 500, 980));

        assertThat(filter.stats().capacity()).isEqualTo(950);
        assertThat(Keys.found(filter, 0, 980)).isEqualTo(980);
    }

    @Test
    void statsTellTheShareOfFingerprintsInUseAndWhenItPassesTheTarget() {
        QuotientFilter filter = Keys.filled(Keys.spec(95, 0.5).withOption("remainder-bits", "20"), 0, 95);
        filter.resize(380);

        assertThat(filter.stats().expectedFpr()).isEqualTo(95.0 / (100 << 20));
        assertThat(filter.stats().overfilled()).isFalse();
        filter.add(95);
        assertThat(filter.stats().overfilled()).isTrue();

        assertThat(filter.remove(95)).isTrue();
        assertThat(filter.remove(94)).isTrue();
        filter.addAll(Keys.range(0, 10));
        assertThat(filter.stats().overfilled()).as("with copies only").isFalse();
    }

    @Test
    void aSavedFilterLoadsWithItsKeys() throws IOException {
        QuotientFilter filter = Keys.filled(Keys.spec(100, 0.01).withMaxKeys(2_000), 0, 700);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        FilterFiles.writer().save(filter, file);
        QuotientFilter loaded =
                FilterFiles.reader().load(new ByteArrayInputStream(file.toByteArray()), QuotientFilter.class);

        assertThat(Keys.found(loaded, 0, 700)).isEqualTo(700);
        assertThat(loaded.stats()).isEqualTo(filter.stats());
    }

    private static void assertMergeRefused(QuotientFilter filter, QuotientFilter other, String reason) {
        FilterStats stats = filter.stats();
        boolean[] answers = Keys.answers(filter, 0, 3_000);
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> filter.merge(other))
                .withMessageContaining(reason);
        assertThat(filter.stats()).isEqualTo(stats);
        assertThat(Keys.answers(filter, 0, 3_000)).isEqualTo(answers);
    }

    private static long offer(QuotientFilter filter, long hash, int times) {
        return LongStream.range(0, times).filter(i -> filter.tryAddHash(hash)).count();
    }

    /** Hashes of different fingerprints whose home is the filter's last home slot, or the one before it. */
    private static long[] hashesNearTheEnd(QuotientFilter filter, int count) {
        QuotientTable table = new QuotientTable((QuotientShape) new QuotientProvider().plan(filter.spec()));
        long firstHome = table.shape().homes() - (count == 1 ? 1 : 2);
        return LongStream.iterate(1L << 32, hash -> hash + 1)
                .filter(hash -> table.set().homeOf(table.fingerprint(hash)) >= firstHome)
                .filter(hash -> !table.contains(hash) && table.add(table.fingerprint(hash)))
                .limit(count)
                .toArray();
    }

    /** Sizes round up to whole blocks, so a small table may have more room to spill than one of twice its size. */
    @Test
    void aCopyThatTheDoubledTableHasNoRoomForEitherIsRefused() {
        int refusedOverHalfFull = 0;
        for (int keys = 100; keys < 200; keys += 9) {
            QuotientFilter filter = QuotientFilter.create(Keys.spec(keys, 0.01).withMaxKeys(64_000));
            long accepted = LongStream.of(hashesNearTheEnd(filter, 8))
                    .map(hash -> offer(filter, hash, 64))
                    .sum();

            assertThat(filter.stats().keys()).isEqualTo(accepted).isLessThan(8 * 64);
            refusedOverHalfFull += accepted > filter.stats().capacity() / 2 ? 1 : 0;
        }
        assertThat(refusedOverHalfFull).isPositive();
    }
}
