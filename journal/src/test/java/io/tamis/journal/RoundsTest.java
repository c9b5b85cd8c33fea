package io.tamis.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.fixtures.Workers;
import io.tamis.spi.internal.gate.Scheduler;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real threads take turns. A round lasts until the test lets it end, so the order never depends on timing. */
@Timeout(60)
class RoundsTest implements Rounds.Visitor {
    private final Rounds rounds = new Rounds(this, Scheduler.system(), true);
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final Semaphore ends = new Semaphore(0);

    @Override
    public boolean quickly() {
        events.add("quick");
        ends.acquireUninterruptibly();
        return true;
    }

    @Override
    public void thoroughly() {
        events.add("thorough");
        ends.acquireUninterruptibly();
    }

    private static long never() {
        return System.nanoTime() + Rounds.FOREVER;
    }

    /** Starts a call, and returns once it leads a round or waits for one. */
    private Future<Boolean> start(Callable<Boolean> call) {
        FutureTask<Boolean> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        int leaders = ends.getQueueLength();
        thread.start();
        Workers.await(() ->
                ends.getQueueLength() != leaders || thread.getState() == Thread.State.TIMED_WAITING || task.isDone());
        return task;
    }

    private Future<Boolean> join() {
        return start(() -> rounds.join(never(), () -> false));
    }

    @Test
    void callersThatArriveDuringARoundShareTheNext() throws Exception {
        List<Future<Boolean>> callers = List.of(join(), join(), join());
        ends.release();
        assertThat(callers.get(0).get()).isTrue();
        assertThat(callers.subList(1, 3)).noneMatch(Future::isDone);
        ends.release();
        assertThat(callers.get(1).get()).isTrue();
        assertThat(callers.get(2).get()).isTrue();
        assertThat(events).containsExactly("quick", "quick");
    }

    @Test
    void workBetweenRoundsGoesBeforeTheCallersAndIsNoRound() throws Exception {
        Future<Boolean> unused = join();
        Future<Boolean> caller = join();
        Future<Boolean> work = start(() -> rounds.alone(never(), () -> events.add("alone")));
        ends.release(2);
        assertThat(work.get()).isTrue();
        assertThat(caller.get()).isTrue();
        assertThat(events).containsExactly("quick", "alone", "quick");
    }

    @Test
    void aRoundInTheBackgroundServesTheCallersThatWaitedForIt() throws Exception {
        Future<Boolean> unused = join();
        Future<Boolean> caller = join();
        Future<Boolean> background = start(() -> {
            rounds.leadThoroughly(never());
            return true;
        });
        ends.release(3);
        background.get();
        assertThat(caller.get()).isTrue();
        assertThat(events).containsExactly("quick", "thorough");
    }

    @Test
    void nobodyWaitsForARoundBeyondTheDeadline() throws Exception {
        Future<Boolean> leader = join();
        assertThat(rounds.join(System.nanoTime() + 1_000_000, () -> false)).isFalse();
        assertThat(rounds.alone(System.nanoTime() + 1_000_000, () -> events.add("alone")))
                .isFalse();
        rounds.leadThoroughly(System.nanoTime() + 1_000_000);
        ends.release(2);
        assertThat(leader.get()).isTrue();
        assertThat(rounds.join(never(), () -> false)).isTrue();
        assertThat(events).containsExactly("quick", "quick");
    }

    @Test
    void aCallerThatIsWokenLeavesIfItsRoundHasBecomeNeedless() throws Exception {
        Future<Boolean> unused = join();
        AtomicBoolean needless = new AtomicBoolean();
        Future<Boolean> caller = start(() -> rounds.join(never(), needless::get));
        needless.set(true);
        rounds.wake();
        assertThat(caller.get()).isFalse();
        ends.release();
    }
}
