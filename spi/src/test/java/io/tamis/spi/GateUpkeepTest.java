package io.tamis.spi;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GateUpkeepTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01).withHasher(KeyHasher.fast());

    private final Logger log = Logger.getLogger(FilterGate.class.getName());
    private final ManualScheduler time = new ManualScheduler();
    private final Set<Long> store = new HashSet<>(Set.of(1L, 2L));
    private final List<Long> scanSeconds = new ArrayList<>();
    private final List<Level> logged = new ArrayList<>();
    private boolean storeIsDown;

    GateUpkeepTest() {
        log.setFilter(line -> !logged.add(line.getLevel()));
    }

    @AfterEach
    void restoreTheLog() {
        log.setFilter(null);
    }

    private FilterGate<Long, Long> gate(int bits, UnaryOperator<FilterSpec> sizing) {
        return new FilterGate<>(
                new CoarseFilter(SPEC, bits),
                KeyEncoder.longs(),
                key -> Optional.of(key).filter(store::contains),
                spec -> new CoarseFilter(sizing.apply(spec), bits),
                time);
    }

    private FilterGate<Long, Long> gate() {
        return gate(63, spec -> spec);
    }

    private void scan(Consumer<Long> keys) throws IOException {
        scanSeconds.add(NANOSECONDS.toSeconds(time.nanoTime()));
        if (storeIsDown) {
            throw new IOException("connection refused");
        }
        store.forEach(keys);
    }

    @Test
    void rebuildsAtTheStartAndWhenOverfilledAndAtNoOtherTime() {
        FilterGate<Long, Long> gate = gate().rebuildWhenDue(this::scan);
        assertThat(gate.stats().ready()).isFalse();
        time.pass(ofMinutes(1));
        assertThat(gate.stats().ready()).isTrue();

        LongStream.range(10, 1500).forEach(key -> gate.add(key, () -> store.add(key)));
        assertThat(gate.stats().rebuildDue()).isTrue();
        time.pass(ofHours(1));

        assertThat(scanSeconds).containsExactly(0L, 60L);
        assertThat(gate.stats().rebuildDue()).isFalse();
        assertThat(store).allMatch(gate.filter()::mightContain);
        assertThat(logged).isEmpty();
    }

    @Test
    void failedScanIsLoggedAndRetriedWithADelayThatGrowsAndThenStartsAnew() {
        storeIsDown = true;
        FilterGate<Long, Long> gate = gate().rebuildWhenDue(this::scan);
        time.pass(ofSeconds(1000));
        assertThat(scanSeconds).containsExactly(0L, 1L, 3L, 7L, 15L, 31L, 63L, 127L, 255L, 511L, 811L);
        assertThat(logged).hasSize(11).containsOnly(Level.WARNING);
        assertThat(gate.get(1L)).isPresent();

        storeIsDown = false;
        time.pass(ofSeconds(111));
        assertThat(gate.stats().ready()).isTrue();

        storeIsDown = true;
        scanSeconds.clear();
        LongStream.range(10, 1500).forEach(key -> gate.add(key, () -> store.add(key)));
        time.pass(ofSeconds(4));
        assertThat(scanSeconds).containsExactly(1111L, 1112L, 1114L);
    }

    @Test
    void errorDoesNotEndTheRebuilds() {
        gate().rebuildWhenDue(keys -> {
            scan(keys);
            throw new OutOfMemoryError();
        });

        time.pass(ofSeconds(1));

        assertThat(scanSeconds).containsExactly(0L, 1L);
    }

    @Test
    void factoryThatIsTooSmallDoesNotKeepTheStoreBusy() {
        gate(63, spec -> spec.withKeys(1)).rebuildWhenDue(this::scan);

        time.pass(ofSeconds(20));

        assertThat(scanSeconds).containsExactly(0L, 1L, 3L, 7L, 15L);
    }

    @Test
    void falsePositivesThatNoRebuildEndsCostATenthOfTheTimeAtMost() {
        long[] scanTime = {0};
        FilterGate<Long, Long> gate = gate(0, spec -> spec).rebuildWhenDue(keys -> {
            scan(keys);
            time.sleep(scanTime[0]);
        });

        while (scanSeconds.size() < 3) {
            time.pass(ofSeconds(1));
            scanTime[0] = ofSeconds(20).toNanos();
            LongStream.range(10, 50).forEach(gate::get);
        }

        assertThat(scanSeconds).containsExactly(0L, 60L, 260L);
    }

    @Test
    void closingEndsTheScanAndInstallsNothingEvenIfTheScanCatchesThat() {
        FilterGate<Long, Long> gate = gate();
        List<Long> given = new ArrayList<>();
        gate.rebuildWhenDue(keys -> {
            gate.close();
            try {
                store.forEach(keys.andThen(given::add));
            } catch (CancellationException swallowed) {
                given.add(-1L);
            }
        });

        time.pass(ofMinutes(1));

        assertThat(given).containsExactly(-1L);
        assertThat(gate.stats().ready()).isFalse();
        assertThat(time.isIdle()).isTrue();
        assertThat(logged).isEmpty();
    }

    @Test
    void backgroundLeavesTheTurnToARebuildThatIsRunning() throws Exception {
        FilterGate<Long, Long> gate = gate();

        gate.rebuild(keys -> {
            gate.rebuildWhenDue(this::scan);
            time.pass(ZERO);
            store.forEach(keys);
        });
        time.pass(ofMinutes(1));

        assertThat(scanSeconds).isEmpty();
        assertThatIllegalStateException().isThrownBy(() -> gate.rebuildWhenDue(this::scan));
    }
}
