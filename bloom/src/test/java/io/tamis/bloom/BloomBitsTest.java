package io.tamis.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.internal.table.Views;
import io.tamis.spi.provider.Mixing;
import io.tamis.tck.Payload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both variants against a plain set of the bits that the file format gives each hash. */
class BloomBitsTest {
    private static final FilterSpec SPEC = FilterSpec.of(600, 0.01).withHasher(KeyHasher.fast());
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    /** Tables take other paths once they are too large for the cache. */
    private static final int UNCACHED_BITS = (1 << 25) + 256;

    private static final long[] HASHES = new SplittableRandom(1).longs(1200).toArray();

    private static int[] bloomBits(long hash, int bits, int hashes) {
        return LongStream.iterate(hash, state -> state * 0xd1342543de82ef95L + 1)
                .skip(1)
                .limit(hashes)
                .mapToInt(state -> (int) Mixing.reduce(state, bits))
                .toArray();
    }

    /** The payload has four words before the first block. */
    private static int[] blockBits(long hash, int blocks) {
        int block = (int) (((hash >>> 32) * blocks) >>> 32);
        return IntStream.range(0, 8)
                .map(lane -> 256 + 256 * block + 32 * lane + (((int) hash * SALTS[lane]) >>> 27))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bloomSetsAndTestsTheBitsOfEveryProbe(boolean shared) throws IOException {
        for (int hashes = 1; hashes <= 9; hashes++) {
            int count = hashes;
            int bits = 300 * hashes + 1;
            FilterSpec spec = SPEC.withOption("bits", "" + bits).withOption("hashes", "" + hashes);
            compare(() -> BloomFilter.create(shared ? spec : spec.singleThreaded()), h -> bloomBits(h, bits, count));
        }
    }

    @Test
    void bloomDoesSoOutOfCacheToo() throws IOException {
        FilterSpec spec = SPEC.withOption("bits", "" + UNCACHED_BITS).withOption("hashes", "7");
        compare(() -> BloomFilter.create(spec), hash -> bloomBits(hash, UNCACHED_BITS, 7));
    }

    @ParameterizedTest
    @ValueSource(ints = {13, UNCACHED_BITS / 256})
    void blockedSetsAndTestsABitInEachLaneOfOneBlock(int blocks) throws IOException {
        FilterSpec spec = SPEC.withOption("blocks", "" + blocks);
        compare(() -> BlockedFilter.create(spec), hash -> blockBits(hash, blocks));
    }

    /** A filter writes atomically only after two writers have met, so this goes to the tables. */
    @Test
    void atomicWritesSetTheBitsThatPlainOnesDo() throws IOException {
        BloomProvider blooms = new BloomProvider();
        BloomTable bloom = blooms.newTable(blooms.size(SPEC));
        BloomTable otherBloom = blooms.newTable(bloom.shape());
        BlockTable blocked = new BlockTable(new BlockedProvider().size(SPEC));
        BlockTable otherBlocked = new BlockTable(blocked.shape());
        for (int i = 5; i < 100; i++) {
            bloom.bits.add(HASHES[i], true);
            blocked.add(HASHES[i], true);
        }
        bloom.bits.addEach(HASHES, 100, 301, true);
        blocked.addEach(HASHES, 100, 301, true);
        otherBloom.bits.addEach(HASHES, 250, 500, true);
        otherBlocked.addEach(HASHES, 250, 500, true);
        bloom.addAll(otherBloom, true);
        blocked.addAll(otherBlocked, true);

        for (MembershipFilter atomic : List.<MembershipFilter>of(
                Views.own(new BloomFilter(bloom), new BloomProvider()),
                Views.own(new BlockedFilter(blocked), new BlockedProvider()))) {
            MembershipFilter plain = Filters.create(atomic.variant(), SPEC.singleThreaded());
            plain.addHashes(HASHES, 5, 500);
            assertArrayEquals(Payload.of(plain).words(), Payload.of(atomic).words());
        }
    }

    private void compare(Supplier<MergeableFilter> filters, LongFunction<int[]> bitsOf) throws IOException {
        MergeableFilter filter = filters.get();
        MergeableFilter other = filters.get();
        LongStream.of(HASHES).skip(5).limit(95).forEach(filter::addHash);
        filter.addHashes(HASHES, 100, 401);
        other.addHashes(HASHES, 350, 600);
        filter.merge(other);

        BitSet plain = new BitSet();
        for (int i = 5; i < 600; i++) {
            IntStream.of(bitsOf.apply(HASHES[i])).forEach(plain::set);
        }
        Payload payload = Payload.of(filter);
        assertEquals(plain, BitSet.valueOf(payload.words()));

        boolean[] expected = new boolean[HASHES.length];
        for (int i = 3; i < HASHES.length; i++) {
            expected[i] = IntStream.of(bitsOf.apply(HASHES[i])).allMatch(plain::get);
        }
        for (FilterView view :
                List.of(filter, payload.read(), FilterFiles.wrap(ByteBuffer.wrap(FilterFiles.toBytes(filter))))) {
            boolean[] answers = new boolean[HASHES.length];
            int found = view.mightContainHashes(HASHES, 3, HASHES.length, answers);
            assertArrayEquals(expected, answers);
            for (int i = 3; i < HASHES.length; i++) {
                assertEquals(expected[i], view.mightContainHash(HASHES[i]));
                found -= expected[i] ? 1 : 0;
            }
            assertEquals(0, found);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bloom", "blocked"})
    void anotherSizeIsNotMergedAndAFrozenFilterTakesNoKey(String variant) {
        MergeableFilter filter = Filters.create(variant, SPEC, MergeableFilter.class);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> filter.merge(Filters.create(variant, SPEC.withKeys(300))))
                .withMessageContaining("differ in");
        filter.freeze();
        assertThatIllegalStateException().isThrownBy(() -> filter.addHash(1));
    }

    @ParameterizedTest
    @CsvSource({"bloom, bits, 70, 69, 70 127", "blocked, blocks, 1, 256, 0 64 128 255"})
    void aFileWithABitOutsideTheFilterIsRefused(String variant, String option, String size, int inside, String outside)
            throws IOException {
        Payload payload = Payload.of(Filters.create(variant, SPEC.withOption(option, size)));
        payload.words()[inside / Long.SIZE] ^= 1L << inside;
        assertThat(Payload.of(payload.read()).words()).isEqualTo(payload.words());

        for (String bit : outside.split(" ", -1)) {
            payload.words()[Integer.parseInt(bit) / Long.SIZE] ^= 1L << Integer.parseInt(bit);
            assertThatIOException().isThrownBy(payload::read).withMessageContaining("bits are set");
            payload.words()[Integer.parseInt(bit) / Long.SIZE] ^= 1L << Integer.parseInt(bit);
        }
    }

    @Test
    void bloomStatsFollowFromTheShareOfSetBits() throws IOException {
        BloomFilter filter = BloomFilter.create(SPEC.withOption("bits", "6000").withOption("hashes", "5"));
        filter.addHashes(HASHES, 0, 600);
        double fill = BitSet.valueOf(Payload.of(filter).words()).cardinality() / 6000.0;

        assertThat(filter.stats().keys()).isEqualTo(Math.round(-6000 / 5.0 * Math.log(1 - fill)));
        assertThat(filter.stats().expectedFpr()).isCloseTo(Math.pow(fill, 5), within(1e-12));
        assertOverfilledOnlyBeyondThePlan(filter);
    }

    @Test
    void blockedStatsFollowFromTheSetBitsOfEachLane() throws IOException {
        BlockedFilter filter = BlockedFilter.create(SPEC.withOption("blocks", "25"));
        filter.addHashes(HASHES, 0, 600);
        BitSet bits = BitSet.valueOf(Payload.of(filter).words());
        double passing = 0;
        for (int block = 1; block <= 25; block++) {
            double all = 1;
            for (int lane = 8 * block; lane < 8 * block + 8; lane++) {
                all *= bits.get(32 * lane, 32 * lane + 32).cardinality() / 32.0;
            }
            passing += all / 25;
        }
        double equalMasks = filter.stats().keys() / 25.0 / 0x1p32;

        assertThat((double) filter.stats().keys())
                .isCloseTo(-800 * Math.log(1 - bits.cardinality() / 6400.0), within(2.0));
        assertThat(filter.stats().expectedFpr()).isCloseTo(passing + (1 - passing) * equalMasks, within(1e-13));
        assertOverfilledOnlyBeyondThePlan(filter);
    }

    private static void assertOverfilledOnlyBeyondThePlan(MembershipFilter filter) {
        assertThat(filter.stats().overfilled()).isFalse();
        filter.addHashes(HASHES, 600, 1200);
        assertThat(filter.stats().overfilled()).isTrue();
    }
}
