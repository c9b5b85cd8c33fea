package io.tamis.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Prints what 20,000 small filters cost when they are wrapped, against loading them from a stream: the heap of a view, and the
 * times to open one and to look keys up, as ratios within a round. It runs only when it is named, as
 * docs/releasing.md shows.
 */
class WrapBenchmark {
    private static final int FILTERS = 20_000;
    private static final int KEYS = 10_000;
    private static final int ROUNDS = 9;
    private static final int LOOKUPS = 200_000;

    @Test
    void printRatios() throws Exception {
        System.out.println("variant    buffer   view bytes   open   lookup");
        for (FilterProvider provider : Filters.providers()) {
            for (String buffer : List.of("heap", "direct")) {
                System.out.println(
                        Forks.run(WrapBenchmark.class, List.of("-Xmx4g", "-Xms4g"), provider.name(), buffer));
            }
        }
    }

    /** Measures one variant and one kind of buffer, in a JVM of its own. */
    public static void main(String[] args) throws IOException {
        FilterBuilder builder = Filters.builder(args[0], FilterSpec.of(KEYS, 0.01));
        builder.addAll(LongStream.range(0, KEYS).toArray());
        byte[] file = FilterFiles.toBytes(builder.build());
        ByteBuffer heap = ByteBuffer.allocate(FILTERS * file.length);
        while (heap.hasRemaining()) {
            heap.put(file);
        }
        ByteBuffer buffer = args[1].equals("heap")
                ? heap
                : ByteBuffer.allocateDirect(heap.capacity()).put(heap.flip());
        long before = usedHeap();
        FilterView[][] views = {new FilterView[FILTERS], new FilterView[FILTERS]};
        for (int i = 0; i < FILTERS; i++) {
            views[1][i] = FilterFiles.wrap(buffer.position(i * file.length));
        }
        long viewBytes = (usedHeap() - before) / FILTERS - 2 * Integer.BYTES;
        double[][] opens = new double[2][ROUNDS];
        double[][] lookups = new double[2][ROUNDS];
        int slice = FILTERS / ROUNDS + 1;
        for (int pass = 0; pass < 2 * ROUNDS; pass++) {
            for (int way = 0; way < 2; way++) {
                long start = System.nanoTime();
                for (int i = pass % ROUNDS * slice; i < Math.min(FILTERS, (pass % ROUNDS + 1) * slice); i++) {
                    views[way][i] = way == 0
                            ? FilterFiles.reader()
                                    .load(new ByteArrayInputStream(heap.array(), i * file.length, file.length))
                            : FilterFiles.wrap(buffer.position(i * file.length));
                }
                opens[way][pass % ROUNDS] = (double) (System.nanoTime() - start);
            }
        }
        usedHeap();
        SplittableRandom random = new SplittableRandom(1);
        for (int pass = 0; pass < 2 * ROUNDS; pass++) {
            for (int way = 0; way < 2; way++) {
                long start = System.nanoTime();
                assertThat(lookUp(views[way], random)).isGreaterThan(LOOKUPS / 3);
                lookups[way][pass % ROUNDS] = (double) (System.nanoTime() - start);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-10s %-8s %10d %6.2f %8.2f%n",
                args[0],
                args[1],
                viewBytes,
                ratio(opens[1], opens[0]),
                ratio(lookups[1], lookups[0]));
    }

    private static int lookUp(FilterView[] views, SplittableRandom random) {
        int found = 0;
        for (int i = 0; i < LOOKUPS; i++) {
            found += views[random.nextInt(FILTERS)].mightContain(random.nextLong(2 * KEYS)) ? 1 : 0;
        }
        return found;
    }

    private static double ratio(double[] times, double[] others) {
        return IntStream.range(0, ROUNDS)
                .mapToDouble(i -> times[i] / others[i])
                .sorted()
                .toArray()[ROUNDS / 2];
    }

    static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
