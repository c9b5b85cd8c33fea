package io.tamis.cuckoo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The specialized lookups against the plain one, on a table in plain words. */
class DirectLookupTest {
    private static final int KEYS = 150;

    @Test
    void everyKindOfFilterAnswersAsThePlainTableAtEveryWidth() throws IOException {
        Set<String> kinds = new HashSet<>();
        for (int slots : new int[] {2, 4, 8}) {
            for (int width = Geometry.minCoreBits(slots); width <= 64; width++) {
                FilterSpec spec = FilterSpec.of(KEYS, 0.01)
                        .withOption("bucket-slots", "" + slots)
                        .withOption("fingerprint-bits", "" + width);
                CuckooTable table = new CuckooTable((CuckooShape) new CuckooProvider().plan(spec));
                DirectLookup direct = table.direct();
                kinds.add(direct == null ? "none" : direct.getClass().getSimpleName());
                compareWithPlainWords(spec, width);
            }
        }
        assertThat(kinds).containsOnly("Bytes", "Bits", "Halves", "none");
    }

    private static void compareWithPlainWords(FilterSpec spec, int width) throws IOException {
        long[] hashes = new SplittableRandom(width).longs(4 * KEYS).toArray();
        CuckooFilter shared = CuckooFilter.create(spec);
        shared.addHashes(hashes, 0, KEYS);
        FilterView plain = Saved.of(shared).read(true);
        boolean[] expected = new boolean[hashes.length];
        for (int i = 0; i < hashes.length; i++) {
            expected[i] = plain.mightContainHash(hashes[i]);
            assertTrue(expected[i] || i >= KEYS);
        }
        byte[] file = FilterFiles.toBytes(shared);
        for (FilterView filter : List.of(
                shared,
                FilterFiles.reader().singleThreaded().fromBytes(file),
                FilterFiles.reader().frozen().fromBytes(file),
                FilterFiles.reader().wrap(ByteBuffer.wrap(file)))) {
            boolean[] answers = new boolean[hashes.length];
            filter.mightContainHashes(hashes, 0, hashes.length, answers);
            assertArrayEquals(expected, answers, spec::toString);
            for (int i = 0; i < hashes.length; i++) {
                assertEquals(expected[i], filter.mightContainHash(hashes[i]), spec::toString);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theDirectLookupIsUsedOnlyWhileTheStashIsEmpty(boolean singleThreaded) {
        FilterSpec spec = FilterSpec.of(KEYS, 1e-3);
        CuckooTable table =
                new CuckooTable((CuckooShape) new CuckooProvider().plan(singleThreaded ? spec.singleThreaded() : spec));
        CuckooFilter filter = CuckooFilter.of(table);
        long[] hashes = new SplittableRandom(1).longs(2 * KEYS).toArray();
        int added = 0;
        while (filter.tryAddHash(hashes[added])) {
            added++;
        }
        assertThat(table.direct()).isNull();
        assertThat(table.frozen(false)).isNotInstanceOf(CuckooView.class);

        for (int removed = 0; removed < added; removed++) {
            for (int i = removed; i < added; i++) {
                assertTrue(filter.mightContainHash(hashes[i]));
            }
            assertTrue(filter.removeHash(hashes[removed]));
        }
        assertThat(table.frozen(false)).isInstanceOf(CuckooView.class);
    }
}
