package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.fail;

import io.tamis.spi.provider.ListProvider;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FilterGateTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01).withHasher(KeyHasher.fast());

    private final Set<Long> store = new HashSet<>();
    private long realLookups;

    private FilterGate<Long, Long> gate(FilterSpec spec, Function<FilterSpec, MembershipFilter> factory) {
        MembershipFilter filter = factory.apply(spec);
        filter.add(Long.MIN_VALUE); // so that the gate is ready
        return new FilterGate<>(filter, KeyEncoder.longs(), this::lookUp, factory, new ManualScheduler());
    }

    private FilterGate<Long, Long> plainGate() {
        return gate(SPEC, SavedFiles.PROVIDER::create);
    }

    private FilterGate<Long, Long> deletableGate() {
        return gate(SPEC, spec -> new CoarseFilter(spec, 40));
    }

    private Optional<Long> lookUp(Long key) {
        realLookups++;
        return store.contains(key) ? Optional.of(key) : Optional.empty();
    }

    private void add(FilterGate<Long, Long> gate, long from, long to) {
        LongStream.range(from, to).forEach(key -> gate.add(key, () -> store.add(key)));
    }

    private static long found(FilterGate<Long, Long> gate, long from, long to) {
        return LongStream.range(from, to)
                .filter(key -> gate.get(key).isPresent())
                .count();
    }

    @Test
    void countsAgreeWithWhatTheStoreSaw() {
        FilterGate<Long, Long> gate = plainGate();
        add(gate, 1, 1000);
        assertThat(gate.stats().observedFpr()).isNaN();

        assertThat(found(gate, 1, 51_000)).isEqualTo(999);

        GateStats stats = gate.stats();
        assertThat(stats.hits()).isEqualTo(999);
        assertThat(stats.falsePositives()).isEqualTo(realLookups - 999).isBetween(400L, 700L);
        assertThat(stats.lookupsSaved()).isEqualTo(50_999 - realLookups);
        long passed = LongStream.range(1000, 51_000)
                .filter(gate.filter()::mightContain)
                .count();
        assertThat(stats.observedFpr()).isEqualTo(passed / 50_000.0);
        assertThat(stats.expectedFpr()).isBetween(0.009, 0.01);
        assertThat(stats.rebuildDue()).isFalse();
    }

    @Test
    void emptyFilterOverAFullStoreHidesNothingUntilARebuildMakesItReady() throws InterruptedException {
        LongStream.range(0, 500).forEach(store::add);
        FilterGate<Long, Long> gate = FilterGate.of(
                new CoarseFilter(SPEC, 40), KeyEncoder.longs(), this::lookUp, s -> new CoarseFilter(s, 40));
        add(gate, 500, 600);

        assertThat(found(gate, 0, 1000)).isEqualTo(600);
        assertThat(gate.getAll(List.of(1L, 999L), this::lookUpAll)).containsOnlyKeys(1L);
        assertThat(realLookups).isEqualTo(1002);
        assertThat(gate.stats().ready()).isFalse();
        assertThat(gate.stats().rebuildDue()).isTrue();
        assertThat(gate.stats().observedFpr()).isNaN();
        assertThatIllegalStateException().isThrownBy(gate::filter).withMessageContaining("not ready");

        gate.rebuild(store::forEach);
        assertThat(found(gate, 0, 1000)).isEqualTo(600);
        assertThat(gate.stats().lookupsSaved()).isGreaterThanOrEqualTo(399);
        assertThat(gate.stats().ready()).isTrue();
        assertThat(gate.stats().rebuildDue()).isFalse();
    }

    private Map<Long, Long> lookUpAll(Set<Long> keys) {
        return keys.stream().flatMap(key -> lookUp(key).stream()).collect(Collectors.toMap(key -> key, key -> key));
    }

    @Test
    void batchAsksTheFilterOnceAndTheStoreOnlyForWhatMightBeThere() {
        FilterGate<Long, Long> gate = deletableGate();
        add(gate, 0, 3);
        store.remove(2L);
        List<Set<Long>> asked = new ArrayList<>();

        Map<Long, Long> found = gate.getAll(List.of(7L, 2L, 1L, 8L, 1L), keys -> {
            asked.add(keys);
            return lookUpAll(keys);
        });

        assertThat(found).isEqualTo(Map.of(1L, 1L));
        assertThat(asked).containsExactly(Set.of(2L, 1L));
        assertThat(((CoarseFilter) gate.filter()).batches).isOne();
        assertThat(gate.stats())
                .extracting(GateStats::hits, GateStats::falsePositives, GateStats::lookupsSaved, GateStats::observedFpr)
                .containsExactly(1L, 1L, 2L, 1 / 3.0);
        assertThat(gate.getAll(List.of(7L, 8L), keys -> fail("the store was asked")))
                .isEmpty();
    }

    @Test
    void setThatOutgrewItsPlanIsDueAndARebuildRestoresTheRate() throws InterruptedException {
        FilterGate<Long, Long> gate = plainGate();
        add(gate, 0, 8000);
        assertThat(gate.stats().rebuildDue()).isTrue();

        gate.rebuild(store::forEach);

        assertThat(gate.filter().spec().keys()).isEqualTo(10_000);
        assertThat(found(gate, 0, 58_000)).isEqualTo(8000);
        assertThat(gate.stats().observedFpr()).isLessThan(0.01);
        assertThat(gate.stats().rebuildDue()).isFalse();
    }

    @Test
    void churnThatOnlyLookupsShowMakesARebuildDue() throws InterruptedException {
        FilterGate<Long, Long> gate = plainGate();
        add(gate, 0, 500);
        LongStream.range(0, 400).forEach(key -> gate.remove(key, () -> store.remove(key)));
        assertThat(gate.stats().rebuildDue()).isFalse();

        assertThat(found(gate, 0, 500)).isEqualTo(100);
        assertThat(gate.stats().rebuildDue()).isTrue();

        gate.rebuild(200, store::forEach);
        assertThat(gate.filter().spec().keys()).isEqualTo(200);
        assertThat(found(gate, 0, 500)).isEqualTo(100);
        assertThat(gate.stats().rebuildDue()).isFalse();
        assertThat(gate.stats().falsePositives()).isGreaterThanOrEqualTo(400);
    }

    @Test
    void removeReachesADeletableFilterOnlyIfTheStoreLostTheKey() {
        FilterGate<Long, Long> gate = deletableGate();
        add(gate, 0, 3);

        assertThat(gate.remove(0L, () -> store.remove(0L))).isTrue();
        assertThat(gate.remove(1L, () -> false)).isFalse();
        assertThatIOException()
                .isThrownBy(() -> gate.remove(2L, () -> {
                    throw new IOException();
                }));

        assertThat(found(gate, 0, 3)).isEqualTo(2);
        assertThat(realLookups).isEqualTo(2);
    }

    @Test
    void keyIsInTheFilterBeforeItsCommitAndStaysIfThatThrows() throws InterruptedException {
        FilterGate<Long, Long> gate = plainGate();

        assertThatIOException()
                .isThrownBy(() -> gate.add(7L, () -> {
                    store.add(7L);
                    assertThat(gate.get(7L)).isPresent();
                    throw new IOException("timed out, but written");
                }));

        assertThat(gate.get(7L)).isPresent();
        gate.rebuild(store::forEach);
        assertThat(gate.get(7L)).isPresent();
    }

    @Test
    void fullFilterStopsNoWriteAndHidesNoKey() throws InterruptedException {
        FilterGate<Long, Long> gate = deletableGate();
        add(gate, 0, 2500);

        assertThat(found(gate, 0, 2500)).isEqualTo(2500);
        assertThat(gate.stats().expectedFpr()).isOne();
        assertThat(gate.stats().rebuildDue()).isTrue();
        assertThatIllegalStateException().isThrownBy(gate::filter).withMessageContaining("Rebuild");

        gate.rebuild(store::forEach);
        assertThat(found(gate, 0, 5000)).isEqualTo(2500);
        assertThat(gate.stats().lookupsSaved()).as("all but the audits").isBetween(2497L, 2498L);
    }

    @Test
    void failedRebuildLeavesTheOldFilterServing() throws InterruptedException {
        FilterGate<Long, Long> gate = deletableGate();
        add(gate, 0, 100);
        FilterView old = gate.filter();

        assertThatIOException()
                .isThrownBy(() -> gate.rebuild(keys -> {
                    add(gate, 100, 200);
                    throw new IOException("connection lost");
                }));
        assertThatExceptionOfType(FilterFullException.class).isThrownBy(() -> gate.rebuild(10, store::forEach));
        assertThatExceptionOfType(FilterFullException.class)
                .isThrownBy(() -> gate.rebuild(100, keys -> {
                    store.forEach(keys);
                    add(gate, 200, 201); // one too many for the new filter, which must not fail the add
                }));
        assertThatIllegalArgumentException().isThrownBy(() -> gate.rebuild(-1, store::forEach));

        assertThat(gate.filter()).isSameAs(old);
        assertThat(found(gate, 0, 201)).isEqualTo(201);
        gate.rebuild(store::forEach);
        assertThat(gate.filter()).isNotSameAs(old);
    }

    @Test
    void rebuildDrawsANewRandomKeyAndKeepsAnyOtherHasher() throws InterruptedException {
        for (KeyHasher hasher : new KeyHasher[] {KeyHasher.random(), KeyHasher.keyed(new byte[16])}) {
            store.clear();
            FilterGate<Long, Long> gate = gate(SPEC.withHasher(hasher), SavedFiles.PROVIDER::create);
            add(gate, 0, 10);

            gate.rebuild(keys -> {
                store.forEach(keys);
                add(gate, 10, 20);
            });

            assertThat(gate.filter().hasher().equals(hasher))
                    .isEqualTo(!hasher.toString().startsWith("random"));
            assertThat(found(gate, 0, 20)).isEqualTo(20);
        }
    }

    @Test
    void rebuildRaisesOnlyATargetThatLiesAtAFloor() throws InterruptedException {
        List<Double> asked = new ArrayList<>();
        Function<FilterSpec, MembershipFilter> withFloor = spec -> {
            asked.add(spec.targetFpr());
            if (spec.targetFpr() < 3e-12 || spec.keys() > 5000) {
                throw new IllegalArgumentException("refused");
            }
            return new CoarseFilter(spec, 63);
        };
        MembershipFilter atFloor = new CoarseFilter(SPEC.withFpr(1e-12), 63);

        FilterGate.of(atFloor, KeyEncoder.longs(), this::lookUp, withFloor).rebuild(2000, store::forEach);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> gate(SPEC, withFloor).rebuild(6000, store::forEach));

        assertThat(asked).containsExactly(1e-12, 2e-12, 4e-12, 0.01, 0.01);
    }

    @Test
    void rebuildKeepsTheRoomToGrowOnlyOfAFilterThatHadIt() throws InterruptedException {
        for (long maxKeys : new long[] {1000, 9000}) {
            FilterGate<Long, Long> gate = gate(SPEC.withMaxKeys(maxKeys), spec -> new CoarseFilter(spec, 63));

            gate.rebuild(500, store::forEach);

            assertThat(gate.filter().spec().maxKeys()).isEqualTo(maxKeys == 1000 ? 500 : 9000);
        }
    }

    @Test
    void rebuildWithinAScanIsRefused() {
        FilterGate<Long, Long> gate = plainGate();

        assertThatIllegalStateException().isThrownBy(() -> gate.rebuild(keys -> gate.rebuild(store::forEach)));
    }

    @Test
    void filtersThatCouldHideAKeyAreRefused() {
        MembershipFilter expiring = (MembershipFilter) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ExpiringFilter.class},
                (proxy, method, arguments) -> "window");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterGate.of(expiring, KeyEncoder.longs(), this::lookUp))
                .withMessageContaining("expire");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> gate(SPEC.singleThreaded(), SavedFiles.PROVIDER::create))
                .withMessageContaining("singleThreaded");

        FilterGate<Long, Long> gate = gate(SPEC, spec -> new CoarseFilter(spec.withHasher(KeyHasher.random()), 8));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> gate.rebuild(store::forEach))
                .withMessageContaining("hasher");
    }

    @Test
    void aFilterFromAnotherRegistryIsRebuilt() throws InterruptedException {
        MembershipFilter plugin =
                FilterRegistry.of(List.of(new ListProvider())).create("list", FilterSpec.of(10, 0.01));
        FilterGate<Long, Long> gate = FilterGate.of(plugin, KeyEncoder.longs(), Optional::of);
        gate.rebuild(keys -> keys.accept(7L));
        assertThat(gate.get(7L)).hasValue(7L);
        assertThat(gate.stats().filterStats()).isEqualTo(gate.filter().stats());
    }
}
