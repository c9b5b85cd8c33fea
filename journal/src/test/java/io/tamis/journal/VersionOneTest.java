package io.tamis.journal;

import static io.tamis.journal.JournalContract.COMPACTING;
import static io.tamis.journal.JournalContract.found;
import static io.tamis.journal.JournalContract.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders that release 0.1.0 wrote must open for ever. Beside two of them lies the filter as that release saved it. */
class VersionOneTest {
    private static final Path SAVED = Path.of("src/test/resources/version-1");

    @TempDir
    Path folder;

    private void restore(String name) throws IOException {
        try (Stream<Path> saved = Files.list(SAVED.resolve(name))) {
            for (Path file : saved.toList()) {
                Files.copy(file, folder.resolve(file.getFileName().toString()));
            }
        }
    }

    private JournaledFilter open(String variant, FilterSpec spec) throws IOException {
        return COMPACTING.existingOnly().open(FileJournal.open(folder), variant, spec);
    }

    private static void assertAnswersLike(String name, JournaledFilter filter) throws IOException {
        FilterView saved = FilterFiles.load(SAVED.resolve(name + ".tamis"));
        assertThat(filter.stats()).isEqualTo(saved.stats());
        assertThat(LongStream.range(0, 5_000)).allMatch(key -> filter.mightContain(key) == saved.mightContain(key));
    }

    @Test
    void aFolderThatWasCompactedAndReplacedOpensAndIsClosedToTheOldRelease() throws IOException {
        restore("replaced");
        for (int life = 0; life < 2; life++) {
            try (JournaledFilter filter = open("cuckoo", FilterSpec.of(200, 1e-6))) {
                assertThat(FolderHead.read(folder.resolve("head")).version()).isEqualTo(2);
                assertThat(LongStream.range(0, 200).filter(filter::mightContain))
                        .containsExactlyElementsOf(
                                LongStream.range(1, 104).boxed().toList());
                assertThat(filter.spec().keys()).isEqualTo(300);
                filter.addAll(range(1_000 + 70 * life, 1_070 + 70 * life));
            }
        }
    }

    /** It has a replacement, a gate's adds, and addIfAbsent of the keys 0 to 19, of which the even ones were removed. */
    @Test
    void aLogThatMixesAddIfAbsentAndRemoveIsReplayedByTheOldRules() throws Exception {
        restore("mixed");
        try (JournaledFilter filter = open("cuckoo", FilterSpec.of(200, 0.05))) {
            assertAnswersLike("mixed", filter);
            assertThat(filter.sharesEntries()).isFalse();
            assertThat(FilterGate.of(filter, KeyEncoder.longs(), Optional::of)
                            .stats()
                            .ready())
                    .isFalse();
            filter.replace(Filters.create("cuckoo", filter.spec().withFpr(1e-6)), Instant.EPOCH);
            assertThat(found(filter, range(0, 3_000))).isEqualTo(20 + 30 + 3);
            filter.clear();
            assertThat(filter.stats().keys())
                    .as("no commit of the old gate is left")
                    .isZero();
        }
    }

    @Test
    void aFilterThatAddIfAbsentOverfilledOpensWholeAndThenRefusesIt() throws IOException {
        restore("overfilled");
        try (JournaledFilter filter = open("bloom", FilterSpec.of(10, 0.01))) {
            assertAnswersLike("overfilled", filter);
            assertThatThrownBy(() -> filter.addIfAbsent(-1)).isInstanceOf(FilterFullException.class);
        }
    }
}
