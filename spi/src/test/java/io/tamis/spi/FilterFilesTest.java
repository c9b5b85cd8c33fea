package io.tamis.spi;

import static io.tamis.spi.SavedFiles.READER;
import static io.tamis.spi.SavedFiles.WRITER;
import static io.tamis.spi.SavedFiles.bytesOf;
import static io.tamis.spi.SavedFiles.edited;
import static io.tamis.spi.SavedFiles.filled;
import static io.tamis.spi.SavedFiles.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterFilesTest {
    private static final byte[] SECRET = "sixteen bytes !!".getBytes(ISO_8859_1);

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = directory.resolve("filter.tamis");
    }

    private static boolean[] answers(FilterView filter) {
        boolean[] answers = new boolean[200_000];
        filter.mightContainEach(LongStream.range(0, answers.length).toArray(), answers);
        return answers;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1000, 20_971, 100_000})
    @Tag("slow")
    void everyWayOfReadingAnswersAsTheSavedFilter(int keys) throws IOException {
        MembershipFilter saved = filled(FilterSpec.of(keys, 0.01));
        WRITER.save(saved, file);
        byte[] bytes = Files.readAllBytes(file);

        for (FilterView read : List.of(
                READER.load(file),
                READER.map(file),
                READER.skipChecksum().map(file),
                READER.load(new ByteArrayInputStream(bytes)),
                READER.maxBytes(bytes.length).load(new ByteArrayInputStream(bytes)))) {
            assertThat(answers(read)).isEqualTo(answers(saved));
            assertThat(read.spec()).isEqualTo(saved.spec());
            assertThat(bytesOf(read)).isEqualTo(bytes);
        }
    }

    @Test
    void fileIsLaidOutAsDocumented() throws IOException {
        byte[] bytes = bytesOf(filled(spec(64)));
        ByteBuffer in = SavedFiles.wrap(bytes);
        int header = SavedFiles.headerLength(bytes);

        assertThat(bytes).startsWith(0x89, 'T', 'A', 'M', 'I', 'S', '\r', '\n', 1, 0, 0, 0);
        assertThat(header % 64).isZero();
        assertThat(in.getLong(SavedFiles.PAYLOAD_LENGTH_AT)).isEqualTo(102 * 8).isEqualTo(bytes.length - header - 4);
        assertThat(new String(bytes, 32, 11, ISO_8859_1)).isEqualTo("\t\0one-probe");
        assertThat(in.getLong(header)).isEqualTo(OneProbeProvider.MARKER);
        assertThat(edited(bytes, unchanged -> {})).isEqualTo(bytes);
    }

    @Test
    void loadIsLiveAndThreadSafeWhateverWasSavedAndMapIsFrozen() throws IOException {
        WRITER.save(filled(spec(100).singleThreaded()).freeze(), file);

        MembershipFilter loaded = READER.load(file, MembershipFilter.class);
        loaded.add("later");
        assertThat(loaded.mightContain("later")).isTrue();
        assertThat(loaded.spec().isSingleThreaded()).isFalse();
        assertThat(READER.singleThreaded().load(file).spec().isSingleThreaded()).isTrue();
        assertThat(READER.map(file)).isNotInstanceOf(MembershipFilter.class);
    }

    @Test
    void loadedFilterHasTheReadersClock() throws IOException {
        InstantSource clock = InstantSource.fixed(Instant.EPOCH);
        WRITER.save(filled(spec(10)), file);

        assertThat(READER.clock(clock).load(file).spec().clock()).isSameAs(clock);
        assertThat(READER.clock(clock).map(file).spec().clock()).isSameAs(clock);
    }

    @Test
    void typeThatTheVariantLacksIsRefused() throws IOException {
        WRITER.save(filled(spec(10)), file);

        assertThatIOException()
                .isThrownBy(() -> READER.load(file, DeletableFilter.class))
                .withMessageContainingAll("one-probe", "DeletableFilter");
    }

    @Test
    void sharedEntriesLoadLiveAndStayMarked() throws IOException {
        byte[] marked = edited(bytesOf(filled(spec(10))), bytes -> bytes.putInt(SavedFiles.FLAGS_AT, 1));
        Files.write(file, marked);

        FilterView loaded = READER.load(file, MembershipFilter.class);
        assertThat(bytesOf(loaded)).isEqualTo(marked);
        assertThat(READER.map(file).sharesEntries()).isTrue();
        assertThat(FilterFiles.header(file).sharesEntries()).isTrue();
    }

    @Test
    void streamHoldsSeveralFiltersAndMayArriveInDribbles() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        WRITER.save(filled(spec(10)), out);
        WRITER.save(filled(spec(2000)), out);
        out.write(42);
        InputStream in = new ByteArrayInputStream(out.toByteArray()) {
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
                return super.read(bytes, offset, Math.min(length, 3));
            }

            @Override
            public int readNBytes(byte[] bytes, int offset, int length) {
                int done = 0;
                for (int count = 0; count >= 0 && done < length; done += Math.max(0, count)) {
                    count = read(bytes, offset + done, length - done);
                }
                return done;
            }

            @Override
            public void close() {
                throw new AssertionError("the stream is the caller's");
            }
        };

        assertThat(READER.load(in).spec().keys()).isEqualTo(10);
        assertThat(answers(READER.load(in))).isEqualTo(answers(filled(spec(2000))));
        assertThat(in.read()).isEqualTo(42);
    }

    @Test
    void headerNeedsNoSecretAndNoVariant() throws IOException {
        MembershipFilter saved = filled(spec(100).withHasher(KeyHasher.keyed(SECRET)));
        WRITER.keyType("long").label("table", "用户").label("day", "7").save(saved, file);

        FilterHeader header = FilterFiles.header(file);
        assertThat(header.variant()).isEqualTo("one-probe");
        assertThat(header.coordinates()).isEqualTo("org.example:one-probe");
        assertThat(header.needsSecret()).isTrue();
        assertThat(header.keyType()).contains("long");
        assertThat(header.labels()).containsExactly(entry("day", "7"), entry("table", "用户"));
        assertThat(header.spec().keys()).isEqualTo(100);
        assertThat(header.fileBytes()).isEqualTo(Files.size(file));
        assertThat(FilterFiles.reader().secret(SECRET).header(file).spec())
                .isEqualTo(saved.spec().withKeyForm(KeyForm.of("long")));
    }

    @Test
    void secretIsNotStoredAndMustBeTheRightOne() throws IOException {
        WRITER.save(filled(spec(100).withHasher(KeyHasher.keyed(SECRET))), file);

        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("sixteen ", "bytes !!");
        assertThat(READER.secret(SECRET).load(file).mightContain(99)).isTrue();
        assertThatIOException().isThrownBy(() -> READER.load(file)).withMessageContaining("none was given");
        assertThatIOException()
                .isThrownBy(() -> READER.secret(new byte[16]).map(file))
                .withMessageContaining("wrong secret");
    }

    @Test
    void aHasherLendsItsSecretOnlyToAFileThatNeedsOne() throws IOException {
        KeyHasher keyed = KeyHasher.keyed("sixteen bytes ok".getBytes(UTF_8));
        FilterFiles.Reader reader = READER.secretOf(keyed);

        for (KeyHasher hasher : List.of(keyed, KeyHasher.random(), KeyHasher.fast())) {
            WRITER.save(filled(spec(10).withHasher(hasher)), file);

            assertThat(FilterFiles.header(file).needsSecret()).isEqualTo(hasher.equals(keyed));
            assertThat(reader.load(file).hasher()).isEqualTo(hasher);
        }
    }

    @Test
    void otherKeyTypeIsRefusedAndAnUnknownOnePasses() throws IOException {
        WRITER.keyType("long").save(filled(spec(10)), file);
        assertThat(READER.keyType("long").load(file).mightContain(9)).isTrue();
        assertThatIOException()
                .isThrownBy(() -> READER.keyType("string").load(file))
                .withMessageContainingAll("\"long\"", "\"string\"");

        WRITER.save(filled(spec(10)), file);
        assertThat(FilterFiles.header(file).keyType()).isEmpty();
        assertThat(READER.keyType("string").load(file).mightContain(9)).isTrue();
    }

    @Test
    void fileOverTheLimitIsRefused() throws IOException {
        WRITER.save(filled(spec(1000)), file);
        FilterFiles.Reader strict = READER.maxBytes(Files.size(file) - 1);

        assertThatIOException().isThrownBy(() -> strict.load(file)).withMessageContaining("limit");
        assertThatIOException()
                .isThrownBy(() -> strict.load(new ByteArrayInputStream(Files.readAllBytes(file))))
                .withMessageContaining("limit");
    }

    @Test
    void missingVariantIsNamedWithItsDependency() throws IOException {
        WRITER.save(filled(spec(10)), file);

        assertThatIOException()
                .isThrownBy(() -> FilterFiles.load(file))
                .withMessageContainingAll("not installed", "one-probe", "org.example:one-probe");
    }

    @Test
    void settingsOutOfRangeAreRefusedAtOnce() {
        assertThatIllegalArgumentException().isThrownBy(() -> WRITER.label("note", "x".repeat(70_000)));
        assertThatIllegalArgumentException().isThrownBy(() -> WRITER.keyType(""));
        assertThatIllegalArgumentException().isThrownBy(() -> READER.maxBytes(0));
    }

    @Test
    void fileInAnArchiveLoadsButIsNotMapped() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("a.zip"), Map.of("create", true))) {
            Path entry = Files.write(zip.getPath("filter.tamis"), bytesOf(filled(spec(100))));

            assertThat(READER.load(entry).mightContain(99)).isTrue();
            assertThatIOException().isThrownBy(() -> READER.map(entry)).withMessageContaining("can be mapped");
        }
    }

    @Test
    @Tag("large")
    void filterBeyondTwoGibibytesIsSavedMappedAndLoaded() throws IOException {
        MembershipFilter saved = SavedFiles.PROVIDER.create(spec(200_000_000));
        saved.addAll(LongStream.range(0, 100_000).toArray());
        WRITER.save(saved, file);

        assertThat(Files.size(file)).isGreaterThan(1L << 31);
        assertThat(answers(READER.map(file))).isEqualTo(answers(saved));
        assertThat(answers(READER.load(file))).isEqualTo(answers(saved));
    }
}
