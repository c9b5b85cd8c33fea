package io.tamis.spi;

import static io.tamis.spi.SavedFiles.READER;
import static io.tamis.spi.SavedFiles.WRITER;
import static io.tamis.spi.SavedFiles.filled;
import static io.tamis.spi.SavedFiles.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tamis.spi.internal.file.FileReplacement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SafeSaveTest {
    @TempDir
    Path directory;

    private Path file;
    private byte[] earlier;

    @BeforeEach
    void saveAnEarlierFile() throws IOException {
        file = directory.resolve("filter.tamis");
        WRITER.save(filled(spec(100)), file);
        earlier = Files.readAllBytes(file);
    }

    private void assertOnlyTheEarlierFileIsThere() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactly(file);
        }
        assertThat(file).hasBinaryContent(earlier);
    }

    @Test
    void fullDiskLeavesTheEarlierFileAndNoLitter() throws IOException {
        assertThatIOException()
                .isThrownBy(() -> FileReplacement.replace(file, channel -> {
                    channel.write(ByteBuffer.allocate(1000));
                    throw new IOException("No space left on device");
                }))
                .withMessageContainingAll(file.toString(), "No space left");
        assertOnlyTheEarlierFileIsThere();
    }

    @Test
    void failingProviderLeavesTheEarlierFileAndNoLitter() throws IOException {
        assertThatIllegalStateException()
                .isThrownBy(() -> FileReplacement.replace(file, channel -> {
                    throw new IllegalStateException();
                }));
        assertOnlyTheEarlierFileIsThere();
    }

    /** Stops in the middle of a save, with no chance to clean up, as {@code kill -9} would stop it. */
    static final class DyingSaver {
        private DyingSaver() {}

        public static void main(String[] args) throws IOException {
            FileReplacement.replace(Path.of(args[0]), channel -> {
                channel.write(ByteBuffer.allocate(1000));
                Runtime.getRuntime().halt(9);
            });
        }
    }

    @Test
    @Tag("slow")
    void killedProcessLeavesTheEarlierFileWhole() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DyingSaver.class.getName(),
                        file.toString())
                .start();

        assertThat(process.waitFor()).isEqualTo(9);
        assertThat(file).hasBinaryContent(earlier);
    }

    @Test
    void missingDirectoryAndDirectoryAsTargetAreNamed() throws IOException {
        assertThatIOException()
                .isThrownBy(() -> WRITER.save(filled(spec(1)), directory.resolve("none/filter.tamis")))
                .withMessageContaining("directory does not exist");
        assertThatIOException()
                .isThrownBy(() -> WRITER.save(filled(spec(1)), directory))
                .withMessageContaining("is a directory");
        assertOnlyTheEarlierFileIsThere();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linkAndPermissionsSurviveASave() throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(directory.resolve("current"), file.getFileName());

        WRITER.save(filled(spec(7)), link);

        assertThat(link).isSymbolicLink();
        assertThat(FilterFiles.header(file).spec().keys()).isEqualTo(7);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void mappedViewOutlivesASaveOverItsFile() throws IOException {
        FilterView mapped = READER.map(file);

        WRITER.save(filled(spec(0)), file);

        assertThat(SavedFiles.bytesOf(mapped)).isEqualTo(earlier);
    }

    @Test
    @Tag("slow")
    void saveDuringAddsHasEveryAddThatHadFinished() throws IOException {
        MembershipFilter filter = SavedFiles.PROVIDER.create(spec(500_000));
        AtomicLong finished = new AtomicLong();
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (long key = 0; key < 3_000_000 && !stop.get(); key++) {
                filter.add(key);
                finished.set(key + 1);
            }
        });
        try {
            for (int round = 0; round < 5; round++) {
                long before = finished.get();
                WRITER.save(filter, file);
                FilterView loaded = READER.load(file);
                assertThat(LongStream.range(0, before).allMatch(loaded::mightContain))
                        .isTrue();
            }
        } finally {
            stop.set(true);
            writer.join();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void rootKeepsTheOwnerAndTheGroup() throws IOException {
        assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root can give a file away");
        for (String mode : List.of("rw-r-----", "rw-------", "r--r--r--")) {
            Files.setAttribute(file, "unix:uid", 4321);
            Files.setAttribute(file, "unix:gid", 8765);
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
            WRITER.save(filled(spec(100)), file);
            assertThat(Files.readAttributes(file, "unix:uid,gid,permissions"))
                    .isEqualTo(Map.of("uid", 4321, "gid", 8765, "permissions", PosixFilePermissions.fromString(mode)));
            assertOnlyTheEarlierFileIsThere();
        }
    }
}
