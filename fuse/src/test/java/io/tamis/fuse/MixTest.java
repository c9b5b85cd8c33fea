package io.tamis.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.table.TableView;
import io.tamis.spi.internal.table.Views;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One multiplication is enough for the false-positive rate. Each bound is five standard deviations. */
class MixTest {
    private static final int PROBES = 1 << 18;

    private static FilterView build(long[] hashes, int width) {
        FilterBuilder builder =
                FuseFilter.builder(FilterSpec.of(hashes.length, 0.01).withOption("fingerprint-bits", "" + width));
        builder.addHashes(hashes, 0, hashes.length);
        return builder.build();
    }

    private static Slots slotsOf(FilterView filter) {
        return Views.withSnapshot((TableView) filter, table -> ((FuseTable) table).slots);
    }

    private static void assertRate(long hits, int bits) {
        double expected = Math.scalb((double) PROBES, -bits);
        assertThat((double) hits).isCloseTo(expected, within(5 * Math.sqrt(expected)));
    }

    /** No test can wait for a false positive of 32 bits. But every ten of them must match as often as ten random bits. */
    @ParameterizedTest
    @ValueSource(ints = {1000, 30_000, 500_000})
    void everyPartOfAWideFingerprintMatchesByChanceAlone(int keys) {
        SplittableRandom random = new SplittableRandom(keys);
        Slots slots = slotsOf(build(random.longs(keys).toArray(), 32));
        long[] differences = random.longs(PROBES)
                .map(hash -> slots.difference(slots.mix.apply(hash)))
                .toArray();

        assertThat(slots.mix.multiplies()).isTrue();
        for (int lowest = 0; lowest <= 22; lowest++) {
            long part = 1023L << lowest;
            assertRate(
                    Arrays.stream(differences)
                            .filter(bits -> (bits & part) == 0)
                            .count(),
                    10);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "top 16 bits shared, true",
        "low 3 bits shared, true",
        "low 4 bits shared, false",
        "low 16 bits shared, false",
        "all but two of the low 40 bits shared, false"
    })
    void theHashesOfOneShardBuildAndKeepTheRate(String shard, boolean multiplies) {
        long free = switch (shard) {
            case "top 16 bits shared" -> -1L >>> 16;
            case "low 3 bits shared" -> -1L << 3;
            case "low 4 bits shared" -> -1L << 4;
            case "low 16 bits shared" -> -1L << 16;
            default -> -1L << 40 | 3;
        };
        long[] hashes = new SplittableRandom(3)
                .longs(2L * PROBES)
                .map(hash -> (hash & free) | (0x123456789abcdef5L & ~free))
                .distinct()
                .toArray();

        assertThat(assertKeysAndRate(hashes).multiplies()).isEqualTo(multiplies);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 1000, 1L << 32})
    void soDoNumbersThatWereNeverHashed(long step) {
        assertKeysAndRate(LongStream.range(0, 2L * PROBES).map(i -> i * step).toArray());
    }

    private static Mix assertKeysAndRate(long[] hashes) {
        int keys = 20_000;
        FilterView filter = build(Arrays.copyOf(hashes, keys), 8);
        boolean[] answers = new boolean[hashes.length];

        assertThat(filter.mightContainHashes(hashes, 0, keys, answers)).isEqualTo(keys);
        assertRate(filter.mightContainHashes(hashes, keys, keys + PROBES, answers), 8);
        return slotsOf(filter).mix;
    }
}
