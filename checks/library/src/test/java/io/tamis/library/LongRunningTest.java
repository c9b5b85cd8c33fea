package io.tamis.library;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import io.tamis.spi.internal.table.Kernels;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a service that runs for months meets: long waits, and memory or mappings that are never given back. */
class LongRunningTest {
    @TempDir
    Path folder;

    /** The writer's stack shows when it is surely in the middle of the work. */
    @ParameterizedTest
    @CsvSource({"cuckoo, true", "cuckoo, false", "quotient, true", "quotient, false"})
    void lookupsGoOnWhileATableIsRebuilt(String variant, boolean merging) throws InterruptedException {
        FilterSpec spec = FilterSpec.of(600_000, 0.01).withMaxKeys(5_000_000);
        MembershipFilter filter = Filters.create(variant, spec);
        filter.addAll(LongStream.range(0, 600_000).toArray());
        MembershipFilter other = Filters.create(variant, spec);
        other.addAll(LongStream.range(-300_000, 0).toArray());
        Thread writer = new Thread(() -> {
            if (merging) {
                ((MergeableFilter) filter).merge(other);
            } else {
                ((ResizableFilter) filter).resize(2_000_000);
            }
        });
        writer.start();
        int during = 0;
        while (writer.isAlive() && during == 0) {
            boolean before = isRebuilding(writer);
            assertThat(filter.mightContain(7)).isTrue();
            during += before && isRebuilding(writer) ? 1 : 0;
        }
        writer.join();
        assertThat(during).as("lookups that began and ended within the rebuild").isPositive();
    }

    private static boolean isRebuilding(Thread writer) {
        return Arrays.stream(writer.getStackTrace())
                .anyMatch(frame ->
                        List.of("doubled", "union", "rebuilt", "resized").contains(frame.getMethodName())
                                && !frame.getClassName().matches(".*(Shape|Geometry)"));
    }

    @Test
    void aThreadKeepsNothingAfterItsBatches() throws InterruptedException {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        MembershipFilter filter = Filters.create("cuckoo", FilterSpec.of(1_000, 0.01));
        long[] keys = {1, 2, 3};
        List<Long> allocated = new ArrayList<>();
        // Every array of the pool is made by the first thread that needs it, so the last threads allocate none.
        for (int i = 0; i < 1_100; i++) {
            Thread thread = new Thread(() -> {
                long before = threads.getCurrentThreadAllocatedBytes();
                filter.mightContainEach(keys, new boolean[3]);
                allocated.add(threads.getCurrentThreadAllocatedBytes() - before);
            });
            thread.start();
            thread.join();
        }
        assertThat(allocated.subList(1_050, 1_100).stream()
                        .mapToLong(bytes -> bytes)
                        .min()
                        .orElseThrow())
                .isLessThan(1_000);
    }

    /** Runs in a class loader of its own. */
    public static final class Application implements Runnable {
        @Override
        public void run() {
            for (FilterProvider provider : Filters.providers()) {
                FilterBuilder builder = provider.builder(FilterSpec.of(5_000, 0.01));
                builder.addAll(LongStream.range(0, 5_000).toArray());
                builder.build().mightContainEach(new long[3], new boolean[3]);
            }
        }
    }

    /** Prints whether a class loader that has used Tamis is collected while its thread lives on. */
    static final class Container {
        private Container() {}

        private static WeakReference<ClassLoader> deploy() throws Exception {
            List<URL> urls = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            try (URLClassLoader loader =
                    new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                ((Runnable) loader.loadClass(Application.class.getName())
                                .getConstructor()
                                .newInstance())
                        .run();
                return new WeakReference<>(loader);
            }
        }

        public static void main(String[] args) throws Exception {
            WeakReference<ClassLoader> loader = deploy();
            // The JIT compiler holds on to a class for as long as one of its methods is in its queue.
            for (int i = 0; i < 200 && loader.get() != null; i++) {
                System.gc();
                Thread.sleep(50);
            }
            System.out.println(loader.get() == null);
        }
    }

    @Test
    void nothingOutlivesTheClassLoader() throws Exception {
        assertThat(Forks.run(Container.class, List.of("-XX:SoftRefLRUPolicyMSPerMB=0")))
                .isEqualTo("true");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void mappingsGrowWithBytesAndNotWithLayersOrSmallFiles() throws IOException {
        FilterSpec spec = FilterSpec.of(1_000, 0.01);
        MergeableFilter layered = Filters.create("scalable", spec, MergeableFilter.class);
        for (long key = 0; key < 300; key++) {
            MembershipFilter shard = Filters.create("scalable", spec);
            shard.add(key);
            layered.merge(shard);
        }
        FilterFiles.save(layered, folder.resolve("layers"));
        FilterFiles.save(Filters.create("bloom", spec), folder.resolve("small"));
        List<FilterView> views =
                List.of(FilterFiles.map(folder.resolve("layers")), FilterFiles.map(folder.resolve("small")));

        String name = folder.toRealPath().toString();
        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .filteredOn(mapping -> mapping.contains(name))
                .hasSize(1);
        assertThat(LongStream.range(0, 300)).allMatch(views.get(0)::mightContain);
    }

    /** Removes keys from a quotient filter while the heap has no room for a smaller table, and prints how many went. */
    static final class CrampedRemover {
        private CrampedRemover() {}

        public static void main(String[] args) {
            DeletableFilter filter =
                    Filters.create("quotient", FilterSpec.of(10, 1e-9).withMaxKeys(2_000_000), DeletableFilter.class);
            filter.addAll(LongStream.range(0, 1_200_000).toArray());
            filter.remove(0);
            List<long[]> ballast = new ArrayList<>(1_000);
            try {
                while (ballast.size() < 1_000) {
                    ballast.add(new long[1 << 16]);
                }
            } catch (OutOfMemoryError full) {
                ballast.remove(0);
            }
            long removed = 0;
            for (long key = 1; key < 800_000; key++) {
                removed += filter.remove(key) ? 1 : 0;
            }
            ballast.clear();
            System.out.println(removed + " " + filter.stats().capacity());
        }
    }

    @Test
    void aRemoveSucceedsWhenThereIsNoMemoryToShrink() throws Exception {
        assertThat(Forks.run(CrampedRemover.class, List.of("-Xmx64m", "-XX:+UseSerialGC")))
                .matches("799999 2\\d{6}");
    }

    /** Prints the kernel that a JVM picks. */
    static final class KernelName {
        private KernelName() {}

        public static void main(String[] args) {
            System.out.println(Kernels.name());
        }
    }

    @Test
    void aJvmThatNeverReachesItsOptimizingCompilerGetsTheScalarKernel() throws Exception {
        assertThat(Forks.run(
                        KernelName.class, List.of("--add-modules=jdk.incubator.vector", "-XX:TieredStopAtLevel=3")))
                .isEqualTo("scalar");
    }

    @Test
    void aSpecWithThousandsOfOptionsIsRefusedByItsLimit() {
        byte[] plain = FilterSpec.of(1, 0.5).withHasher(KeyHasher.fast()).toBytes();
        ByteBuffer forged = ByteBuffer.allocate(plain.length + 6 * 5_300).order(LITTLE_ENDIAN);
        forged.put(plain, 0, plain.length - 6).putShort((short) 5_300);
        for (int i = 0; i < 5_300; i++) {
            forged.putShort((short) 2)
                    .put((byte) (32 + i / 90))
                    .put((byte) (32 + i % 90))
                    .putShort((short) 0);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterSpec.fromBytes(forged.array()))
                .withMessageContaining("at most 256 options");
    }

    @Test
    void aTinyFilterTakesNoMoreWorkToPlanThanOneOfTenThousandKeys() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] allocated = new long[2];
        for (int i = 0; i < 4; i++) {
            FilterSpec spec = FilterSpec.of(i % 2 == 0 ? 50 : 10_000, 0.01);
            long before = threads.getCurrentThreadAllocatedBytes();
            Filters.plan("bloom", spec);
            allocated[i % 2] = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated[0]).as("bytes allocated, which stand for the work").isLessThan(2 * allocated[1]);
    }
}
