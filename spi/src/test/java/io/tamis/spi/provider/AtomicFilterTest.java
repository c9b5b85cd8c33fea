package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.ListProvider.Plan;
import io.tamis.spi.provider.ListProvider.Table;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** When a write may use plain stores. The rival acts from inside the first writer's own write. */
class AtomicFilterTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01).withHasher(KeyHasher.fast());

    /** Notes how it was told to write, at the end of each write. */
    static final class Noting extends AtomicFilter<Table> {
        final List<Boolean> atomics = new CopyOnWriteArrayList<>();

        Noting(FilterSpec spec, long room) {
            super(new Table(new Plan(spec, room)));
        }

        @Override
        public boolean mightContainHash(long hash) {
            return table().contains(hash);
        }

        @Override
        protected void insert(long hash, boolean atomic) {
            table().add(hash);
            atomics.add(atomic);
        }

        @Override
        protected void insertEach(long[] hashes, int from, int to, boolean atomic) {
            for (int i = from; i < to; i++) {
                table().add(hashes[i]);
            }
            atomics.add(atomic);
        }

        void merge(Noting other) {
            mergeTables(other, (ours, theirs, atomic) -> {
                theirs.hashes.forEach(ours::add);
                atomics.add(atomic);
            });
        }
    }

    private final Noting filter = new Noting(SPEC, 10);

    /** Each writes the hash 1. */
    static Stream<Named<Consumer<Noting>>> writes() {
        Noting other = new Noting(SPEC, 10);
        other.addHash(1);
        return Stream.of(
                Named.of("add", target -> target.addHash(1)),
                Named.of("batch", target -> target.addHashes(new long[] {0, 1, 0}, 1, 2)),
                Named.of("merge", target -> target.merge(other)));
    }

    /** Starts the action on another thread, and returns once it has ended or gone to sleep. */
    private static Thread rival(Runnable action) {
        Thread rival = new Thread(action);
        rival.setDaemon(true);
        rival.start();
        while (rival.isAlive() && rival.getState() != Thread.State.TIMED_WAITING) {
            LockSupport.parkNanos(50_000);
        }
        return rival;
    }

    @ParameterizedTest
    @MethodSource("writes")
    void writersThatNeverMeetUsePlainStores(Consumer<Noting> write) {
        write.accept(filter);
        assertThat(rival(() -> write.accept(filter)).isAlive()).isFalse();
        write.accept(filter);

        assertThat(filter.atomics).containsExactly(false, false, false);
        assertThat(filter.table().hashes).containsExactly(1L, 1L, 1L);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void rivalsWaitForPlainStoresToEndAndAllLaterWritesAreAtomic(Consumer<Noting> write) throws InterruptedException {
        Thread[] rivals = new Thread[2];
        filter.table().duringWrites = () -> {
            filter.table().duringWrites = () -> {};
            for (int i = 0; i < rivals.length; i++) {
                rivals[i] = rival(() -> filter.endWrite(noteAtomic(filter.beginWrite())));
            }
            assertThat(rivals).allMatch(Thread::isAlive);
            assertThat(filter.atomics).isEmpty();
        };

        write.accept(filter);
        for (Thread rival : rivals) {
            rival.join(2000);
        }
        assertThat(rivals).noneMatch(Thread::isAlive);
        filter.table().duringWrites = () -> {
            filter.table().duringWrites = () -> {};
            assertThat(rival(() -> write.accept(filter)).isAlive())
                    .as("atomic writers don't wait for each other")
                    .isFalse();
        };
        write.accept(filter);

        assertThat(filter.atomics).containsExactly(false, true, true, true, true);
    }

    private boolean noteAtomic(boolean atomic) {
        filter.atomics.add(atomic);
        return atomic;
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aWriteThatFailsGivesUpItsTurn(Consumer<Noting> write) {
        filter.table().duringWrites = () -> {
            throw new IllegalStateException("failed");
        };
        assertThatThrownBy(() -> write.accept(filter)).hasMessage("failed");
        filter.table().duringWrites = () -> {};

        assertThat(rival(() -> write.accept(filter)).isAlive()).isFalse();
        assertThat(filter.atomics).containsExactly(false);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aSingleThreadedFilterTakesNoTurnsAndAFrozenOneNoWrites(Consumer<Noting> write) {
        Noting single = new Noting(SPEC.singleThreaded(), 10);
        assertThat(single.beginWrite()).isFalse();
        assertThat(rival(() -> write.accept(single)).isAlive()).isFalse();
        assertThat(single.atomics).containsExactly(false);

        single.freeze();
        assertThatIllegalStateException().isThrownBy(() -> write.accept(single));
    }

    @Test
    void aMergeOfAnotherLayoutIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> filter.merge(new Noting(SPEC, 11)))
                .withMessageContaining("room (10 and 11)");
        assertThat(filter.atomics).isEmpty();
    }
}
