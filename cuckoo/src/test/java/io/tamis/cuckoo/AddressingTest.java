package io.tamis.cuckoo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tamis.spi.internal.table.Kernels;
import io.tamis.spi.provider.Scratch;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AddressingTest {
    private static final long[] HASHES = LongStream.concat(
                    LongStream.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE), Arrays.stream(Hashes.random(1, 600)))
            .toArray();

    /** Addressing allocates nothing, so these reach the size limit. */
    private static Stream<Geometry> geometries() {
        return Stream.of(0L, 5L, 1_000L, 1_000_003L, 999_999_999L, 17_000_000_000L)
                .flatMap(keys -> Stream.of(7, 8, 10, 16, 17, 33, 40, 62)
                        .map(bits -> Geometry.of(Geometry.bucketsFor(keys, 4), 4, bits, false)));
    }

    @Test
    void theAlternateOfTheAlternateIsThePositionAtEverySizeItGrowsTo() {
        geometries().forEach(geometry -> {
            Addressing first = geometry.addressing();
            Geometry grown = geometry.doubled(geometry.tailBits());
            Addressing last = grown.addressing();
            for (long hash : HASHES) {
                long position = first.position(hash);
                long core = first.core(hash);
                long alternate = first.alternate(position, core);
                assertTrue(first.isPossible(position, core) && first.isPossible(alternate, core));
                assertNotEquals(position, alternate);
                assertEquals(position, first.alternate(alternate, core));
                assertEquals(position, first.positionOf(first.bucket(position), first.entry(position, core)));
                assertEquals(core, first.coreOf(first.entry(position, core)));
                assertEquals(position, last.position(hash));
                assertEquals(core, last.core(hash));
                assertEquals(alternate, last.alternate(position, core));
                assertTrue(last.bucket(alternate) < grown.buckets());
            }
        });
    }

    @Test
    void theExpectedKernelIsLoaded() {
        assertThat(BatchKernel.ACTIVE.getClass() == BatchKernel.class ? "scalar" : "vector")
                .isEqualTo(Kernels.wantsVectors() ? "vector" : "scalar");
    }

    @Test
    void bothKernelsLocateAsSingleCallsDo() {
        geometries().map(Geometry::addressing).forEach(addressing -> {
            for (BatchKernel kernel : new BatchKernel[] {new BatchKernel(), BatchKernel.ACTIVE}) {
                for (int count : new int[] {0, 3, 8, 301, Scratch.SIZE}) {
                    assertLocates(kernel, addressing, count % 7, count);
                }
            }
        });
    }

    private static void assertLocates(BatchKernel kernel, Addressing addressing, int from, int count) {
        try (Scratch scratch = Scratch.open()) {
            kernel.locate(addressing, HASHES, from, count, scratch);
            for (int i = 0; i < count; i++) {
                long position = addressing.position(HASHES[from + i]);
                long core = addressing.core(HASHES[from + i]);
                long alternate = addressing.alternate(position, core);
                assertEquals(addressing.bucket(position), scratch.longs(BatchKernel.BUCKETS)[i]);
                assertEquals(addressing.entry(position, core), scratch.longs(BatchKernel.ENTRIES)[i]);
                assertEquals(addressing.bucket(alternate), scratch.longs(BatchKernel.OTHER_BUCKETS)[i]);
                assertEquals(addressing.entry(alternate, core), scratch.longs(BatchKernel.OTHER_ENTRIES)[i]);
            }
        }
    }

    @Test
    void bothKernelsMatchAsASlotBySlotComparisonDoes() {
        for (BatchKernel kernel : new BatchKernel[] {new BatchKernel(), BatchKernel.ACTIVE}) {
            for (int slots = 2; slots <= 8; slots *= 2) {
                for (int bits = 7; bits * slots <= Long.SIZE; bits++) {
                    assertMatches(kernel, slots, bits);
                }
            }
        }
    }

    private static void assertMatches(BatchKernel kernel, int slots, int bits) {
        int count = 509;
        int from = 2;
        SplittableRandom random = new SplittableRandom(bits);
        Lanes lanes = new Lanes(slots, bits, 0);
        try (Scratch scratch = Scratch.open()) {
            boolean[] inFirst = fill(scratch, BatchKernel.BUCKETS, BatchKernel.ENTRIES, slots, bits, random);
            long[] otherBuckets = scratch.longs(BatchKernel.OTHER_BUCKETS);
            Arrays.fill(otherBuckets, 77);
            kernel.matchFirst(lanes, scratch, count);
            for (int i = 0; i < count; i++) {
                assertEquals(inFirst[i] ? 0 : 77, otherBuckets[i]);
            }
            boolean[] inSecond =
                    fill(scratch, BatchKernel.OTHER_BUCKETS, BatchKernel.OTHER_ENTRIES, slots, bits, random);
            boolean[] answers = new boolean[from + count];
            int found = kernel.matchSecond(lanes, scratch, count, answers, from);
            for (int i = 0; i < count; i++) {
                assertEquals(inFirst[i] || inSecond[i], answers[from + i]);
                found -= answers[from + i] ? 1 : 0;
            }
            assertEquals(0, found);
        }
    }

    /** Makes random words and entries that equal one of their fields or miss it by a bit. Tells which are in a slot. */
    private static boolean[] fill(
            Scratch scratch, int words, int entries, int slots, int bits, SplittableRandom random) {
        boolean[] present = new boolean[Scratch.SIZE];
        long mask = (1L << bits) - 1;
        for (int i = 0; i < present.length; i++) {
            long word = random.nextLong();
            long entry = ((word >>> (bits * random.nextInt(slots + 1))) ^ (1L << random.nextInt(2 * bits))) & mask;
            scratch.longs(words)[i] = word;
            scratch.longs(entries)[i] = entry;
            for (int slot = 0; slot < slots; slot++) {
                present[i] |= ((word >>> (slot * bits)) & mask) == entry;
            }
        }
        return present;
    }
}
