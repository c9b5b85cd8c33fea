package io.tamis.bench.compare.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.results.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real forks at small sizes. No timing is asserted. */
class ForksTest {
    private static final Contenders INSTALLED = Contenders.installed(List.of());

    @Test
    void forkTimesEveryOperationOnTheKeysOfAFileAndAnEntryThatThrowsDropsOutAlone() {
        Keys keys = Keys.ofFile("words", List.of("ant", "bee", "长")).withCount(140_000);
        Entry sound = entry("counting");
        Entry broken = entry("bloom:hashes=none");
        List<Operation> operations = List.of(
                Operation.single(Setting.MIXED),
                Operation.single(Setting.MIXED).onThreads(2),
                Operation.batch(Setting.ADD),
                Operation.single(Setting.REMOVE));
        Heat heat =
                new Heat(keys, 0.1, Setup.SCALAR, 1).enter(sound, operations).enter(broken, operations);

        Timings timings = Forks.of(1, List.of(), printed -> {}).run(heat, done -> {});

        assertThat(timings.finishers()).containsExactly(sound);
        assertThat(timings.failures().get(broken)).contains("hashes");
        assertThat(operations)
                .allMatch(operation -> timings.time(sound, operation).value() > 0);
        assertThat(timings.falsePositives(sound).value()).isCloseTo(0.01, within(0.001));
        assertThat(timings.usedVectors(sound)).isFalse();
    }

    @Test
    void shortHeapSplitsAHeatIntoGroupsThatAllHaveItsFirstEntry() {
        // At 1B keys these take 1.3, 4.8, 1.3 and 2.4 GB, and the build of the last some 36 GB.
        List<Entry> entries = Stream.of("blocked", "counting", "cuckoo", "bloom:bits=19200000000", "fuse")
                .map(ForksTest::entry)
                .toList();

        List<List<Entry>> groups = new Heaps(Keys.generated(1_000_000_000, 1)).groups(entries, 9_000_000_000L);

        assertThat(groups)
                .containsExactly(entries.subList(0, 2), List.of(entries.get(0), entries.get(2), entries.get(3)));
    }

    /** The fork never ends by itself, so no speed of the machine can pass or fail this. */
    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void forkEndsAndDeletesItsFolderWhenItsHostIsKilled(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectory(temporary.resolve("handover"));
        new Handover(folder).writeOrder(new Order(List.of(), 1, 0, false, 0.5, false, false, List.of(), 1, 0));
        Process host = Endless.java("host", folder.toString()).start();
        try {
            ProcessHandle fork = ProcessHandle.of(
                            Long.parseLong(host.inputReader().readLine()))
                    .orElseThrow();
            try {
                assertThat(folder).exists();
                host.destroyForcibly();
                // A process that has ended has no command, even while nobody has collected its status.
                while (fork.info().command().isPresent()) {
                    Thread.sleep(20);
                }
                assertThat(folder).doesNotExist();
            } finally {
                fork.destroyForcibly();
            }
        } finally {
            host.destroyForcibly();
        }
    }

    /** A host that waits for its fork, and a fork that prints its process id once it is under way. */
    static final class Endless {
        public static void main(String[] args) throws Exception {
            if (args[0].equals("host")) {
                java("fork", args[1]).inheritIO().start();
            } else {
                HeatBenchmark heat = new HeatBenchmark();
                heat.folder = args[1];
                heat.host = ProcessHandle.current().parent().orElseThrow().pid();
                heat.fill();
                System.out.println(ProcessHandle.current().pid());
            }
            Thread.currentThread().join();
        }

        static ProcessBuilder java(String role, String folder) {
            return new ProcessBuilder(
                    Setup.STANDARD.jdk().launcher().toString(),
                    "-cp",
                    System.getProperty("java.class.path"),
                    Endless.class.getName(),
                    role,
                    folder);
        }
    }

    private static Entry entry(String name) {
        return Entry.of(INSTALLED.named(name), 0.01, Setting.DEFAULTS);
    }
}
