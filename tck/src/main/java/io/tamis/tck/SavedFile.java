package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * A filter of the strings "key-0" to "key-499" at 1%, hashed with {@link KeyHasher#fast()}. Its label "answers" is the
 * CRC32C of what it answered, when it was saved, to "key-0" to "key-19999": one byte for each, 1 or 0.
 *
 * <p>Files under version control depend on all of this, so none of it may change.
 */
record SavedFile(Subject subject, Path path) {
    static final String WRITE_PROPERTY = "tamis.tck.writeSavedFile";

    private static final int KEYS = 500;
    private static final int PROBES = 20_000;
    private static final String LABEL = "answers";

    void writeIfMissing() throws IOException {
        if (Files.notExists(path)) {
            FilterView filter = subject.holding(subject.spec(KEYS).withHasher(KeyHasher.fast()), hashes(KEYS));
            Files.createDirectories(Objects.requireNonNull(path.toAbsolutePath().getParent()));
            subject.storage().writer().label(LABEL, digest(filter)).save(filter, path);
        }
    }

    void assertOpens() throws IOException {
        assertThat(path)
                .as("the saved file; to write it, run the tests once with -D%s", WRITE_PROPERTY)
                .isRegularFile();
        FilterFiles.Reader reader = subject.storage().plainReader();
        String answers = reader.header(path).labels().get(LABEL);
        for (FilterView filter : List.of(reader.load(path), reader.map(path))) {
            Hashes.assertAllFound(filter, hashes(KEYS));
            assertThat(digest(filter)).as("the digest of its answers").isEqualTo(answers);
        }
    }

    private static long[] hashes(int count) {
        return IntStream.range(0, count)
                .mapToLong(i -> KeyHasher.fast().hash("key-" + i))
                .toArray();
    }

    private static String digest(FilterView filter) {
        CRC32C digest = new CRC32C();
        for (boolean answer : Hashes.answers(filter, hashes(PROBES))) {
            digest.update(answer ? 1 : 0);
        }
        return Long.toHexString(digest.getValue());
    }
}
