package io.tamis.spi;

import static io.tamis.spi.SavedFiles.READER;
import static io.tamis.spi.SavedFiles.bytesOf;
import static io.tamis.spi.SavedFiles.edited;
import static io.tamis.spi.SavedFiles.filled;
import static io.tamis.spi.SavedFiles.headerLength;
import static io.tamis.spi.SavedFiles.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.management.ThreadMXBean;
import io.tamis.spi.provider.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFilesTest {
    @TempDir
    Path directory;

    private Path write(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("filter.tamis"), bytes);
    }

    private void assertRefused(byte[] bytes, String reason) throws IOException {
        Path file = write(bytes);
        assertThatIOException().isThrownBy(() -> READER.load(file)).withMessageContainingAll(file + ": ", reason);
        assertThatIOException().isThrownBy(() -> READER.map(file)).withMessageContaining(reason);
        assertThatIOException()
                .isThrownBy(() -> READER.load(new ByteArrayInputStream(bytes)))
                .withMessageContaining(reason);
    }

    private static long allocatedBytes() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    @Test
    void anyChangedByteIsRefusedAsDamaged() throws IOException {
        byte[] whole = bytesOf(filled(spec(10)));
        for (int i = 0; i < whole.length; i++) {
            byte[] changed = whole.clone();
            changed[i] ^= (byte) (1 << i % 8);
            assertRefused(changed, "damaged");
        }
    }

    @Test
    void fileCutOffAnywhereIsRefusedAsDamaged() throws IOException {
        byte[] whole = bytesOf(filled(spec(10)));
        for (int length = 0; length < whole.length; length++) {
            assertRefused(Arrays.copyOf(whole, length), "damaged");
        }
    }

    @Test
    void zeroedPageIsRefusedUnlessMapIsToldNotToLook() throws IOException {
        byte[] bytes = bytesOf(filled(spec(100_000)));
        Arrays.fill(bytes, 100 * 4096, 101 * 4096, (byte) 0);

        assertRefused(bytes, "checksum does not match");
        Path file = write(bytes);
        assertThatIOException().isThrownBy(() -> READER.skipChecksum().load(file));
        assertThat(READER.skipChecksum().map(file).spec().keys()).isEqualTo(100_000);
    }

    @Test
    void bytesAfterTheEndOfAFileAreRefused() throws IOException {
        byte[] whole = bytesOf(filled(spec(10)));
        Path file = write(Arrays.copyOf(whole, whole.length + 1));

        assertThatIOException().isThrownBy(() -> READER.load(file)).withMessageContaining("bytes follow its end");
    }

    @Test
    void payloadUnderAnotherFilesHeaderIsRefused() throws IOException {
        byte[] spliced = bytesOf(filled(FilterSpec.of(100, 0.01)));
        byte[] other = bytesOf(filled(FilterSpec.of(100, 0.01)));
        System.arraycopy(other, 0, spliced, 0, headerLength(other));

        assertRefused(spliced, "checksum does not match");
    }

    @Test
    void hugeClaimedLengthIsRefusedWithoutAllocatingIt() throws IOException {
        byte[] whole = bytesOf(filled(spec(10_000)));
        int wordsAt = new String(whole, ISO_8859_1).indexOf("words") + "words".length();
        byte[] boasting = edited(
                whole,
                bytes -> bytes.putLong(wordsAt, Words.MAX_LENGTH)
                        .putLong(SavedFiles.PAYLOAD_LENGTH_AT, 8L * Words.MAX_LENGTH + 8));

        long before = allocatedBytes();
        assertRefused(boasting, "cut off");
        assertThat(allocatedBytes() - before).isLessThan(32 << 20);
    }

    @Test
    @Tag("slow")
    void loadingMakesNoSecondCopy() throws IOException {
        byte[] bytes = bytesOf(SavedFiles.PROVIDER.create(spec(1_000_000)));
        Path file = write(bytes);
        FilterView loaded = READER.load(file);
        SavedFiles.WRITER.save(loaded, file);

        long start = allocatedBytes();
        SavedFiles.WRITER.save(READER.map(file), file);
        SavedFiles.WRITER.save(loaded, file);
        long afterSaves = allocatedBytes();
        READER.load(file);
        long afterFile = allocatedBytes();
        READER.load(new ByteArrayInputStream(bytes));

        assertThat(allocatedBytes() - afterFile).isLessThan(bytes.length * 6L / 5);
        assertThat(afterFile - afterSaves).isLessThan(bytes.length * 21L / 20);
        assertThat(afterSaves - start).isLessThan(bytes.length / 10);
    }

    @Test
    void impossibleContentsUnderValidChecksumsAreRefusedAsDamaged() throws IOException {
        byte[] whole = bytesOf(filled(spec(10)));
        int header = headerLength(whole);
        int wordsAt = new String(whole, ISO_8859_1).indexOf("words") + "words".length();

        assertRefused(edited(whole, bytes -> bytes.putLong(header, 1)), "damaged: the marker is wrong");
        assertRefused(edited(whole, bytes -> bytes.putLong(header, 0)), "provider did not foresee");
        assertRefused(edited(whole, bytes -> bytes.putLong(wordsAt, 0)), "damaged");
        assertRefused(edited(whole, bytes -> bytes.putLong(wordsAt, 15)), "more than its layout calls for");
        assertRefused(edited(whole, bytes -> bytes.putLong(wordsAt, 17)), "calls for 17 words");
        assertRefused(edited(whole, bytes -> bytes.putShort(32, (short) 60_000)), "runs past the end");
        assertRefused(edited(whole, bytes -> bytes.putInt(SavedFiles.FLAGS_AT, 4)), "damaged");
        assertRefused(edited(whole, bytes -> bytes.putLong(SavedFiles.PAYLOAD_LENGTH_AT, -8)), "damaged");
    }

    @Test
    void newerVersionsAreNamed() throws IOException {
        byte[] whole = bytesOf(filled(spec(10)));

        assertRefused(edited(whole, bytes -> bytes.putInt(SavedFiles.VERSION_AT, 2)), "newer format version 2");
        assertRefused(edited(whole, bytes -> bytes.putInt(SavedFiles.LAYOUT_VERSION_AT, 2)), "newer layout version 2");
    }

    @Test
    void controlCharactersOfAFileStayOutOfMessages() throws IOException {
        assertRefused(edited(bytesOf(filled(spec(10))), bytes -> bytes.put(34, (byte) 0x1b)), "\"?ne-probe\"");
    }

    @Test
    void otherFilesAreNamedAsSuch() throws IOException {
        assertRefused("alice\nbob\n".getBytes(ISO_8859_1), "not a Tamis filter file");
        assertRefused(new byte[] {0x1f, (byte) 0x8b, 8}, "gzip");
        assertThatIOException().isThrownBy(() -> READER.load(directory)).withMessageContaining("directory");
    }
}
