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
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a write may use plain stores. The rival acts from inside the first writer's own write. */
@Timeout(120)
class AtomicFilterTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01).withHasher(KeyHasher.fast());

    /** Notes how it was told to write, at the end of each write. */
    static final class Noting extends AtomicFilter<Table> {
        final List<Boolean> atomics = new CopyOnWriteArrayList<>();

        Noting(FilterSpec spec, long room) {
            super(new Table(new Plan(spec, room)));
        }

        /** Asks for whole writes. */
        Noting(FilterSpec spec) {
            super(new Table(new Plan(spec, spec.keys())), true);
        }

        @Override
        protected void insert(long hash, boolean atomic) {
            table().add(hash);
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
    private final Rivals rivals = new Rivals();

    /** Each writes the hash 1. */
    static Stream<Named<Consumer<Noting>>> writes() {
        Noting other = new Noting(SPEC, 10);
        other.addHash(1);
        return Stream.of(
                Named.of("add", target -> target.addHash(1)),
                Named.of("batch", target -> target.addHashes(new long[] {0, 1, 0}, 1, 2)),
                Named.of("merge", target -> target.merge(other)));
    }

    @ParameterizedTest
    @MethodSource("writes")
    void writersThatNeverMeetUsePlainStores(Consumer<Noting> write) {
        write.accept(filter);
        assertThat(rivals.waits(() -> write.accept(filter))).isFalse();
        write.accept(filter);

        assertThat(filter.atomics).containsExactly(false, false, false);
        assertThat(filter.table().hashes).containsExactly(1L, 1L, 1L);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void rivalsWaitForPlainStoresToEndAndAllLaterWritesAreAtomic(Consumer<Noting> write) throws InterruptedException {
        filter.table().duringWrites = () -> {
            filter.table().duringWrites = () -> {};
            for (int i = 0; i < 2; i++) {
                assertThat(rivals.waits(() -> filter.endWrite(noteAtomic(filter.beginWrite()))))
                        .isTrue();
            }
            assertThat(filter.atomics).isEmpty();
        };

        write.accept(filter);
        rivals.awaitAll();
        filter.table().duringWrites = () -> {
            filter.table().duringWrites = () -> {};
            assertThat(rivals.waits(() -> write.accept(filter)))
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

        assertThat(rivals.waits(() -> write.accept(filter))).isFalse();
        assertThat(filter.atomics).containsExactly(false);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aSingleThreadedFilterTakesNoTurnsAndAFrozenOneNoWrites(Consumer<Noting> write) {
        Noting single = new Noting(SPEC.singleThreaded(), 10);
        assertThat(single.beginWrite()).isFalse();
        assertThat(rivals.waits(() -> write.accept(single))).isFalse();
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

    private Noting withWholeWrites(boolean writersHaveMet) throws InterruptedException {
        Noting whole = new Noting(SPEC);
        if (writersHaveMet) {
            boolean atomic = whole.beginWrite();
            assertThat(rivals.waits(() -> whole.endWrite(whole.beginWrite()))).isTrue();
            whole.endWrite(atomic);
            rivals.awaitAll();
        }
        return whole;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withWholeWritesASaveAndAClearWaitForAWriteInFlight(boolean atomic) throws InterruptedException {
        Noting whole = withWholeWrites(atomic);
        List<String> seen = new CopyOnWriteArrayList<>();
        Runnable save = () -> whole.withSnapshot(table -> seen.add("save " + whole.table().hashes));
        Runnable clear = () -> whole.clearTable(table -> seen.add("clear " + table.hashes));

        for (Runnable waiting : List.of(save, clear)) {
            whole.table().duringWrites = () -> assertThat(rivals.waits(waiting)).isTrue();
            whole.addHash(1);
            rivals.awaitAll();
        }

        assertThat(seen).containsExactly("save [1]", "clear [1, 1]");
        assertThat(whole.atomics).containsExactly(atomic, atomic);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withWholeWritesAWriterWaitsForASaveAndForAClear(boolean atomic) throws InterruptedException {
        Noting whole = withWholeWrites(atomic);
        Runnable addWaits =
                () -> assertThat(rivals.waits(() -> whole.addHash(1))).isTrue();

        whole.withSnapshot(table -> {
            addWaits.run();
            return table;
        });
        rivals.awaitAll();
        whole.clearTable(table -> {
            addWaits.run();
            table.hashes.clear();
        });
        rivals.awaitAll();

        assertThat(whole.table().hashes).containsExactly(1L);
        assertThat(whole.atomics).containsExactly(atomic, atomic);
        assertThat(whole.snapshots.isClaimed()).isFalse();
        assertThat(rivals.waits(() -> whole.withSnapshot(table -> table))).isFalse();
        whole.freeze();
        assertThatIllegalStateException().isThrownBy(() -> whole.clearTable(table -> {}));
    }

    @Test
    void otherwiseAClearIsAWriteLikeAnyOther() throws InterruptedException {
        filter.addHash(1);
        filter.clearTable(table -> {
            assertThat(rivals.waits(() -> filter.addHash(2))).isTrue();
            table.hashes.clear();
        });
        rivals.awaitAll();

        assertThat(filter.table().hashes).containsExactly(2L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyOneOfTwoRacingAddsOfAKeyCallsItNew(boolean atomic) throws InterruptedException {
        Noting whole = withWholeWrites(atomic);
        whole.table().duringNextLookups(() -> assertThat(whole.tryAddHash(7)).isTrue());
        assertThat(whole.addHashIfAbsent(7)).isFalse();
        assertThat(whole.addHashIfAbsent(7)).isFalse();

        whole.table().duringWrites =
                () -> assertThat(Thread.holdsLock(whole.lockOf(8))).isEqualTo(atomic);
        assertThat(whole.addHashIfAbsent(8)).isTrue();

        assertThat(whole.table().hashes).containsExactly(7L, 8L);
        assertThat(whole.atomics).containsExactly(atomic, atomic);
        assertThat(rivals.waits(() -> whole.withSnapshot(table -> table))).isFalse();
        whole.freeze();
        assertThatIllegalStateException().isThrownBy(() -> whole.addHashIfAbsent(8));
    }
}
