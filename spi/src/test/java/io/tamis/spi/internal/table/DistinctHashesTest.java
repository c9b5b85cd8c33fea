package io.tamis.spi.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DistinctHashesTest {
    @Test
    void everyHashComesOutOnce() {
        long[] offered = LongStream.concat(
                        LongStream.of(0, 0, -1, Long.MIN_VALUE, Long.MAX_VALUE),
                        new Random(1).longs(200_000, 0, 100_000).map(Long::reverse))
                .toArray();
        DistinctHashes set = new DistinctHashes(10_000);
        set.addAll(offered, offered.length);

        LongStream.Builder drained = LongStream.builder();
        set.drainTo(new KeySink() {
            @Override
            public void addHash(long hash) {
                drained.add(hash);
            }

            @Override
            public KeyHasher hasher() {
                return KeyHasher.fast();
            }
        });

        long[] expected = LongStream.of(offered).distinct().sorted().toArray();
        assertThat(drained.build().sorted().toArray()).isEqualTo(expected);
        assertThat(set.size()).isEqualTo(expected.length);
    }
}
