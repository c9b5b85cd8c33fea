package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.sync.Stripes;
import io.tamis.spi.provider.ListProvider.Locked;
import io.tamis.spi.provider.ListProvider.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races played step by step: the other party acts from inside the table's own methods. */
@Timeout(120)
class LockingTest {
    private static final FilterSpec SPEC = FilterSpec.of(10, 0.01).withHasher(KeyHasher.fast());

    private final Locked filter = locked();
    private final Rivals rivals = new Rivals();

    private static Locked locked() {
        return (Locked) new ListProvider().create(SPEC);
    }

    private boolean writerWaits(Locked target) {
        return rivals.waits(() -> {
            target.beginResize();
            target.endWrite();
        });
    }

    private void assertReleased(Locked target) throws InterruptedException {
        rivals.awaitAll();
        assertThat(writerWaits(target)).as("the lock is still held").isFalse();
    }

    private boolean lookUp(long hash, boolean inBatch) {
        if (!inBatch) {
            return filter.mightContainHash(hash);
        }
        boolean[] answer = new boolean[1];
        assertThat(filter.mightContainHashes(new long[] {hash}, 0, 1, answer)).isEqualTo(answer[0] ? 1 : 0);
        return answer[0];
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndisturbedLookupHoldsUpNoWriter(boolean inBatch) {
        filter.table().duringNextLookups(() -> assertThat(writerWaits(filter)).isFalse());

        assertThat(lookUp(7, inBatch)).isFalse();
        assertThat(rivals.started()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLookupThatMissedAMovingKeyIsRepeatedUnderTheLock(boolean inBatch) throws InterruptedException {
        filter.table()
                .duringNextLookups(
                        () -> assertThat(rivals.waits(() -> filter.addHash(7))).isFalse(),
                        () -> assertThat(writerWaits(filter)).isTrue());

        assertThat(lookUp(7, inBatch)).isTrue();
        assertThat(rivals.started()).isEqualTo(2);
        assertReleased(filter);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTornReadIsRepeatedAndARealFailureIsThrown(boolean inBatch) throws InterruptedException {
        Runnable failure = () -> {
            throw new ArrayIndexOutOfBoundsException("torn");
        };
        filter.addHash(7);

        filter.table().duringNextLookups(failure);
        assertThat(lookUp(7, inBatch)).isTrue();

        filter.table().duringNextLookups(failure, failure);
        assertThatThrownBy(() -> lookUp(7, inBatch)).hasMessage("torn");
        assertReleased(filter);
    }

    @Test
    void everyWriteKeepsReadersOutAndReleasesTheLockEvenIfItFails() throws InterruptedException {
        Locked older = locked();
        Locked target = locked();
        Locked newer = locked();
        older.addHash(4);
        newer.addHash(5);
        List<Runnable> writes = List.of(
                () -> target.addHash(1),
                () -> target.addHashIfAbsent(2),
                () -> target.addHashes(new long[] {3}, 0, 1),
                () -> target.merge(older),
                () -> target.merge(newer),
                () -> target.clearTable(table -> table.add(6)));

        for (Runnable write : writes) {
            target.table().duringWrites = () -> {
                throw new IllegalStateException("failed");
            };
            assertThatThrownBy(write::run).hasMessage("failed");
            assertReleased(target);

            target.table().duringWrites = () -> {
                assertThat(rivals.waits(() -> target.mightContainHash(1))).isTrue();
                assertThat(rivals.waits(() -> target.mightContainEach(new long[1], new boolean[1])))
                        .isTrue();
                assertThat(rivals.waits(target::stats)).isTrue();
            };
            write.run();
            assertReleased(target);
        }
        assertThat(target.addHashIfAbsent(2)).isFalse();
        for (Locked each : List.of(older, target, newer)) {
            assertReleased(each);
        }
        assertThat(target.table().hashes).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void aSaveKeepsWritersOut() throws IOException, InterruptedException {
        new ListProvider()
                .write(
                        filter,
                        (spec, payload) -> assertThat(writerWaits(filter)).isTrue());

        assertThat(rivals.started()).isEqualTo(1);
        assertReleased(filter);
    }

    /** With one order for all, two merges in opposite directions cannot wait for each other. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMergeLocksTheOlderFilterFirst(boolean intoOlder) throws InterruptedException {
        Locked older = locked();
        Locked newer = locked();

        newer.beginWrite();
        assertThat(rivals.waits(intoOlder ? () -> older.merge(newer) : () -> newer.merge(older)))
                .isTrue();
        assertThat(writerWaits(older)).isTrue();
        newer.endWrite();

        assertReleased(older);
        assertReleased(newer);
    }

    @Test
    void longWorkBesideLookupsHoldsUpOnlyWriters() throws InterruptedException {
        filter.beginWrite();

        assertThat(filter.besideLookups(() -> List.of(
                        rivals.waits(() -> filter.mightContainHash(1)),
                        rivals.waits(filter::spec),
                        writerWaits(filter))))
                .containsExactly(false, false, true);
        assertThat(rivals.waits(() -> filter.mightContainHash(1))).isTrue();

        filter.endWrite();
        assertReleased(filter);
        assertThat(((Locked) new ListProvider().create(SPEC.singleThreaded())).besideLookups(() -> "done"))
                .isEqualTo("done");
    }

    @Test
    void aWriterThatWaitsForASaveGoesBeforeTheNextSaveButHoldsUpNoStats() throws InterruptedException {
        List<Integer> seen = new CopyOnWriteArrayList<>();
        filter.withSnapshot(table -> {
            assertThat(rivals.waits(() -> filter.addHash(1))).isTrue();
            assertThat(rivals.waits(() -> filter.withSnapshot(
                            later -> seen.add(filter.table().hashes.size()))))
                    .isTrue();
            assertThat(rivals.waits(filter::stats)).isFalse();
            return table;
        });

        assertReleased(filter);
        assertThat(seen).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteFromInsideASaveIsRefused(boolean singleThreaded) {
        Locked saved = (Locked) new ListProvider().create(singleThreaded ? SPEC.singleThreaded() : SPEC);

        assertThatThrownBy(() -> saved.withSnapshot(table -> saved.tryAddHash(1)))
                .hasMessageStartingWith("list: cannot write to the filter from inside the stream");
        assertThat(saved.tryAddHash(2)).isTrue();
        assertThat(saved.table().hashes).containsExactly(2L);
    }

    @Test
    void lookupsFollowAReplacedTable() {
        filter.addHash(1);
        filter.resize(20);
        filter.addHash(2);

        assertThat(LongStream.range(0, 4).filter(filter::mightContainHash)).containsExactly(1L, 2L);
        assertThat(filter.spec().layout("list")).containsEntry("room", 20L);
    }

    @Test
    void withoutALockOnlyOneOfTwoRacingAddsOfAKeyCallsItNew() {
        AbstractFilter<Table> unlocked = new ListProvider().create(SPEC.withOption("kind", "unlocked"));
        unlocked.table().duringNextLookups(() -> unlocked.addHash(7));
        assertThat(unlocked.addHashIfAbsent(7)).isFalse();

        unlocked.table().duringWrites =
                () -> assertThat(Thread.holdsLock(unlocked.lockOf(8))).isTrue();
        assertThat(unlocked.addHashIfAbsent(8)).isTrue();

        assertThat(unlocked.table().hashes).containsExactly(7L, 8L);
        assertThat(LongStream.range(-2048, 2048).mapToObj(unlocked::lockOf).distinct())
                .hasSize(Stripes.COUNT)
                .noneMatch(lock -> lock == filter.lockOf(8));
    }
}
