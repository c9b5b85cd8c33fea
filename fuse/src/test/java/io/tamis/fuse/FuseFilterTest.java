package io.tamis.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuseFilterTest {
    private static FilterSpec spec(long keys, double fpr) {
        return FilterSpec.of(keys, fpr).withHasher(KeyHasher.fast());
    }

    private static long[] range(long from, long to) {
        return LongStream.range(from, to).toArray();
    }

    private static FilterView build(FilterSpec spec, long[] keys) {
        FilterBuilder builder = FuseFilter.builder(spec);
        builder.addAll(keys);
        return builder.build();
    }

    private static int found(FilterView filter, long[] keys) {
        return filter.mightContainEach(keys, new boolean[keys.length]);
    }

    private static byte[] bytesOf(FilterView filter) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FilterFiles.writer().save(filter, out);
        return out.toByteArray();
    }

    /** Within five standard deviations, and five more for counts near zero: a false alarm under once in a million. */
    private static void assertRate(FilterView filter, int probes, double rate) {
        double expected = probes * rate;
        assertThat((double) found(filter, range(-probes, 0)))
                .as("false positives at a rate of %s", rate)
                .isCloseTo(expected, within(5 * Math.sqrt(expected) + 5));
    }

    @ParameterizedTest
    @CsvSource({"1e-2, 7.91", "1e-3, 11.30", "1e-4, 15.82", "1e-6, 22.60"})
    @Tag("slow")
    void planIsWithinTwoPercentOfTheIdealFromAMillionKeysUp(double fpr, double bitsPerKey) {
        for (long keys = 1_000_000; keys <= FuseShape.MAX_KEYS; keys += keys / 997) {
            assertThat((double) Filters.plan("fuse", spec(keys, fpr)).bits() / (double) keys)
                    .as("%d keys", keys)
                    .isCloseTo(bitsPerKey, withinPercentage(2));
        }
    }

    @ParameterizedTest
    @CsvSource({"1000, 11.3", "10000, 10.2", "100000, 9.5", "1000000, 9.04", "10000000, 9.02"})
    void eightBitFingerprintsTakeWhatGrafAndLemireReport(long keys, double bitsPerKey) {
        FilterSpec spec = spec(keys, 0.01).withOption("fingerprint-bits", "8");

        assertThat((double) Filters.plan("fuse", spec).bits() / (double) keys)
                .isCloseTo(bitsPerKey, withinPercentage(0.5));
    }

    @Test
    @Tag("slow")
    void everyWidthKeepsItsKeysAndHasItsRate() {
        long[] keys = range(0, 3000);
        for (int width = 1; width <= 32; width++) {
            FilterView filter = build(spec(keys.length, 0.01).withOption("fingerprint-bits", "" + width), keys);

            assertThat(found(filter, keys)).isEqualTo(keys.length);
            assertThat(LongStream.of(keys).allMatch(filter::mightContain)).isTrue();
            assertRate(filter, 200_000, Math.pow(2, -width));
        }
    }

    @Test
    void whatItCannotHonourIsRefusedWithTheNearestItCan() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FuseFilter.builder(spec(1000, 1e-11)))
                .withMessageContainingAll("32 bits", "2.4E-10");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FuseFilter.builder(spec(1000, 0.01).withOption("fingerprint-bits", "33")))
                .withMessageContaining("1 to 32");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FuseFilter.builder(spec(2_000_000_000, 0.01)))
                .withMessageContaining("0 to 1500000000 keys");
    }

    @Test
    void emptySetReportsNoKey() {
        FilterView filter = build(spec(1000, 0.5), new long[0]);

        assertThat(found(filter, range(0, 1000))).isZero();
        assertThat(LongStream.range(0, 1000).anyMatch(filter::mightContain)).isFalse();
    }

    @Test
    void orderRepeatsAndThePlannedNumberLeaveNoTrace() throws IOException {
        for (int size : new int[] {1, 2, 3, 17, 40, 300, 11_500, 70_000}) {
            long[] repeated =
                    LongStream.range(0, 3L * size).map(i -> size - 1 - i % size).toArray();
            byte[] plain = bytesOf(build(spec(size, 0.01), range(0, size)));

            assertThat(bytesOf(build(spec(repeated.length, 0.01), repeated))).isEqualTo(plain);
            assertThat(bytesOf(build(spec(0, 0.01), repeated))).isEqualTo(plain);
        }
    }

    @Test
    void repeatsThatAreDroppedOnTheWayLoseNoKey() {
        FilterBuilder builder = FuseFilter.builder(spec(100, 0.01));
        long[] common = range(0, 9973);
        for (int round = 0; round < 250; round++) {
            builder.addAll(common);
            builder.add(common.length + round);
        }
        FilterView filter = builder.build();

        assertThat(filter.stats().keys()).isEqualTo(common.length + 250);
        assertThat(found(filter, range(0, common.length + 250))).isEqualTo(common.length + 250);
    }

    @Test
    void moreKeysThanPlannedStayWithinABudgetAndSaySo() {
        FilterSpec budget = FilterSpec.ofBytes(1000, 2000).withHasher(KeyHasher.fast());
        FilterView filter = build(budget, range(0, 3000));

        assertThat(found(filter, range(0, 3000))).isEqualTo(3000);
        assertThat(filter.stats().bits()).isLessThanOrEqualTo(8 * 2000);
        assertThat(filter.stats().overfilled()).isTrue();
        assertRate(filter, 100_000, filter.stats().expectedFpr());
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> build(budget, range(0, 20_000)))
                .withMessageContaining("budget");
    }

    @Test
    @Tag("slow")
    void threadsShareABuilder() {
        FilterBuilder builder = FuseFilter.builder(spec(400_000, 0.01));
        IntStream.range(0, 400).parallel().forEach(part -> {
            long[] keys = range(1000L * part, 1000L * (part + 1));
            if (part % 2 == 0) {
                builder.addAll(keys);
            } else {
                LongStream.of(keys).forEach(builder::add);
            }
        });

        assertThat(found(builder.build(), range(0, 400_000))).isEqualTo(400_000);
    }

    @Test
    @Tag("slow")
    void buildingTakesAboutThirtyTwoBytesAnAdd() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] hashes = new SplittableRandom(1).longs(1_000_000).toArray();
        FilterSpec spec = spec(hashes.length, 0.01);
        build(spec, range(0, 10));

        long before = threads.getCurrentThreadAllocatedBytes();
        FilterBuilder builder = FuseFilter.builder(spec);
        builder.addHashes(hashes, 0, hashes.length);
        FilterView filter = builder.build();

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(33L * hashes.length);
        assertThat(filter.mightContainHashes(hashes, 0, hashes.length, new boolean[hashes.length]))
                .isEqualTo(hashes.length);
    }

    @Test
    @Tag("large")
    void twoHundredMillionKeysAreFoundAtTheTargetRate() {
        int batch = 1_000_000;
        long keys = 200L * batch;
        FilterBuilder builder = FuseFilter.builder(spec(keys, 0.01));
        for (long from = 0; from < keys; from += batch) {
            builder.addAll(range(from, from + batch));
        }
        FilterView filter = builder.build();

        for (long from = 0; from < keys; from += batch) {
            assertThat(found(filter, range(from, from + batch))).isEqualTo(batch);
        }
        assertThat((double) filter.stats().bits() / (double) keys).isCloseTo(7.91, withinPercentage(2));
        assertRate(filter, 20_000_000, 1.0 / 128);
    }

    @Test
    void anAddWaitsForTheWriterBeforeIt() throws InterruptedException {
        FilterBuilder builder = FuseFilter.builder(FilterSpec.of(10, 0.01));
        Thread writer = new Thread(() -> builder.addHash(1));

        synchronized (builder) {
            writer.start();
            while (writer.isAlive() && writer.getState() != Thread.State.BLOCKED) {
                LockSupport.parkNanos(50_000);
            }
            assertThat(writer.isAlive()).isTrue();
        }
        writer.join();
        assertThat(builder.build().mightContainHash(1)).isTrue();
    }
}
