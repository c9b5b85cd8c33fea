package io.tamis.library;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.MembershipFilter;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/**
 * Prints the heap that 100,000 waiting virtual threads hold after one single call each, and after one batch call each. It needs
 * Java 21 or later. It runs only when it is named, as docs/releasing.md shows.
 */
class VirtualThreadsBenchmark {
    private static final int THREADS = 100_000;

    @Test
    void printHeap() throws Exception {
        MembershipFilter filter = Filters.create("cuckoo", FilterSpec.of(1_000, 0.01));
        Runnable single = () -> filter.mightContain(1);
        held(single); // until the JIT compiler has settled the size of the frames
        long afterSingle = held(single);
        long afterBatch = held(() -> filter.mightContainEach(new long[] {1, 2, 3}, new boolean[3]));
        System.out.printf("Bytes per thread: %d after a single call, %d after a batch%n", afterSingle, afterBatch);
    }

    private static long held(Runnable call) throws Exception {
        Method start = Thread.class.getMethod("startVirtualThread", Runnable.class);
        CountDownLatch called = new CountDownLatch(THREADS);
        Semaphore end = new Semaphore(0);
        List<Thread> threads = new ArrayList<>(THREADS);
        long before = WrapBenchmark.usedHeap();
        for (int i = 0; i < THREADS; i++) {
            threads.add((Thread) start.invoke(null, (Runnable) () -> {
                call.run();
                called.countDown();
                end.acquireUninterruptibly();
            }));
        }
        called.await();
        long held = (WrapBenchmark.usedHeap() - before) / THREADS;
        end.release(THREADS);
        for (Thread thread : threads) {
            thread.join();
        }
        return held;
    }
}
