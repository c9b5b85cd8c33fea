package io.tamis.cuckoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table of over 2 GiB lies in words, and one just under that in bytes. A few million keys reach every part of either. */
@Tag("large")
class BeyondOneArrayTest {
    private static final long TWO_GIB = 1L << 31;
    private static final int KEYS = 2_000_000;

    private final long[] hashes = new SplittableRandom(1).longs(2L * KEYS).toArray();

    @Test
    void keysSurviveADoublingPastTwoGibibytesAndFilesOnBothSides(@TempDir Path folder) throws IOException {
        CuckooFilter filter = CuckooFilter.create(FilterSpec.of(1_600_000_000, 0.01));
        assertThat(filter.stats().bits() / Byte.SIZE).isBetween(TWO_GIB * 97 / 100, TWO_GIB);
        filter.addHashes(hashes, 0, KEYS / 2);
        assertSaves(filter, KEYS / 2, folder.resolve("bytes.tamis"));

        filter.resize(3_000_000_000L);
        assertThat(filter.stats().bits() / Byte.SIZE).isGreaterThan(TWO_GIB);
        Arrays.stream(hashes, KEYS / 2, 2 * KEYS).forEach(filter::addHash);
        assertThat(Arrays.stream(hashes, KEYS, 2 * KEYS).allMatch(filter::removeHash))
                .isTrue();
        assertSaves(filter, KEYS, folder.resolve("words.tamis"));
    }

    private void assertSaves(FilterView filter, int keys, Path file) throws IOException {
        assertHolds(filter, keys);
        FilterFiles.save(filter, file);
        assertHolds(FilterFiles.map(file), keys);
        assertHolds(FilterFiles.load(file), keys);
    }

    private void assertHolds(FilterView filter, int keys) {
        boolean[] answers = new boolean[hashes.length];

        assertThat(filter.stats().keys()).isEqualTo(keys);
        assertThat(Arrays.stream(hashes, 0, keys).allMatch(filter::mightContainHash))
                .isTrue();
        assertThat(filter.mightContainHashes(hashes, 0, keys, answers)).isEqualTo(keys);
        assertThat(filter.mightContainHashes(hashes, KEYS, 2 * KEYS, answers)).isLessThan(KEYS / 10_000);
    }
}
