package io.tamis.bench.compare.peers;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PeersTest {
    private static final int KEYS = 20_000;
    private static final FilterSpec SPEC = FilterSpec.of(KEYS, 0.01).withHasher(KeyHasher.fast());
    private static final long[] PRESENT = new SplittableRandom(1).longs(KEYS).toArray();
    private static final long[] ABSENT = new SplittableRandom(2).longs(200_000).toArray();

    /** From each filter's theory, where it is not the 1% that was asked for. Parquet's size doubles to 13 bits a key. */
    private static final Map<String, Double> RATES = Map.ofEntries(
            entry("fastfilter-cuckoo8", 0.0296),
            entry("fastfilter-cuckoo16", 0.000116),
            // A lookup meets four slots, and two bits of each say how its key got there.
            entry("fastfilter-cuckoo-plus8", 0.0146),
            entry("fastfilter-cuckoo-plus16", 0.000057),
            entry("fastfilter-xor8", 0.0039),
            entry("fastfilter-xor-plus8", 0.0039),
            entry("fastfilter-fuse8", 0.0039),
            entry("parquet", 0.0035),
            entry("hive", 0.05),
            entry("sux4j", 0.0078),
            // Its 8-bit fingerprints fill 61% of the slots, and a lookup meets eight slots.
            entry("cuckoofilter4j", 0.019),
            entry("hashset", 0.0),
            entry("fastutil", 0.0));

    static Stream<Contender> peers() {
        return Peers.all().stream();
    }

    static Stream<Contender> live() {
        return peers().filter(peer -> peer.can(Capability.ADD));
    }

    static Stream<Contender> deletable() {
        return peers().filter(peer -> peer.can(Capability.DELETE));
    }

    static Stream<Contender> mergeable() {
        return peers().filter(peer -> peer.can(Capability.MERGE));
    }

    @ParameterizedTest
    @MethodSource("peers")
    void findsItsKeysAndHasTheRateOfItsTheory(Contender peer) {
        assumeRuns(peer);
        Subject filter = peer.build(SPEC, PRESENT);
        double expected = ABSENT.length * RATES.getOrDefault(peer.name(), 0.01);
        double slack = 0.15 * expected + 5 * Math.sqrt(expected);

        assertThat(filter.count(PRESENT)).isEqualTo(KEYS);
        assertThat((double) filter.count(ABSENT)).isBetween(expected - slack, expected + slack);
        assertThat((double) filter.bits() / KEYS)
                .isBetween(-Math.log(Math.max(expected / ABSENT.length, 1e-6)) / Math.log(2), 600.0);
    }

    @ParameterizedTest
    @MethodSource("peers")
    void takesStringsTheEmptyOneToo(Contender peer) {
        assumeRuns(peer);
        String[] keys =
                IntStream.range(0, KEYS).mapToObj(i -> i == 0 ? "" : "键" + i).toArray(String[]::new);
        String[] others = IntStream.range(0, KEYS).mapToObj(i -> "other" + i).toArray(String[]::new);
        Subject filter = peer.build(SPEC, keys);

        assertThat(filter.count(keys)).isEqualTo(KEYS);
        assertThat(filter.count(others)).isLessThan((int)
                (KEYS * Math.max(0.05, 1.2 * RATES.getOrDefault(peer.name(), 0.01))));
    }

    @ParameterizedTest
    @MethodSource("live")
    void startsEmptyAndAtTheSizeOfABuiltOne(Contender peer) {
        assumeRuns(peer);
        Subject filter = peer.create(SPEC);
        assertThat(filter.count(ABSENT)).isZero();

        assertThat(filter.addAll(PRESENT)).isEqualTo(KEYS);
        assertThat(filter.bits()).isEqualTo(peer.build(SPEC, PRESENT).bits());
    }

    @ParameterizedTest
    @MethodSource("deletable")
    void removingEveryKeyLeavesNothing(Contender peer) {
        Subject filter = peer.create(SPEC);
        filter.addAll(PRESENT);

        assertThat(Arrays.stream(PRESENT).filter(filter::remove).count()).isEqualTo(KEYS);
        assertThat(filter.count(PRESENT)).isZero();
        assertThat(filter.remove(PRESENT[0])).isFalse();
    }

    @ParameterizedTest
    @MethodSource("mergeable")
    void mergesFiltersOfOneSpecAndRefusesAnotherSize(Contender peer) {
        assumeRuns(peer);
        Subject left = peer.build(SPEC, Arrays.copyOfRange(PRESENT, 0, KEYS / 2));

        assertThat(left.merge(peer.build(SPEC, Arrays.copyOfRange(PRESENT, KEYS / 2, KEYS))))
                .isTrue();
        assertThat(left.count(PRESENT)).isEqualTo(KEYS);
        if (peer.kind() == Kind.PEER) {
            assertThatIllegalArgumentException().isThrownBy(() -> left.merge(peer.create(SPEC.withKeys(4 * KEYS))));
        }
    }

    @ParameterizedTest
    @MethodSource("peers")
    void namesTheVersionOfItsLibrary(Contender peer) {
        assertThat(peer.library()).matches("java\\.util|[^:]+:[^:]+:\\d[\\w.-]+");
    }

    /** Every peer must run on the baseline Java. */
    private static void assumeRuns(Contender peer) {
        assumeTrue(Runtime.version().feature() == 17 || peer.refusal(SPEC).isEmpty());
        assertThat(peer.refusal(SPEC)).isEmpty();
    }
}
