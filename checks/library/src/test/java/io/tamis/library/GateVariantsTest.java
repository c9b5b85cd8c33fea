package io.tamis.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MembershipFilter;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The gate with every variant that it takes. It is here because this module has them all on its class path. */
class GateVariantsTest {
    private static final int KEYS = 30_000;

    private final Set<Long> store = ConcurrentHashMap.newKeySet();

    static Stream<String> variants() {
        return Filters.providers().stream()
                .filter(LiveFilterProvider.class::isInstance)
                .filter(provider -> !ExpiringFilter.class.isAssignableFrom(provider.filterType()))
                .map(FilterProvider::name);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void setThatGrowsAndChurnsThroughRebuildsLosesNoKeyAndRegainsItsRate(String variant) throws InterruptedException {
        FilterSpec spec = FilterSpec.of(100, 0.01).withHasher(KeyHasher.fast());
        FilterGate<Long, Long> gate = FilterGate.of(
                Filters.create(variant, spec),
                KeyEncoder.longs(),
                key -> Optional.of(key).filter(store::contains));

        CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> LongStream.range(0, KEYS).forEach(key -> addAndChurn(gate, key)));
        do {
            gate.rebuild(KEYS * 2L, store::forEach);
        } while (!writer.isDone());
        writer.join();
        assertThat(store).hasSize(KEYS * 2 / 3).allMatch(key -> gate.get(key).isPresent());

        gate.rebuild(store::forEach);
        assertThat(LongStream.range(0, 2 * KEYS).filter(key -> gate.get(key).isPresent()))
                .hasSize(store.size());
        assertThat(gate.filter().variant()).isEqualTo(variant);
        assertThat(gate.stats().observedFpr()).isLessThan(0.01);
        assertThat(gate.stats().rebuildDue()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void filterFromARoomyBudgetCanBeRebuiltForMoreKeys(String variant) throws InterruptedException {
        FilterGate<Long, Long> gate = FilterGate.of(
                Filters.create(variant, FilterSpec.ofBytes(1000, 1 << 20).withHasher(KeyHasher.fast())),
                KeyEncoder.longs(),
                key -> Optional.of(key).filter(store::contains));
        LongStream.range(0, 1000).forEach(store::add);

        gate.rebuild(store::forEach);

        assertThat(store).allMatch(key -> gate.get(key).isPresent());
        assertThat(gate.stats().expectedFpr()).isLessThan(1e-8);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void gateIsReadyAtOnceOnlyOverAFilterThatHoldsAKey(String variant) {
        MembershipFilter filter =
                Filters.create(variant, FilterSpec.of(100_000, 0.01).withHasher(KeyHasher.fast()));
        assertThat(FilterGate.of(filter, KeyEncoder.longs(), Optional::of)
                        .stats()
                        .ready())
                .isFalse();

        filter.add(1L);

        assertThat(FilterGate.of(filter, KeyEncoder.longs(), Optional::of)
                        .stats()
                        .ready())
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void loadedFilterKeepsItsKeyFormAndItsKeysThroughRemovesAndARebuild(String variant) throws Exception {
        KeyForm form = KeyForm.of("string").ignoringCase();
        MembershipFilter saved =
                Filters.create(variant, FilterSpec.of(100, 0.01).withKeyForm(form));
        saved.addIfAbsent("Ada");
        FilterGate<String, String> gate = FilterGate.of(
                FilterFiles.fromBytes(FilterFiles.toBytes(saved), MembershipFilter.class),
                KeyEncoder.strings(),
                Optional::of);

        gate.remove("ada", () -> true);
        assertThat(gate.filter().mightContain("ADA")).isTrue();
        gate.rebuild(keys -> keys.accept("Bob"));

        assertThat(gate.filter().spec().keyForm()).isEqualTo(form);
        assertThat(gate.filter().mightContain("BOB")).isTrue();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void lookupThatTheGateAnswersAloneAllocatesNothing(String variant) throws InterruptedException {
        FilterGate<String, String> gate = FilterGate.of(
                Filters.create(variant, FilterSpec.of(1000, 0.01)), KeyEncoder.strings(), key -> Optional.empty());
        gate.rebuild(keys -> {});
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;

        // The first rounds load classes and link method handles.
        for (int round = 0; round < 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 1000; i++) {
                gate.get(i % 2 == 0 ? "somebody else" : "Zo\u00eb");
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    private void addAndChurn(FilterGate<Long, Long> gate, long key) {
        gate.add(key, () -> store.add(key));
        if (key % 3 == 2) {
            gate.remove(key - 1, () -> store.remove(key - 1));
        }
        assertThat(gate.get(key)).isPresent();
        assertThat(gate.get(key / 6 * 3)).isPresent();
    }
}
