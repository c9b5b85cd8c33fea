package io.tamis.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.journal.fixtures.Workers;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Writers in processes of their own, which are killed or run out of room. A printed number acknowledges the keys below it. */
@Tag("slow")
class CrashTest {
    private static final FilterSpec SPEC = FilterSpec.of(10_000, 1e-6).withMaxKeys(100_000_000);

    @TempDir
    Path temporary;

    /** Adds keys from a number on, in small batches. If the disk is full, it adds one more key and ends. */
    public static final class Writer {
        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            long next = Long.parseLong(arguments[1]);
            Journal journal = next % 2 == 0 ? FileJournal.open(folder) : FileJournal.openWithoutSync(folder);
            JournalOptions options = JournaledFilter.options().compactAfter(Long.parseLong(arguments[2]));
            try (JournaledFilter filter = options.open(journal, "cuckoo", SPEC)) {
                try {
                    for (int size = 100; ; next += size) {
                        filter.addAll(LongStream.range(next, next + size).toArray());
                        System.out.println(next + size);
                    }
                } catch (UncheckedIOException full) {
                    System.err.println(full.getMessage());
                    filter.add(-1);
                }
            }
        }
    }

    private Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .redirectOutput(temporary.resolve("out").toFile())
                .redirectError(temporary.resolve("err").toFile())
                .start();
    }

    private long acknowledged() throws IOException {
        List<String> lines = Workers.wholeLines(temporary.resolve("out"));
        return Long.parseLong(lines.get(lines.size() - 1));
    }

    private JournaledFilter open(Path folder) throws IOException {
        return JournaledFilter.open(FileJournal.open(folder), "cuckoo", SPEC);
    }

    @Test
    void aFewKillsLoseNoAcknowledgedAdd() throws Exception {
        kill(3);
    }

    @Test
    @Tag("large")
    void twoHundredKillsLoseNoAcknowledgedAdd() throws Exception {
        int duringCompaction = kill(200);
        System.out.println(duringCompaction + " of 200 kills fell within a compaction");
        assertThat(duringCompaction).isBetween(10, 195);
    }

    private int kill(int times) throws Exception {
        Path folder = temporary.resolve("journal");
        Random random = new Random(1);
        long[] all = {};
        int duringCompaction = 0;
        for (int life = 0; life < times; life++) {
            long first = life * 1_000_000_001L;
            Process writer = start(Workers.java(Writer.class, folder, first, life % 4 < 2 ? 2_000 : 100_000));
            try {
                Workers.await(() -> temporary.resolve("out").toFile().length() > 0 || !writer.isAlive());
                assertThatThrownBy(() -> FileJournal.open(folder)).hasMessageContaining("another process");
                Thread.sleep(random.nextInt(40));
            } finally {
                writer.destroyForcibly().waitFor();
            }
            try (Stream<Path> files = Files.list(folder)) {
                duringCompaction += files.filter(file -> file.toString().matches(".*[.](tamis|tmp)"))
                                        .count()
                                > 1
                        ? 1
                        : 0;
            }
            all = LongStream.concat(LongStream.of(all), LongStream.range(first, acknowledged()))
                    .toArray();
            // Every other writer has to recover the folder by itself.
            if (life % 2 == 0 || life == times - 1) {
                try (JournaledFilter filter = open(folder)) {
                    assertThat(JournalContract.found(filter, all)).isEqualTo(all.length);
                }
            }
        }
        return duringCompaction;
    }

    @Test
    void theLockHoldsAfterASecondClassLoaderHasTriedTheFolder() throws Exception {
        Path folder = temporary.resolve("journal");
        URL[] classes = Stream.of(FileJournal.class, FilterSpec.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (JournaledFilter filter = open(folder);
                URLClassLoader second = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> second.loadClass(FileJournal.class.getName())
                            .getMethod("open", Path.class)
                            .invoke(null, folder))
                    .cause()
                    .hasMessageContaining("in this process already");
            Process writer = start(Workers.java(Writer.class, folder, 0, 2_000));
            try {
                Workers.await(() -> temporary.resolve("out").toFile().length() > 0 || !writer.isAlive());
            } finally {
                writer.destroyForcibly().waitFor();
            }
            assertThat(temporary.resolve("err")).content().contains("another process");
            assertThat(filter.addIfAbsent(0)).isTrue();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskFailsThatWriteAndLosesNothing() throws Exception {
        Path folder = temporary.resolve("journal");
        open(folder).close();
        // A limit on the size of files fails a write halfway, as a full disk does. It leaves room for one short record.
        List<String> command = new ArrayList<>(List.of("bash", "-c", "ulimit -f 4 && exec \"$@\"", "bash"));
        command.addAll(Workers.java(Writer.class, folder, 0, 1));
        Process writer = new ProcessBuilder(command)
                .redirectOutput(temporary.resolve("out").toFile())
                .start();
        String messages = new String(writer.getErrorStream().readAllBytes(), UTF_8);
        assertThat(writer.waitFor()).as(messages).isZero();

        assertThat(messages).contains("could not be compacted", "was not stored", "log-1");
        try (JournaledFilter filter = open(folder)) {
            assertThat(acknowledged()).isEqualTo(400);
            assertThat(filter.stats().keys()).isEqualTo(401);
            assertThat(JournalContract.found(filter, JournalContract.range(-1, 400)))
                    .isEqualTo(401);
        }
    }
}
