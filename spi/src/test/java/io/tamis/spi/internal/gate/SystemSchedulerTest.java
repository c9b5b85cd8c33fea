package io.tamis.spi.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SystemSchedulerTest {
    private final Scheduler scheduler = Scheduler.system();

    @Test
    void tasksThatBlockDoNotHoldUpTheOthers() throws InterruptedException {
        Phaser all = new Phaser(5);
        for (int task = 0; task < 4; task++) {
            scheduler.execute(all::arriveAndAwaitAdvance);
        }
        assertThat(all.awaitAdvanceInterruptibly(all.arrive())).isEqualTo(1);
    }

    @Test
    void aTimerWaitsItsDelayOnAThreadThatKeepsNoProcessAlive() throws Exception {
        long start = scheduler.nanoTime();
        CompletableFuture<Thread> timer = new CompletableFuture<>();
        scheduler.schedule(() -> timer.complete(Thread.currentThread()), 20_000_000);
        assertThat(timer.get().isDaemon()).isTrue();
        assertThat(scheduler.nanoTime() - start).isGreaterThanOrEqualTo(20_000_000);
    }

    @Test
    void idsArePositiveAndDiffer() {
        assertThat(LongStream.generate(scheduler::newId).limit(100))
                .doesNotHaveDuplicates()
                .allMatch(id -> id > 0);
        assertThat(IntStream.generate(scheduler::random).limit(100).distinct()).hasSizeGreaterThan(90);
    }
}
