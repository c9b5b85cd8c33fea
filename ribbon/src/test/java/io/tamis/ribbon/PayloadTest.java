package io.tamis.ribbon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.RefusedSpecException;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Words;
import io.tamis.tck.Payload;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The saved words, read as docs/format/ribbon.md describes them. */
class PayloadTest {
    private static final long[] HASHES = new SplittableRandom(1).longs(9_000).toArray();
    private static final int KEYS = 6_000;

    private static FilterView built(double fpr) {
        return RibbonFilterTest.built(FilterSpec.of(KEYS, fpr), Arrays.copyOf(HASHES, KEYS));
    }

    private static boolean documentedLookup(Map<String, Long> layout, long[] words, long hash) {
        int layers = (int) words[2];
        int thresholds = 2 + layers;
        long blocks = layout.get("blocks");
        long width = layout.get("fingerprint-bits");
        long narrow = layout.get("narrow-blocks");
        long state = Mixing.remix(hash + words[0]);
        long first = 0;
        long start;
        for (int layer = 0; ; layer++) {
            long size = layer < layers - 1 ? 2 * words[3 + layer] : blocks - first;
            start = 64 * first + Mixing.reduce(state, 64 * size - 63);
            int threshold = (int) (words[thresholds + (int) (start / 128 / 32)] >>> (start / 128 % 32 * 2)) & 3;
            if (start % 128 >= new int[] {0, 17, 38, 128}[threshold]) {
                break;
            }
            first += size;
            state = Mixing.remix(state + 0x9e3779b97f4a7c15L);
        }
        long mask = state * 0xd1342543de82ef95L | 1;
        long rest = (state * 0x9e3779b97f4a7c15L) >>> 32;
        long bits = start / 64 < narrow ? width - 1 : width;
        for (int i = 0; i < 64; i++) {
            long block = (start + i) / 64;
            for (int bit = 0; bit < bits; bit++) {
                long word =
                        words[(int) (thresholds + (blocks + 63) / 64 + block * width - Math.min(block, narrow) + bit)];
                rest ^= (mask >>> i & word >>> ((start + i) % 64) & 1) << bit;
            }
        }
        return rest % (1L << bits) == 0;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.6, 0.45, 0.2, 0.125001, 0.01, 1e-4, 3e-10})
    void itAnswersAsDocumented(double fpr) throws IOException {
        FilterView view = built(fpr);
        Payload payload = Payload.of(view);
        Map<String, Long> layout = view.spec().layout("ribbon");
        assertThat(payload.words()[2]).as("layers").isGreaterThan(1);
        FilterView loaded = payload.read();
        boolean[] answers = new boolean[HASHES.length];
        int found = loaded.mightContainHashes(HASHES, 3, HASHES.length, answers);
        for (int i = 3; i < HASHES.length; i++) {
            boolean expected = documentedLookup(layout, payload.words(), HASHES[i]);
            assertThat(answers[i] == expected
                            && loaded.mightContainHash(HASHES[i]) == expected
                            && (expected || i >= KEYS))
                    .isTrue();
            found -= expected ? 1 : 0;
        }
        assertThat(found).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "1, -1, number of keys",
        "1, 6001, number of keys",
        "2, 0, number of layers",
        "2, 13, number of layers",
        "3, 0, buckets",
        "3, 48, buckets"
    })
    void anImpossibleFieldIsRefused(int word, long value, String cause) throws IOException {
        Payload payload = Payload.of(built(0.01));
        payload.words()[word] = value;
        assertThatExceptionOfType(DamagedFilterException.class)
                .isThrownBy(payload::read)
                .withMessageContaining(cause);
    }

    @Test
    void aLastLayerThatBumpsIsRefusedWhereverItDoes() throws IOException {
        FilterView view = built(0.01);
        long[] words = Payload.of(view).words();
        int thresholds = 2 + (int) words[2];
        long firstBucket = Arrays.stream(words, 3, thresholds).sum();
        for (long bit = 2 * firstBucket; bit < 128; bit++) {
            Payload payload = Payload.of(view);
            payload.words()[thresholds + (int) bit / 64] |= 1L << bit;
            assertThatIOException().isThrownBy(payload::read).withMessageContaining("last layer bumps");
        }
    }

    @Test
    void aBumpIsFoundInAnyLaterWordOfTheThresholds() {
        for (int bucket = 0; bucket < 100; bucket++) {
            Words thresholds = Words.allocate(4);
            Thresholds.set(thresholds, bucket * Thresholds.BUCKET_ROWS, 1);

            assertThat(Thresholds.bumpNoneFrom(thresholds, 40 * Thresholds.BUCKET_ROWS))
                    .isEqualTo(bucket < 40);
        }
    }

    @Test
    void aLayerThatLeavesNoBlockForTheLastIsRefused() throws IOException {
        FilterView view = built(0.01);
        long blocks = view.spec().layout("ribbon").get("blocks");
        Payload payload = Payload.of(view);
        payload.words()[3] = (blocks + 1) / 2;

        assertThatIOException().isThrownBy(payload::read).withMessageContaining("from 1 to " + (blocks - 1) / 2);
    }

    @Test
    void theLargestTableThatABuilderCanMakeIsAPossibleLayout() {
        RibbonShape largest = RibbonShape.size(FilterSpec.of(1_000, 0.01)).holding(CollectingBuilder.MOST_HASHES);
        assertThat(RibbonShape.restore(largest.spec(), largest.layout())).isEqualTo(largest);
    }

    @ParameterizedTest
    @CsvSource({"6000, 93, 7, 0", "0, 0, 7, 0", "0, 9, 33, 0", "0, 9, 7, 9", "0, 9, 1, 1"})
    void anImpossibleLayoutIsRefused(long keys, long blocks, long width, long narrow) {
        FilterSpec spec = FilterSpec.of(keys, 0.01)
                .withLayout("ribbon", Map.of("blocks", blocks, "fingerprint-bits", width, "narrow-blocks", narrow));
        assertThatExceptionOfType(RefusedSpecException.class).isThrownBy(() -> Filters.plan("ribbon", spec));
    }
}
