package io.tamis.spi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The edges of what a file holds, and providers that break the rules of reading and writing. */
class FileLimitsTest {
    private static final FilterSpec SPEC = FilterSpec.of(100_000, 0.01).withHasher(KeyHasher.fast());

    @TempDir
    Path folder;

    private static MembershipFilter holding(FilterSpec spec, long... hashes) {
        MembershipFilter filter = Filters.create("list", spec);
        filter.addHashes(hashes, 0, hashes.length);
        return filter;
    }

    private static byte[] bytesOf(FilterFiles.Writer writer, FilterView filter) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writer.save(filter, new BufferedOutputStream(out));
        return out.toByteArray();
    }

    private static FilterView load(byte[] file) throws IOException {
        return FilterFiles.reader().load(new ByteArrayInputStream(file));
    }

    /** Around the sizes at which a section is mapped, a stream's array grows, and a transfer takes two buffers. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8, 8192, 8193, 32_768, 70_001})
    void everyWordComesBackByEveryWayOfReading(int words) throws IOException {
        MembershipFilter filter =
                holding(SPEC, new SplittableRandom(1).longs(words).toArray());
        byte[] saved = bytesOf(FilterFiles.writer(), filter);
        Path file = folder.resolve("list.tamis");
        FilterFiles.save(filter, file);

        assertArrayEquals(saved, Files.readAllBytes(file));
        for (FilterView read : List.of(
                load(saved),
                FilterFiles.load(file),
                FilterFiles.load(file, MergeableFilter.class),
                FilterFiles.map(file))) {
            assertArrayEquals(saved, bytesOf(FilterFiles.writer(), read));
        }
        FilterHeader header = FilterFiles.header(file);
        assertThat(header.fileBytes()
                        - ByteBuffer.wrap(saved).order(LITTLE_ENDIAN).getInt(12)
                        - Integer.BYTES)
                .isEqualTo(8L * (words + 1));
        assertThat(header).hasToString("FilterHeader[list, " + SPEC + ", " + saved.length + " bytes]");
    }

    @Test
    void aHeaderTakesTheFewestLinesOf64BytesThatHoldIt() throws IOException {
        MembershipFilter filter = holding(SPEC, 1);
        // Fixed fields; name, coordinates and key type; one label; the spec; the checksum.
        int used = 32
                + (2 + 4)
                + (2 + 16)
                + (2 + 4)
                + (2 + 2 + 1 + 2)
                + (2 + filter.spec().toBytes().length)
                + 4;
        for (int length = 0; length <= 64; length++) {
            String note = "x".repeat(length);
            byte[] file = bytesOf(FilterFiles.writer().keyType("long").label("n", note), filter);

            assertThat(SavedFiles.headerLength(file)).isEqualTo(64 * (int) Math.ceil((used + length) / 64.0));
            assertThat(FilterFiles.reader()
                            .header(new ByteArrayInputStream(file))
                            .labels())
                    .isEqualTo(Map.of("n", note));
        }
    }

    @Test
    void theLongestKeyTypeLabelAndSpecAreSavedAndOneByteMoreIsRefused() throws IOException {
        String keyType = "k".repeat(255);
        String note = "x".repeat((1 << 14) - 5);
        byte[] file = bytesOf(FilterFiles.writer().keyType(keyType).label("n", note), holding(SPEC, 1));
        FilterHeader header = FilterFiles.reader().header(new ByteArrayInputStream(file));

        assertThat(header.keyType()).hasValue(keyType);
        assertThat(header.labels()).isEqualTo(Map.of("n", note));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterFiles.writer().keyType(keyType + "k"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterFiles.writer().label("n", note + "x"));

        String value = "v".repeat((1 << 15) - SPEC.withOption("o", "").toBytes().length);
        FilterSpec longest = SPEC.withOption("o", value);
        assertThat(FilterSpec.fromBytes(longest.toBytes())).isEqualTo(longest);
        assertThatIllegalArgumentException().isThrownBy(SPEC.withOption("o", value + "v")::toBytes);
    }

    @Test
    void aSizeLimitAdmitsAFileOfJustThatSize() throws IOException {
        byte[] file = bytesOf(FilterFiles.writer(), holding(SPEC, 1));

        assertThat(FilterFiles.reader()
                        .maxBytes(file.length)
                        .load(new ByteArrayInputStream(file))
                        .mightContainHash(1))
                .isTrue();
        assertThatIOException()
                .isThrownBy(() -> FilterFiles.reader().maxBytes(1).load(new ByteArrayInputStream(file)))
                .withMessageContaining("limit of 1.");
    }

    @ParameterizedTest
    @CsvSource({
        "-1, calls for -1 words where its payload has 2",
        "3, calls for 3 words where its payload has 2",
        "1, has 1 words more than its layout calls for"
    })
    void aProviderMustReadJustThePayload(long claimed, String cause) throws IOException {
        byte[] file = bytesOf(FilterFiles.writer(), holding(SPEC, 1, 2));
        byte[] forged = SavedFiles.edited(file, bytes -> bytes.putLong(SavedFiles.headerLength(file), claimed));

        assertThatIOException()
                .isThrownBy(() -> load(forged))
                .withMessageStartingWith("the stream: the filter file is damaged: its ")
                .withMessageEndingWith(cause + ". Copy or build it again.");
    }

    @Test
    void theChecksumOfAStreamIsVerifiedOnceWhenItsLastSectionIsEmpty() throws IOException {
        byte[] file = bytesOf(FilterFiles.writer(), holding(SPEC));
        assertThat(load(file).stats().keys()).isZero();

        file[file.length - 1] ^= 1;
        assertThatIOException().isThrownBy(() -> load(file)).withMessageContaining("checksum does not match");
    }

    @Test
    void aKeyedFileHoldsTheDocumentedCheckOfItsSecret() throws IOException, NoSuchAlgorithmException {
        String secret = "sixteen letters!";
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(("tamis check" + secret).getBytes(US_ASCII));
        FilterSpec spec = SPEC.withHasher(KeyHasher.keyed(secret.getBytes(US_ASCII)));

        assertThat(bytesOf(FilterFiles.writer(), holding(spec, 1))).containsSequence(Arrays.copyOf(digest, 8));
    }

    @Test
    void aWriterLikeAHeaderKeepsItsKeyTypeAndLabels() throws IOException {
        for (FilterFiles.Writer first : List.of(
                FilterFiles.writer(), FilterFiles.writer().keyType("long").label("table", "users"))) {
            byte[] saved = bytesOf(first, holding(SPEC, 1));
            FilterHeader header = FilterFiles.reader().header(new ByteArrayInputStream(saved));

            assertArrayEquals(
                    saved, bytesOf(FilterFiles.writer().keyType("other").like(header), load(saved)));
        }
    }
}
