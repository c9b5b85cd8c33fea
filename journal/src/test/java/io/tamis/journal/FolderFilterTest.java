package io.tamis.journal;

import static io.tamis.journal.JournalContract.SPEC;
import static io.tamis.journal.Service.copyIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.gate.SharedFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a filter in a folder does beside its writes: when it opens, and in the background. */
class FolderFilterTest {
    private final Service service = new Service();

    @TempDir
    Path folder;

    private JournaledFilter open(String variant, FilterSpec spec) throws IOException {
        return JournaledFilter.options()
                .scheduler(service.link().threads)
                .open(FileJournal.open(folder), variant, spec);
    }

    @Test
    void onlyAVariantThatRemovesKeysOpensAsDeletable() throws IOException {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JournaledFilter.openDeletable(FileJournal.open(folder), "bloom", SPEC))
                .withMessageContaining("cuckoo");
        try (JournaledFilter.Deletable filter =
                JournaledFilter.openDeletable(FileJournal.open(folder), "cuckoo", SPEC)) {
            filter.add(1);
            assertThat(filter.remove(1)).isTrue();
            assertThat(filter).asString().contains("cuckoo", folder.toString());
        }
    }

    @Test
    void theLogTellsOfANewFilterAndOfARecordThatWasSetAside() throws IOException {
        try (Logs logs = new Logs()) {
            open("bloom", SPEC).close();
            Files.write(folder.resolve("log-1"), new byte[3], StandardOpenOption.APPEND);
            open("bloom", SPEC).close();
            assertThat(logs.lines)
                    .satisfiesExactly(
                            line -> assertThat(line).endsWith("so its filter is new."),
                            line -> assertThat(line).endsWith("3 bytes to dropped-1."));
        }
    }

    @Test
    void aFolderThatIsOnlyReadKeepsItsHead() throws IOException {
        try (JournaledFilter filter = open("bloom", SPEC)) {
            filter.add(1);
        }
        Path head = Files.setLastModifiedTime(folder.resolve("head"), FileTime.fromMillis(0));
        try (JournaledFilter filter = open("bloom", SPEC)) {
            assertThat(filter.mightContain(1)).isTrue();
        }
        assertThat(Files.getLastModifiedTime(head).toMillis()).isZero();
    }

    @Test
    void aWindowOfAddsOpensWithoutTheClockThatItWasMadeWith() throws IOException {
        try (JournaledFilter filter = open("window", SPEC.withClock(() -> Instant.EPOCH))) {
            filter.add(1);
        }
        try (JournaledFilter filter = open("window", SPEC)) {
            assertThat(filter.mightContain(1)).isTrue();
        }
    }

    @Test
    void theEndOfACommitIsLoggedWithoutAnotherWrite() throws IOException {
        try (JournaledFilter filter = open("cuckoo", SPEC)) {
            FilterGate.of(filter, KeyEncoder.longs(), Optional::of).add(1L, () -> {});
            assertThat(copyIn(filter).ledger.commits.hashes()).hasSize(1);
            service.pass(1);
            assertThat(copyIn(filter).ledger.commits.hashes()).isEmpty();
        }
    }

    @Test
    void aFailedAuditIsLoggedWithoutAnotherWrite() throws IOException {
        try (JournaledFilter filter = open("cuckoo", SPEC)) {
            MembershipFilter built = Filters.create("cuckoo", filter.spec());
            built.add(1);
            filter.replace(built, filter.now());
            assertThat(((SharedFilter.Source) filter).shared().distrustIfAbsent(filter.hasher(), 2))
                    .isTrue();
            service.pass(1);
            assertThat(copyIn(filter).status().ready()).isFalse();
        }
    }
}
