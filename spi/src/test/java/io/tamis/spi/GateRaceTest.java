package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each race is staged step by step; the last test leaves the order to the scheduler. The time limit is for a deadlock. */
@Timeout(120)
class GateRaceTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 0.01).withHasher(KeyHasher.fast());

    /** With no bit of the hash, all keys share one entry, and any remove too many shows as a lost key. */
    private static final int ONE_ENTRY = 0;

    private static final int EXACT = 60;

    private final Set<Long> store = ConcurrentHashMap.newKeySet();

    private interface Work {
        void run() throws Exception;
    }

    private record Running(Thread thread, FutureTask<Boolean> result) {
        static Running start(Work work) {
            FutureTask<Boolean> result = new FutureTask<>(() -> {
                work.run();
                return true;
            });
            Thread thread = new Thread(result);
            thread.setDaemon(true);
            thread.start();
            return new Running(thread, result);
        }

        void join() throws Exception {
            assertThat(result.get()).isTrue();
        }
    }

    private FilterGate<Long, Long> gate(Function<FilterSpec, MembershipFilter> factory) throws InterruptedException {
        FilterGate<Long, Long> gate = new FilterGate<>(
                factory.apply(SPEC),
                KeyEncoder.longs(),
                key -> Optional.of(key).filter(store::contains),
                factory,
                new ManualScheduler());
        gate.rebuild(store::forEach);
        return gate;
    }

    private FilterGate<Long, Long> gate(int bits) throws InterruptedException {
        return gate(spec -> new CoarseFilter(spec, bits));
    }

    private void add(FilterGate<Long, Long> gate, long key) {
        gate.add(key, () -> store.add(key));
    }

    @Test
    void addThatStaysOpenIsKeptByEveryRebuildUntilItIsClosed() throws Exception {
        FilterGate<Long, Long> gate = gate(EXACT);
        FilterGate.OpenAdd add = gate.beginAdd(1L);
        FilterGate.OpenAdd abandoned = gate.beginAdd(2L);

        gate.rebuild(store::forEach);
        abandoned.close();
        gate.rebuild(store::forEach);
        store.add(1L);
        add.close();

        assertThat(gate.get(1L)).isPresent();
        assertThat(gate.filter().stats().keys()).isOne();
    }

    @Test
    void addThatBeginsInOneScanAndEndsInTheNextIsNotMissed() throws Exception {
        FilterGate<Long, Long> gate = gate(EXACT);
        List<FilterGate.OpenAdd> adds = new ArrayList<>();
        gate.rebuild(keys -> adds.add(gate.beginAdd(1L)));

        gate.rebuild(keys -> {
            store.forEach(keys);
            store.add(1L);
            adds.get(0).close();
        });

        assertThat(gate.get(1L)).isPresent();
    }

    @Test
    void twoAddsOfOneKeySurviveARebuildAndARemoveBetweenTheirCommits() throws Exception {
        FilterGate<Long, Long> gate = gate(EXACT);
        FilterGate.OpenAdd first = gate.beginAdd(1L);
        FilterGate.OpenAdd second = gate.beginAdd(1L);
        gate.rebuild(store::forEach);

        store.add(1L);
        first.close();
        first.close(); // must not end the second
        gate.remove(1L, () -> store.remove(1L));
        assertThat(gate.filter().mightContain(1L)).isTrue();
        gate.rebuild(store::forEach);
        store.add(1L);
        second.close();

        assertThat(gate.get(1L)).isPresent();
    }

    @Test
    void rebuildMakesRoomForTheAddsThatAreOpen() throws Exception {
        FilterGate<Long, Long> gate = gate(EXACT);
        LongStream.range(0, 5000).forEach(gate::beginAdd);

        gate.rebuild(store::forEach);

        assertThat(gate.filter().stats().keys()).isEqualTo(5000);
        assertThat(gate.stats().rebuildDue()).isFalse();
    }

    @Test
    void rebuildThatIsInterruptedWhileItWaitsForAnotherChangesNothing() throws Exception {
        FilterGate<Long, Long> gate = gate(EXACT);
        add(gate, 1);

        gate.rebuild(keys -> {
            Running second = Running.start(() -> gate.rebuild(none -> {}));
            second.thread.interrupt();
            assertThatThrownBy(second::join).hasCauseInstanceOf(InterruptedException.class);
            store.forEach(keys);
        });

        assertThat(gate.get(1L)).isPresent();
    }

    @Test
    void keysAddedAfterTheScanPassedThemAreNotMissed() throws Exception {
        List<FilterGate<Long, Long>> self = new ArrayList<>();
        FilterGate<Long, Long> gate = gate(spec -> {
            self.forEach(made -> add(made, 3)); // while the new filter is being allocated
            return new CoarseFilter(spec, EXACT);
        });
        self.add(gate);

        gate.rebuild(100, keys -> {
            store.forEach(keys);
            add(gate, 1);
        });
        assertThat(gate.get(1L)).isPresent();
        store.clear();
        gate.rebuild(keys -> add(gate, 2));

        assertThat(gate.get(2L)).isPresent();
        assertThat(gate.get(3L)).isPresent();
    }

    @Test
    void removeNeverGoesToTheFilterBeingFilled() throws Exception {
        FilterGate<Long, Long> gate = gate(ONE_ENTRY);
        add(gate, 1);
        add(gate, 2);

        gate.rebuild(100, keys -> {
            keys.accept(1L);
            gate.remove(2L, () -> store.remove(2L)); // before the scan has reached it
        });

        assertThat(gate.get(1L)).isPresent();
    }

    @Test
    void removeThatEndsAfterTheSwapSparesTheNewFilter() throws Exception {
        FilterGate<Long, Long> gate = gate(ONE_ENTRY);
        add(gate, 1);
        add(gate, 2);

        gate.remove(2L, () -> {
            store.remove(2L);
            gate.rebuild(store::forEach);
            return true;
        });

        assertThat(gate.get(1L)).isPresent();
    }

    @Test
    void removeOfAKeyAddedAfterTheSwapSparesTheOldFilterThatAReaderMayStillHold() throws Exception {
        FilterGate<Long, Long> gate = gate(ONE_ENTRY);
        add(gate, 1);
        FilterView old = gate.filter();

        gate.remove(2L, () -> {
            gate.rebuild(store::forEach);
            add(gate, 2);
            return store.remove(2L);
        });

        assertThat(old.mightContain(1L)).isTrue();
        assertThat(gate.get(1L)).isPresent();
    }

    /** Writer {@code w} adds the keys {@code w + writers * i}, and removes those with an odd {@code i} a little later. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Tag("slow")
    void writersReadersAndRepeatedRebuildsLoseNoKey(boolean deletable) throws Exception {
        int writers = 3;
        int rebuilds = 40;
        FilterGate<Long, Long> gate = deletable ? gate(15) : gate(SavedFiles.PROVIDER::create);
        AtomicLongArray committed = new AtomicLongArray(writers);
        AtomicBoolean stop = new AtomicBoolean();
        List<Running> threads = new ArrayList<>();
        for (int w = 0; w < writers; w++) {
            int writer = w;
            threads.add(Running.start(() -> {
                for (long i = 0; !stop.get(); i++) {
                    long key = writer + writers * i;
                    boolean dawdle = i % 16 == 0;
                    gate.add(key, () -> {
                        if (dawdle) {
                            Thread.sleep(1);
                        }
                        store.add(key);
                    });
                    committed.set(writer, i + 1);
                    long old = key - 20L * writers;
                    if (i % 2 == 1) {
                        gate.remove(old, () -> store.remove(old));
                    }
                }
            }));
            threads.add(Running.start(() -> {
                SplittableRandom random = new SplittableRandom(writer);
                for (int round = 0; !stop.get(); round++) {
                    long settled = (committed.get(writer) + 1) / 2;
                    if (settled > 0) {
                        long i = 2 * (round % 2 == 0 ? settled - 1 : random.nextLong(settled));
                        assertThat(gate.get(writer + writers * i)).isPresent();
                    }
                    if (round % 256 == 0) {
                        Thread.sleep(1);
                    }
                }
            }));
        }
        try {
            for (int round = 0; round < rebuilds; round++) {
                if (round % 2 == 0) {
                    gate.rebuild(store::forEach);
                } else {
                    gate.rebuild(store.size() + 50_000L, store::forEach);
                }
                // Before the next scan can mend what this one missed.
                Thread.sleep(3);
                for (int writer = 0; writer < writers; writer++) {
                    for (long i = 0, end = committed.get(writer); i < end; i += 2) {
                        assertThat(gate.get(writer + writers * i)).isPresent();
                    }
                }
            }
        } finally {
            stop.set(true);
        }
        for (Running thread : threads) {
            thread.join();
        }

        assertThat(store).isNotEmpty().allMatch(key -> gate.get(key).isPresent());
        assertThat(gate.stats().failedAudits()).isZero();
        gate.rebuild(store::forEach); // the writers may have filled the last filter
        assertThat(LongStream.range(-1000, 0).noneMatch(key -> gate.get(key).isPresent()))
                .isTrue();
        assertThat(gate.stats().lookupsSaved())
                .as("the gate still rules keys out")
                .isPositive();
    }
}
