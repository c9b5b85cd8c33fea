package io.tamis.library;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Prints how long each variant takes to save and load, as ratios to plainly writing (with a sync) and reading as many
 * bytes between a heap array and a file. Reads come from the page cache, where a reader's own work shows most. The
 * properties {@code tamis.files.megabytes} and {@code tamis.files.directory} set each filter's size and where its file
 * goes. It runs only when it is named, as docs/releasing.md shows.
 */
class FileSpeedBenchmark {
    private static final int MEGABYTES = Integer.getInteger("tamis.files.megabytes", 64);
    private static final String DIRECTORY = System.getProperty("tamis.files.directory", "target");

    /** Few keys fill a table at a strict rate, so that the setup is short. */
    private static final double FPR = 1e-4;

    private static final int WARM_UPS = 2;
    private static final int ROUNDS = 7;

    /** The plain copies go in pieces of this size, which is quicker than one call with the whole array. */
    private static final int CHUNK = 1 << 18;

    private interface Work {
        void run() throws IOException;
    }

    @Test
    void printRatios() throws IOException {
        Path directory = Files.createTempDirectory(Files.createDirectories(Path.of(DIRECTORY)), "file-speed");
        System.out.printf(Locale.ROOT, "Median ms and ratio (range) of %d interleaved rounds%n", ROUNDS);
        System.out.printf(
                Locale.ROOT,
                "%-10s %5s %8s %8s %-19s %8s %8s %s%n",
                "variant",
                "MiB",
                "write",
                "save",
                "ratio",
                "read",
                "load",
                "ratio");
        for (FilterProvider provider : Filters.providers()) {
            measure(filled(provider), directory.resolve("filter.tamis"), directory.resolve("plain.bin"));
        }
        Files.delete(directory);
    }

    private static FilterView filled(FilterProvider provider) {
        int batch = 10_000;
        double bitsPerKey =
                (double) provider.plan(FilterSpec.of(1_000_000, FPR)).bits() / 1e6;
        long keys = (long) (MEGABYTES * 0x1p23 / bitsPerKey) / batch * batch;
        FilterBuilder builder = provider.builder(
                FilterSpec.of(keys, FPR).withHasher(KeyHasher.fast()).singleThreaded());
        for (long from = 0; from < keys; from += batch) {
            builder.addAll(LongStream.range(from, from + batch).toArray());
        }
        return builder.build();
    }

    private static void measure(FilterView filter, Path saved, Path plain) throws IOException {
        FilterFiles.save(filter, saved);
        byte[] bytes = Files.readAllBytes(saved);
        double[] write = new double[ROUNDS];
        double[] save = new double[ROUNDS];
        double[] read = new double[ROUNDS];
        double[] load = new double[ROUNDS];
        for (int round = -WARM_UPS; round < ROUNDS; round++) {
            int at = Math.max(0, round);
            Files.deleteIfExists(saved);
            Files.deleteIfExists(plain);
            write[at] = millis(() -> writePlainly(bytes, plain));
            save[at] = millis(() -> FilterFiles.save(filter, saved));
            read[at] = millis(() -> assertThat(readPlainly(plain).length).isEqualTo(bytes.length));
            load[at] = millis(
                    () -> assertThat(FilterFiles.load(saved).mightContain(0L)).isTrue());
        }
        Files.delete(saved);
        Files.delete(plain);
        System.out.printf(
                Locale.ROOT,
                "%-10s %5d %8.1f %8.1f %-19s %8.1f %8.1f %s%n",
                filter.variant(),
                bytes.length >> 20,
                median(write),
                median(save),
                ratio(save, write),
                median(read),
                median(load),
                ratio(load, read));
    }

    private static void writePlainly(byte[] bytes, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
            for (int done = 0; done < bytes.length; ) {
                done += channel.write(ByteBuffer.wrap(bytes, done, Math.min(CHUNK, bytes.length - done)));
            }
            channel.force(true);
        }
    }

    private static byte[] readPlainly(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            byte[] bytes = new byte[Math.toIntExact(channel.size())];
            for (int done = 0; done < bytes.length; ) {
                done += channel.read(ByteBuffer.wrap(bytes, done, Math.min(CHUNK, bytes.length - done)));
            }
            return bytes;
        }
    }

    private static double millis(Work work) throws IOException {
        System.gc();
        long start = System.nanoTime();
        work.run();
        return (double) (System.nanoTime() - start) / 1e6;
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    private static String ratio(double[] ours, double[] plain) {
        double[] ratios = new double[ours.length];
        Arrays.setAll(ratios, round -> ours[round] / plain[round]);
        Arrays.sort(ratios);
        return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median(ratios), ratios[0], ratios[ratios.length - 1]);
    }
}
