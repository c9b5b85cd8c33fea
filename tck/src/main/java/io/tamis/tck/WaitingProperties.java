package io.tamis.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import net.jqwik.api.Example;

/** Who waits for a save: no lookup does, and a writer only for the saves under way. */
@Needs(Capability.ADD)
interface WaitingProperties {
    @Example
    default void lookupsAndOtherFiltersGoOnWhileAWriterWaitsForASave(Subject subject) {
        long[] keys = Hashes.random(1, 500);
        MembershipFilter filter = subject.filled(subject.spec(1_000), keys);
        Thread writer = new Thread(() -> filter.addHashIfAbsent(7));
        Race.run(() -> {
            duringASave(subject, filter, () -> {
                startUntilItWaits(writer);
                Race.run(() -> {
                    Hashes.assertAllFound(filter, keys);
                    assertThat(subject.create(filter.spec()).addHashIfAbsent(7)).isTrue();
                });
            });
            writer.join();
        });
        assertThat(filter.mightContainHash(7)).isTrue();
    }

    @Example
    default void saveThatComesAfterAWaitingWriterDoesNotPassIt(Subject subject) {
        MembershipFilter filter = subject.create(subject.spec(1_000));
        Thread writer = new Thread(() -> filter.addHash(7));
        FutureTask<byte[]> later = new FutureTask<>(() -> subject.storage().save(filter));
        Race.run(() -> {
            duringASave(subject, filter, () -> {
                startUntilItWaits(writer);
                startUntilItWaits(new Thread(later));
            });
            Hashes.assertAllFound(subject.storage().load(later.get()), new long[] {7});
        });
    }

    @Example
    default void addFromInsideTheSavingStreamWorksOrThrows(Subject subject) {
        for (FilterSpec spec : List.of(subject.spec(100), subject.spec(100).singleThreaded())) {
            MembershipFilter filter = subject.create(spec);
            Race.run(() -> {
                try {
                    duringASave(subject, filter, () -> filter.addHash(7));
                } catch (IllegalStateException refused) {
                    filter.addHash(7);
                }
            });
            assertThat(filter.mightContainHash(7)).isTrue();
        }
    }

    /** Removing a key of which only a part was saved would take counts away from other keys. */
    @Example
    @Needs(Capability.DELETE)
    default void saveHasEachAddWhollyOrNotAtAll(Subject subject) {
        // Larger than the chunks in which a file is written, so that the adds come between two of them.
        FilterSpec spec = subject.spec(200_000);
        long[] settled = Hashes.random(1, 150_000);
        long[] racing = Hashes.random(2, 20_000);
        MembershipFilter filter = subject.filled(spec, settled);
        Thread writer = new Thread(() -> filter.addHashes(racing, 0, racing.length));
        Race.run(() -> {
            FilterView loaded = subject.storage().load(duringASave(subject, filter, () -> startUntilItWaits(writer)));
            writer.join();
            long copies = loaded.stats().keys() - settled.length;
            assertThat(copies).as("the racing adds in the file").isBetween(0L, (long) racing.length);
            RemovingProperties.assertEachCanBeRemoved(loaded, Arrays.copyOf(racing, (int) copies));
            Hashes.assertAllFound(loaded, settled);
        });
    }

    /** Saves a filter, and runs the work inside the stream once the first part of the payload has arrived. */
    private static byte[] duringASave(Subject subject, FilterView filter, Runnable work) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            private int writes;

            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                if (++writes == 2) {
                    work.run();
                }
            }
        };
        subject.storage().writer().save(filter, out);
        return out.toByteArray();
    }

    /** Returns when the thread has ended or waits for something. */
    private static void startUntilItWaits(Thread thread) {
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() == Thread.State.RUNNABLE) {
            LockSupport.parkNanos(100_000);
        }
    }
}
