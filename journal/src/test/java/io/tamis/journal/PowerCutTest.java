package io.tamis.journal;

import static io.tamis.journal.JournalContract.SPEC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tamis.journal.fixtures.Workers;
import io.tamis.spi.Filters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows a writer's system calls with strace, since a kill loses nothing that lacks only its sync. Whenever the writer prints,
 * or puts a new head in place, a power cut must find all that it has written.
 */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class PowerCutTest {
    @TempDir
    Path temporary;

    private Path folder;

    /** The files and folders with changes that a power cut may lose. */
    private final Set<Path> unsynced = new HashSet<>();

    public static final class Writer {
        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            boolean sync = Boolean.parseBoolean(arguments[1]);
            Runnable acknowledge = () -> System.out.print(sync ? "." : "");
            Journal journal = sync ? FileJournal.open(folder) : FileJournal.openWithoutSync(folder);
            try (JournaledFilter filter = JournaledFilter.open(journal, "bloom", SPEC)) {
                acknowledge.run();
                filter.add(1);
                acknowledge.run();
                filter.replace(Filters.create("bloom", filter.spec()), filter.now());
                acknowledge.run();
                filter.add(2);
                acknowledge.run();
            }
            System.out.print(".");
        }
    }

    @BeforeEach
    void needsStrace() throws Exception {
        assumeTrue(new ProcessBuilder("sh", "-c", "strace true").start().waitFor() == 0, "strace does not run");
        temporary = temporary.toRealPath();
        folder = temporary.resolve("new/journal");
    }

    @Test
    void everyCallIsOnTheDiskWhenItReturns() throws Exception {
        assertThat(acknowledgements(true)).isEqualTo(5);
    }

    @Test
    void aHeadNeverNamesRecordsThatLackTheirSync() throws Exception {
        assertThat(acknowledgements(false)).isEqualTo(1);
    }

    @Test
    void openingSyncsWhatAKilledProcessLeft() throws Exception {
        JournaledFilter.open(FileJournal.open(folder), "bloom", SPEC).close();
        unsynced.addAll(List.of(folder, folder.resolve("log-1")));
        assertThat(acknowledgements(true)).isEqualTo(5);
    }

    private int acknowledgements(boolean sync) throws Exception {
        Path trace = temporary.resolve("trace");
        Path out = temporary.resolve("out");
        List<String> command = new ArrayList<>(
                List.of("strace", "-fyzo", trace.toString(), "-e", "trace=/^(p?write|f(data)?sync|rename|mkdir)"));
        command.addAll(Workers.java(Writer.class, folder, sync));
        Process writer = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(out.toFile())
                .start();
        assertThat(writer.waitFor()).as(Files.readString(out)).isZero();

        Pattern ownPath = Pattern.compile("[<\"](" + Pattern.quote(temporary.toString()) + "[^>\"]*)");
        int acknowledgements = 0;
        for (String call : Files.readAllLines(trace)) {
            List<Path> paths = ownPath.matcher(call)
                    .results()
                    .map(found -> Path.of(found.group(1)))
                    .toList();
            if (call.contains("write(1<")) {
                assertThat(unsynced)
                        .as("unsynced at acknowledgement %d", ++acknowledgements)
                        .isEmpty();
            } else if (!paths.isEmpty() && !paths.get(0).equals(out)) {
                follow(call.substring(0, call.indexOf('(')), paths);
            }
        }
        return acknowledgements;
    }

    private void follow(String call, List<Path> paths) {
        Path first = paths.get(0);
        if (call.contains("write")) {
            unsynced.add(first);
        } else if (call.contains("sync")) {
            unsynced.remove(first);
        } else {
            assertThat(unsynced).as("unsynced when it was renamed").doesNotContain(first);
            if (paths.contains(folder.resolve(FolderHead.NAME))) {
                assertThat(unsynced).as("unsynced under a new head").isEmpty();
            }
            unsynced.add(first.getParent());
        }
    }
}
