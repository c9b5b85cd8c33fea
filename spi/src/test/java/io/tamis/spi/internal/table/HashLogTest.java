package io.tamis.spi.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.provider.Mixing;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The log is compared with a plain array, at sizes on both sides of each point at which it grows. */
class HashLogTest {
    private static long[] randomHashes(int count) {
        return new SplittableRandom(count).longs(count).toArray();
    }

    private static HashLog logOf(long... hashes) {
        HashLog log = new HashLog();
        LongStream.of(hashes).forEach(log::add);
        return log;
    }

    private static long[] contents(HashLog log) {
        return log.bySegment(1, 0).hashes;
    }

    private static long[] sorted(long[] hashes) {
        return LongStream.of(hashes).sorted().toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 64, 65, 32_768, 32_769, 70_000})
    void singleAddsAndBatchesKeepEveryHashInOrder(int count) {
        long[] hashes = randomHashes(count);
        HashLog batched = new HashLog();
        batched.add(hashes, 0, count / 3);
        batched.add(hashes, count / 3, count);

        for (HashLog log : new HashLog[] {logOf(hashes), batched}) {
            assertThat(log.size()).isEqualTo(count);
            assertThat(contents(log)).isEqualTo(hashes);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 40_000})
    void eachHashLandsInTheSegmentThatTheTopOfItsMixPicks(int count) {
        int segments = 7;
        long seed = 42;
        long[] hashes = randomHashes(count);

        HashLog.Groups groups = logOf(hashes).bySegment(segments, seed);

        assertThat(groups.starts).hasSize(segments + 1).startsWith(0).endsWith(count);
        for (int segment = 0; segment < segments; segment++) {
            long[] group = Arrays.copyOfRange(groups.hashes, groups.starts[segment], groups.starts[segment + 1]);
            assertThat(LongStream.of(group)
                            .map(hash -> scale(HashLog.mix(hash, seed), segments))
                            .distinct())
                    .containsExactly((long) segment);
        }
        assertThat(sorted(groups.hashes)).isEqualTo(sorted(hashes));
        assertThat(HashLog.mix(5, seed)).isEqualTo(HashLog.mix(5 + seed, 0)).isNotEqualTo(HashLog.mix(5, 0));
    }

    private static long scale(long unsigned, int range) {
        return new BigInteger(Long.toUnsignedString(unsigned))
                .multiply(BigInteger.valueOf(range))
                .shiftRight(Long.SIZE)
                .longValueExact();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 1000, 150_000})
    void droppingRepeatsLeavesEachHashOnceAndTheLogAsItWas(int count) {
        long[] once = randomHashes(count);
        long[] thrice = LongStream.range(0, 3L * count)
                .map(i -> once[(int) (i % count)])
                .toArray();
        HashLog log = logOf(thrice);

        assertThat(sorted(contents(log.distinct()))).isEqualTo(sorted(once));
        assertThat(sorted(contents(logOf(once).distinct()))).isEqualTo(sorted(once));
        assertThat(contents(log)).isEqualTo(thrice);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 70_000})
    void theDigestDependsOnEveryHashButNotOnTheirOrder(int count) {
        long[] hashes = randomHashes(count);
        long digest = logOf(hashes).digest();

        assertThat(logOf(sorted(hashes)).digest())
                .isEqualTo(digest)
                .isEqualTo(LongStream.of(hashes).map(Mixing::remix).sum());
    }
}
