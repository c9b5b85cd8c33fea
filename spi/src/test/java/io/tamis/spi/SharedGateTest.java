package io.tamis.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tamis.spi.internal.gate.SharedFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

/** What a gate tells a filter that the gates of other processes share, and in which order. */
class SharedGateTest {
    private static final FilterSpec SPEC = FilterSpec.of(100, 0.01);
    private static final long COMMITTING_ELSEWHERE = 99;

    private final List<String> events = new ArrayList<>();
    private final Noting shared = new Noting();
    private final Journaled filter = new Journaled();
    private final FilterGate<Long, Long> gate =
            FilterGate.of(filter, KeyEncoder.longs(), key -> Optional.empty(), spec -> new CoarseFilter(spec, 63));

    private final class Journaled extends CoarseFilter implements SharedFilter.Source {
        Journaled() {
            super(SPEC, 63);
        }

        @Override
        public SharedFilter shared() {
            return shared;
        }
    }

    private final class Noting implements SharedFilter, SharedFilter.Rebuild {
        long epoch = 5;
        boolean open;
        boolean failing;
        FilterView installed;

        @Override
        public Runnable add(long hash) {
            filter.addHash(hash);
            events.add("add");
            return () -> events.add("commit ended");
        }

        @Override
        public long epoch() {
            return epoch;
        }

        @Override
        public void remove(long hash, long since) {
            events.add("remove " + hash + " of epoch " + since);
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public boolean isFailing() {
            return failing;
        }

        @Override
        public Rebuild beginRebuild() {
            events.add("begin");
            return this;
        }

        @Override
        public void forEachCommitting(LongConsumer hashes) {
            hashes.accept(SPEC.hasher().hash(COMMITTING_ELSEWHERE));
        }

        @Override
        public void install(FilterView replacement) {
            events.add("install");
            installed = replacement;
            epoch++;
        }

        @Override
        public void withCopy(Saver saver) {
            throw new AssertionError("a gate saves nothing");
        }
    }

    @Test
    void anAddIsSharedBeforeItsCommitAndEndedEvenIfThatThrows() {
        assertThatIllegalStateException()
                .isThrownBy(() -> gate.add(1L, () -> {
                    events.add("commit");
                    throw new IllegalStateException();
                }));

        assertThat(events).containsExactly("add", "commit", "commit ended");
        assertThat(filter.mightContain(1L)).isTrue();
    }

    @Test
    void aRemoveNamesTheEpochFromBeforeTheDeletion() {
        gate.remove(1L, () -> ++shared.epoch > 0);

        assertThat(events).containsExactly("remove " + SPEC.hasher().hash(1L) + " of epoch 5");
    }

    @Test
    void aRebuildKeepsTheHasherAndTheKeysThatOthersAreCommitting() throws InterruptedException {
        gate.rebuild(keys -> {
            events.add("scan");
            keys.accept(1L);
        });

        assertThat(events).containsExactly("begin", "scan", "install");
        assertThat(shared.installed.hasher()).isEqualTo(SPEC.hasher());
        assertThat(List.of(1L, 2L, COMMITTING_ELSEWHERE))
                .filteredOn(key -> shared.installed.mightContain(key))
                .containsExactly(1L, COMMITTING_ELSEWHERE);
        assertThat(gate.filter()).isSameAs(filter);
    }

    @Test
    void theObservedRateIgnoresAnOutageAndStartsAnewWhenAnotherGateRebuilds() {
        filter.add(1L);
        gate.get(1L);
        gate.get(2L);
        shared.failing = true;
        gate.get(1L);
        assertThat(gate.stats().observedFpr()).isEqualTo(0.5);

        shared.epoch++;

        assertThat(gate.stats().observedFpr()).isNaN();
        assertThat(gate.stats().falsePositives()).isEqualTo(2);
    }

    @Test
    void aFilterThatAnotherGateFoundFullIsDueAndCannotBeSaved() {
        assertThat(gate.stats().rebuildDue()).isFalse();

        shared.open = true;

        assertThat(gate.stats().rebuildDue()).isTrue();
        assertThatIllegalStateException().isThrownBy(gate::filter);
    }
}
