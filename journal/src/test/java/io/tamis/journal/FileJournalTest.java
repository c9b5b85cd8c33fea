package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.NewerFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract in a folder, and what crashes and damage do to its files. */
class FileJournalTest extends ReplacementContract {
    /** A record of one add: the header, the writer, the operation and the check. */
    private static final int RECORD_BYTES = 24 + 21 + 13 + 4;

    @TempDir
    Path temporary;

    private Path folder;
    private byte[] headBeforeTheCrash;

    @BeforeEach
    void nameTheFolder() {
        folder = temporary.resolve("new/journal é");
    }

    @Override
    Journal journal() throws IOException {
        return FileJournal.open(folder);
    }

    /** Leaves the folder as a crash would. */
    private byte[] logOfThreeAdds() throws IOException {
        try (JournaledFilter filter = open("bloom")) {
            LongStream.range(0, 3).forEach(filter::add);
            headBeforeTheCrash = Files.readAllBytes(folder.resolve("head"));
        }
        Files.write(folder.resolve("head"), headBeforeTheCrash);
        byte[] log = Files.readAllBytes(folder.resolve("log-1"));
        assertThat(log).hasSize(3 * RECORD_BYTES);
        return log;
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private void assertRefusedNaming(String file) {
        assertThatThrownBy(() -> open("bloom"))
                .isInstanceOf(DamagedFilterException.class)
                .hasMessageContaining(folder.resolve(file).toString());
    }

    @Test
    void aLogCutWithinItsLastRecordKeepsTheOthersAndGoesOn() throws IOException {
        byte[] log = logOfThreeAdds();
        for (int length = 2 * RECORD_BYTES; length < log.length; length += 3) {
            Files.write(folder.resolve("head"), headBeforeTheCrash);
            Files.write(folder.resolve("log-1"), Arrays.copyOf(log, length));
            try (JournaledFilter filter = open("bloom")) {
                assertThat(Files.size(folder.resolve("log-1"))).isEqualTo(2 * RECORD_BYTES);
                assertThat(found(filter, range(0, 2))).isEqualTo(2);
                assertThat(filter.addIfAbsent(2)).isTrue();
            }
            try (JournaledFilter filter = open("bloom")) {
                assertThat(found(filter, range(0, 3))).isEqualTo(3);
            }
        }
    }

    @Test
    void aLastRecordOfWhichAPowerCutZeroedAnyPartIsSetAside() throws IOException {
        byte[] log = logOfThreeAdds();
        int dropped = 0;
        for (int border = 2 * RECORD_BYTES + 1; border < log.length - 4; border += 9) {
            for (boolean front : List.of(true, false)) {
                byte[] torn = log.clone();
                Arrays.fill(torn, front ? 2 * RECORD_BYTES : border, front ? border : log.length, (byte) 0);
                Files.write(folder.resolve("head"), headBeforeTheCrash);
                Files.write(folder.resolve("log-1"), torn);
                try (JournaledFilter filter = open("bloom")) {
                    assertThat(found(filter, range(0, 3))).isEqualTo(2);
                }
                assertThat(folder.resolve("dropped-" + ++dropped))
                        .hasBinaryContent(Arrays.copyOfRange(torn, 2 * RECORD_BYTES, log.length));
            }
        }
    }

    @Test
    void damageToAnyByteOfAnEarlierRecordOrTheHeadIsRefusedAndNothingIsChanged() throws IOException {
        logOfThreeAdds();
        for (String name : List.of("log-1", "head")) {
            byte[] good = Files.readAllBytes(folder.resolve(name));
            for (int at = 0; at < (name.equals("head") ? good.length : 2 * RECORD_BYTES); at++) {
                byte[] bad = good.clone();
                bad[at] ^= 0x10;
                Files.write(folder.resolve(name), bad);
                assertRefusedNaming(name);
                assertThat(folder.resolve(name)).hasBinaryContent(bad);
            }
            Files.write(folder.resolve(name), good);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLogThatWasClosedOrRecoveredMayLoseNothingAtItsEnd(boolean closed) throws IOException {
        logOfThreeAdds();
        byte[] head;
        try (JournaledFilter filter = open("bloom")) {
            if (closed) {
                filter.add(3);
            }
            head = Files.readAllBytes(folder.resolve("head"));
        }
        if (!closed) {
            Files.write(folder.resolve("head"), head);
        }
        byte[] log = Files.readAllBytes(folder.resolve("log-1"));
        byte[] flipped = log.clone();
        flipped[log.length - 6] ^= 1;
        for (byte[] bad :
                List.of(flipped, new byte[log.length], new byte[0], Arrays.copyOf(log, log.length - RECORD_BYTES))) {
            Files.write(folder.resolve("log-1"), bad);
            assertRefusedNaming("log-1");
            assertThat(folder.resolve("log-1")).hasBinaryContent(bad);
        }
    }

    @Test
    void aWindowOnItsMakersClockIsNotOpenedWithoutThat() throws IOException {
        FilterSpec spec = SPEC.withOption("span", "1h");
        open(COMPACTING, "window", spec.withClock(() -> Instant.EPOCH)).close();
        assertThatThrownBy(() -> open(COMPACTING, "window", spec)).hasMessageContaining("Open it with that clock");
    }

    @Test
    void aRecordThatIsMissingOrThatOnlyAHeaderFollowsIsRefused() throws IOException {
        byte[] log = logOfThreeAdds();
        Files.write(folder.resolve("log-1"), Arrays.copyOfRange(log, RECORD_BYTES, log.length));
        assertRefusedNaming("log-1");
        log[RECORD_BYTES] = 0;
        Files.write(folder.resolve("log-1"), Arrays.copyOf(log, 2 * RECORD_BYTES + 24));
        assertThatThrownBy(() -> open("bloom")).hasMessageContaining("record 2, at byte " + RECORD_BYTES);
    }

    @Test
    void aMissingCutOrEmptyFileIsRefused() throws IOException {
        try (JournaledFilter filter = open(COMPACTING, "bloom", SPEC)) {
            addInBatches(filter, 0, 200);
        }
        assertThat(files()).containsExactly("guard", "head", "lock", "log-2", "log-3", "snapshot-3.tamis");
        for (String name : List.of("head", "log-2", "log-3", "snapshot-3.tamis")) {
            byte[] good = Files.readAllBytes(folder.resolve(name));
            Files.delete(folder.resolve(name));
            assertRefusedNaming(name);
            for (int length : good.length == 0 ? List.<Integer>of() : List.of(0, good.length - 1)) {
                Files.write(folder.resolve(name), Arrays.copyOf(good, length));
                assertRefusedNaming(name);
            }
            Files.write(folder.resolve(name), good);
        }
        FilterFiles.save(Filters.create("bloom", SPEC), folder.resolve("snapshot-3.tamis"));
        assertThatThrownBy(() -> open("bloom")).hasMessageContaining("no journal wrote it");
    }

    @Test
    void aFirstLogWithoutItsHeadIsNotTakenForANewJournal() throws IOException {
        logOfThreeAdds();
        Files.delete(folder.resolve("head"));
        assertRefusedNaming("head");
    }

    @Test
    void whatACrashLeavesOfACreationOrACompactionIsCleanedUp() throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("notes.txt"), "not ours");
        for (int serial = 1; serial <= 2; serial++) {
            Files.writeString(folder.resolve("snapshot-" + serial + ".tamis"), "half");
            Files.writeString(folder.resolve("log-" + serial), "");
            Files.writeString(folder.resolve("head.new"), "half");
            try (JournaledFilter filter = open("bloom")) {
                assertThat(filter.addIfAbsent(1)).isEqualTo(serial == 1);
            }
            assertThat(files()).containsExactly("guard", "head", "lock", "log-1", "notes.txt", "snapshot-1.tamis");
        }
    }

    @Test
    void aNewerFormatAsksForAnUpgrade() throws IOException {
        logOfThreeAdds();
        byte[] bytes = Files.readAllBytes(folder.resolve("head"));
        ByteBuffer head = Longs.wrap(bytes).putInt(8, 3);
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, bytes.length - 4);
        head.putInt(bytes.length - 4, (int) crc.getValue());
        Files.write(folder.resolve("head"), bytes);
        assertThatThrownBy(() -> open("bloom"))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContaining("Upgrade");
    }

    @Test
    void aFileIsNoFolderAndAFolderOpensOnce() throws IOException {
        Path file = Files.createFile(temporary.resolve("filter.tamis"));
        assertThatThrownBy(() -> FileJournal.open(file)).hasMessageContaining("is a file");
        Journal first = journal();
        assertThatThrownBy(() -> FileJournal.open(folder.resolve("."))).hasMessageContaining("in this process already");
        first.close();
        assertThatThrownBy(() -> JournaledFilter.open(first, "bloom", SPEC)).hasMessageContaining("was closed");
    }

    @Test
    void theFolderStaysBoundedAndItsSnapshotBeginsWithAFilterFile() throws IOException {
        FilterSpec spec = FilterSpec.of(10_000, 0.5);
        try (JournaledFilter filter = JournaledFilter.open(FileJournal.openWithoutSync(folder), "bloom", spec)) {
            long[] keys = range(0, 10_000);
            for (int batch = 0; batch < 170; batch++) {
                filter.addAll(keys);
            }
        }
        assertThat(files())
                .as("a snapshot for each 4 MiB")
                .containsExactly("guard", "head", "lock", "log-3", "log-4", "snapshot-4.tamis");
        try (InputStream snapshot = Files.newInputStream(folder.resolve("snapshot-4.tamis"))) {
            assertThat(found(FilterFiles.reader().load(snapshot), range(0, 10_000)))
                    .isEqualTo(10_000);
        }
    }

    @Test
    void aCompactionThatFailsCostsNoWriteAndIsTriedAgain() throws IOException {
        try (JournaledFilter filter = open(COMPACTING, "bloom", SPEC)) {
            Files.createDirectory(folder.resolve("log-2"));
            addInBatches(filter, 0, 100);
            assertThat(files()).containsExactly("guard", "head", "lock", "log-1", "snapshot-1.tamis");
            filter.add(-1);
            assertThat(files()).as("not at once").doesNotContain("log-2");
            addInBatches(filter, 100, 200);
            assertThat(files()).contains("snapshot-2.tamis");
        }
        assertThat(found(open("bloom"), range(0, 200))).isEqualTo(200);
    }

    @Test
    void aWindowIsReplayedAtItsRecordsTimesAndOutlivesAClockThatIsSetBack() throws IOException {
        AtomicLong minutes = new AtomicLong(100_000);
        FilterSpec spec = SPEC.withOption("span", "1h").withClock(() -> Instant.ofEpochSecond(60 * minutes.get()));
        try (JournaledFilter filter = open(JournaledFilter.options(), "window", spec)) {
            filter.add(1);
            minutes.addAndGet(130);
            filter.add(2);
        }
        minutes.addAndGet(30);
        try (JournaledFilter filter = open(JournaledFilter.options(), "window", spec)) {
            assertThat(filter.now()).isEqualTo(spec.clock().instant());
            assertThat(filter.mightContain(1)).isFalse();
            assertThat(filter.mightContain(2)).isTrue();
            minutes.addAndGet(-50_000);
            filter.add(3);
            minutes.addAndGet(59);
            assertThat(filter.mightContain(3)).isTrue();
        }
        JournaledFilter filter = open(JournaledFilter.options(), "window", spec);
        minutes.addAndGet(121);
        assertThat(found(filter, range(1, 4))).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 20})
    void aWindowKeepsItsKeysInARestartAfterTheSystemClockSteppedAhead(long compactAfter) throws IOException {
        FilterSpec spec = SPEC.withOption("span", "10min");
        JournalOptions options = JournaledFilter.options().compactAfter(compactAfter);
        try (JournaledFilter filter = open(options, "window", spec)) {
            // To the filter, this is the same as a system clock that has stepped ahead by an hour.
            ((ReplicatedFilter) filter).replica.snapshots.clock.set(System.currentTimeMillis() - 3_600_000);
            filter.addAll(range(0, 100));
        }
        for (int restart = 0; restart < 2; restart++) {
            try (JournaledFilter filter = open(options, "window", spec)) {
                assertThat(found(filter, range(0, 100))).isEqualTo(100);
            }
        }
    }
}
