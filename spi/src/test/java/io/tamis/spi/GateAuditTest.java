package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The filters here have no false positives, so every lookup of the store for a key that they lack is an audit. */
class GateAuditTest {
    private final Set<Long> store = new HashSet<>(Set.of(-1L));
    private Function<Long, Optional<Long>> lookup = key -> Optional.of(key).filter(store::contains);

    private FilterGate<Long, Long> gate(double fpr, ManualScheduler scheduler) {
        MembershipFilter filter = new CoarseFilter(FilterSpec.of(1000, fpr).withHasher(KeyHasher.fast()), 63);
        filter.add(-1L);
        return new FilterGate<>(
                filter, KeyEncoder.longs(), key -> lookup.apply(key), spec -> new CoarseFilter(spec, 63), scheduler);
    }

    @ParameterizedTest
    @CsvSource({"0.1, 1000", "0.01, 100", "0.001, 10", "1e-18, 0"})
    void auditsAddATenthToTheFallbacksThatTheTargetAllows(double target, long audits) {
        FilterGate<Long, Long> gate = gate(target, new ManualScheduler());

        LongStream.range(0, 100_000).forEach(gate::get);

        assertThat(gate.stats().falsePositives()).isCloseTo(audits, within(1L));
        assertThat(gate.stats().lookupsSaved() + gate.stats().falsePositives()).isEqualTo(100_000);
        assertThat(gate.stats().observedFpr()).isZero();
        assertThat(gate.stats().ready()).isTrue();
    }

    @Test
    void rowsThatWentRoundTheGateAreNoticedWithinTwoPeriodsAndRestored() {
        for (int seed = 0; seed < 50; seed++) {
            ManualScheduler scheduler = new ManualScheduler(seed);
            store.retainAll(Set.of(-1L));
            FilterGate<Long, Long> gate = gate(0.01, scheduler).rebuildWhenDue(store::forEach);
            LongStream.range(0, 37L * seed).forEach(gate::get);
            LongStream.range(0, 10).forEach(store::add);

            assertThat(LongStream.range(0, 2064).anyMatch(i -> gate.get(i % 10).isPresent()))
                    .isTrue();

            assertThat(gate.stats().failedAudits()).isOne();
            assertThat(store).allMatch(key -> gate.get(key).isPresent());
            assertThatIllegalStateException().isThrownBy(gate::filter);
            scheduler.pass(Duration.ofSeconds(1));
            assertThat(store).allMatch(gate.filter()::mightContain);
        }
    }

    @Test
    void lookupsThatAreSpreadOverThreadsAreAuditedAsSoon() throws InterruptedException {
        FilterGate<Long, Long> gate = gate(0.01, new ManualScheduler());

        for (int round = 1; round <= 10; round++) {
            for (int i = 0; i < 10; i++) {
                Thread thread = new Thread(() -> LongStream.range(0, 100).forEach(gate::get));
                thread.start();
                thread.join();
            }
            assertThat(gate.stats().falsePositives()).isGreaterThanOrEqualTo(round);
        }
    }

    @Test
    void trafficWhosePatternDividesThePeriodDoesNotEscape() {
        store.add(0L);
        for (int seed = 0; seed < 10; seed++) {
            FilterGate<Long, Long> gate = gate(0.01, new ManualScheduler(seed));

            assertThat(LongStream.range(0, 40_000).anyMatch(i -> gate.get(i % 2).isPresent()))
                    .isTrue();
        }
    }

    @Test
    void batchesAreAuditedToo() {
        FilterGate<Long, Long> gate = gate(0.01, new ManualScheduler());
        List<Long> keys = LongStream.range(0, 1000).boxed().toList();

        assertThat(gate.getAll(keys, asked -> asked.stream().collect(Collectors.toMap(key -> key, key -> key))))
                .isNotEmpty();

        assertThat(gate.stats().failedAudits()).isOne();
        assertThat(gate.stats().ready()).isFalse();
    }

    @Test
    void keyThatIsAddedDuringItsAuditRaisesNoAlarm() {
        FilterGate<Long, Long> gate = gate(0.01, new ManualScheduler());
        lookup = key -> {
            gate.add(key, () -> store.add(key));
            return Optional.of(key);
        };

        LongStream.range(0, 3000).forEach(gate::get);

        assertThat(gate.stats().hits()).isBetween(3L, 4L);
        assertThat(gate.stats().failedAudits()).isZero();
        assertThat(gate.stats().ready()).isTrue();
    }

    @Test
    void auditsFollowTheTargetOfARebuiltFilter() throws InterruptedException {
        FilterSpec strict = FilterSpec.of(1000, 1e-7).withHasher(KeyHasher.fast());
        FilterGate<Long, Long> gate = new FilterGate<>(
                new CoarseFilter(strict, 63),
                KeyEncoder.longs(),
                lookup,
                spec -> new CoarseFilter(spec.withFpr(spec.keys() == 7 ? 0.1 : 1e-7), 63),
                new ManualScheduler());
        gate.rebuild(store::forEach);
        gate.get(0L);

        gate.rebuild(7, store::forEach);
        LongStream.range(0, 1000).forEach(gate::get);

        assertThat(gate.stats().falsePositives()).isBetween(9L, 11L);
    }
}
