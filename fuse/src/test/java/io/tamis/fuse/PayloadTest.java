package io.tamis.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.table.PackedBits;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Words;
import io.tamis.tck.Payload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Built filters against a reader written from docs/format/fuse.md. */
class PayloadTest {
    private static final FilterSpec SPEC = FilterSpec.of(300, 0.01).withHasher(KeyHasher.fast());
    private static final long[] HASHES = new SplittableRandom(1).longs(700).toArray();

    private static FilterView build(FilterSpec spec, int keys) {
        FilterBuilder builder = FuseFilter.builder(spec);
        builder.addHashes(HASHES, 3, 3 + keys / 2);
        Arrays.stream(HASHES, 3 + keys / 2, 3 + keys).forEach(builder::addHash);
        return builder.build();
    }

    private static long[] wordsOf(FilterView filter) throws IOException {
        List<Words> sections = new ArrayList<>();
        new FuseProvider().write(filter, (spec, payload) -> sections.addAll(payload));
        return sections.stream()
                .flatMapToLong(section -> IntStream.range(0, section.length()).mapToLong(section::get))
                .toArray();
    }

    private static boolean documentedAnswer(Map<String, Long> layout, long[] words, long hash) {
        long f = layout.get("fingerprint-bits");
        long b = layout.get("segment-bits");
        long length = 1L << b;
        long m = words[2] == 1 ? hash * words[0] : Mixing.remix(hash + words[0]);
        long first = ((m >>> 24) * layout.get("segments")) >>> (40 - b);
        long second = (first + length) ^ ((m >>> 18) & (length - 1));
        long third = (first + 2 * length) ^ (m & (length - 1));
        long xor = 0;
        for (long slot : new long[] {first, second, third}) {
            for (int i = 0; i < f; i++) {
                long bit = slot * f + i;
                xor ^= ((words[3 + (int) (bit / 64)] >>> (bit % 64)) & 1) << i;
            }
        }
        return xor == (words[2] == 1 ? (m ^ (m >>> 32)) & ((1L << f) - 1) : (m * 0x9e3779b97f4a7c15L) >>> (64 - f));
    }

    static IntStream widths() {
        return IntStream.rangeClosed(1, 32);
    }

    /** On the heap most widths get a {@link FuseView}, and in a buffer all are read by {@link Slots}. */
    @ParameterizedTest
    @MethodSource("widths")
    void builtLoadedAndMappedFiltersAnswerAsDocumented(int width, @TempDir Path folder) throws IOException {
        FilterSpec spec = SPEC.withOption("fingerprint-bits", "" + width);
        FilterView filter = build(width == 7 ? spec.singleThreaded() : spec, 300);
        Path file = folder.resolve("fuse.tamis");
        try (OutputStream out = Files.newOutputStream(file)) {
            FilterFiles.writer().save(filter, out);
        }
        Map<String, Long> layout = filter.spec().layout("fuse");
        long[] words = wordsOf(filter);
        boolean[] expected = new boolean[HASHES.length];
        for (int i = 3; i < HASHES.length; i++) {
            expected[i] = documentedAnswer(layout, words, HASHES[i]);
            assertTrue(expected[i] || i >= 303);
        }

        FilterView loaded = FilterFiles.load(file);
        FilterView wrapped = FilterFiles.reader().wrap(ByteBuffer.wrap(Files.readAllBytes(file)));
        assertEquals(width <= 25, filter instanceof FuseView && loaded instanceof FuseView);

        for (FilterView view : List.of(filter, loaded, wrapped, FilterFiles.map(file))) {
            boolean[] answers = new boolean[HASHES.length];
            int found = view.mightContainHashes(HASHES, 3, HASHES.length, answers);
            assertArrayEquals(expected, answers);
            for (int i = 3; i < HASHES.length; i++) {
                assertEquals(expected[i], view.mightContainHash(HASHES[i]));
                found -= expected[i] ? 1 : 0;
            }
            assertEquals(0, found);
            assertThat(view.stats().keys()).isEqualTo(300);
            assertThat(view.stats().bits()).isEqualTo(64L * (words.length - 3));
        }
    }

    @Test
    void aSetThatTheFirstSeedDoesNotPeelIsFoundUnderALaterOne() throws IOException {
        int reseeded = 0;
        long firstSeed = wordsOf(build(SPEC, 2))[0];
        Map<String, Long> layout = Map.of("fingerprint-bits", 9L, "segment-bits", 5L, "segments", 3L);
        for (int keys = 105; keys < 125; keys++) {
            FilterView filter = build(SPEC.withKeys(keys).withLayout("fuse", layout), keys);
            long[] words = wordsOf(filter);
            reseeded += words[0] == firstSeed ? 0 : 1;

            for (int i = 3; i < 3 + keys; i++) {
                assertTrue(filter.mightContainHash(HASHES[i]) && documentedAnswer(layout, words, HASHES[i]));
            }
            assertEquals(keys, filter.mightContainHashes(HASHES, 3, 3 + keys, new boolean[3 + keys]));
        }
        assertThat(reseeded).isBetween(1, 19);
    }

    @Test
    void aFilterOfLayoutOneKeepsItsAnswersWhenItIsCopiedOrSavedAgain() throws IOException {
        Path file = Path.of("src/test/resources/format-1/fuse.tamis");
        FilterView old = FilterFiles.load(file);
        FilterView savedAgain = FilterFiles.fromBytes(FilterFiles.toBytes(old));
        Map<String, Long> layout = old.spec().layout("fuse");
        long[] words = wordsOf(savedAgain);
        FilterView copy = Filters.copy(old);

        assertThat(FilterFiles.reader().header(file).layoutVersion()).isOne();
        for (int i = 0; i < 5000; i++) {
            long hash = KeyHasher.fast().hash("key-" + i);
            boolean answer = old.mightContainHash(hash);
            assertTrue(answer || i >= 500);
            assertEquals(answer, documentedAnswer(layout, words, hash));
            assertEquals(answer, savedAgain.mightContainHash(hash));
            assertEquals(answer, copy.mightContainHash(hash));
        }
    }

    @Test
    void anUnknownMixingIsRefused() throws IOException {
        Payload payload = Payload.of(build(SPEC, 300));
        payload.words()[2] = 2;

        assertThatIOException().isThrownBy(payload::read).withMessageContaining("mixing must be 0 or 1");
    }

    @Test
    void anEmptyFilterLoadsAndOverwritesJustTheAnswersItIsAskedFor() throws IOException {
        FuseShape shape = (FuseShape) new FuseProvider().plan(SPEC);
        boolean[] answers = {true, true, true, true};

        assertThat(reloaded(shape, 0).mightContainHashes(HASHES, 1, 3, answers)).isZero();
        assertThat(answers).containsExactly(true, false, false, true);
        for (long keys : new long[] {-1, 301}) {
            assertThatIOException()
                    .isThrownBy(() -> reloaded(shape, keys))
                    .withMessageContaining("claims " + keys + " keys");
        }
    }

    private static FilterView reloaded(FuseShape shape, long keys) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Slots slots = new Slots(PackedBits.allocate(shape.words()), shape.segments(), 7, Mix.multiplying(1));
        FilterFiles.writer().save(new FuseProvider().view(new FuseTable(shape, keys, slots)), file);
        return FilterFiles.reader().load(new ByteArrayInputStream(file.toByteArray()));
    }
}
