package io.tamis.scalable;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritersTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void everyKindOfAddWaitsForTheWriterBeforeIt(int kind) throws InterruptedException {
        ScalableFilter filter = ScalableFilter.create(FilterSpec.of(10, 0.01));
        List<Runnable> adds = List.of(
                () -> filter.addHash(1), () -> filter.addHashIfAbsent(1), () -> filter.addHashes(new long[] {1}, 0, 1));
        Thread writer = new Thread(adds.get(kind));

        synchronized (filter.table()) {
            writer.start();
            while (writer.isAlive() && writer.getState() != Thread.State.BLOCKED) {
                LockSupport.parkNanos(50_000);
            }
            assertThat(filter.mightContainHash(1)).isFalse();
        }
        writer.join();
        assertThat(filter.mightContainHash(1)).isTrue();
    }
}
