package io.tamis.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.internal.table.HashLog;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PeelingTest {
    private static HashLog logOf(long[] hashes) {
        HashLog log = new HashLog();
        log.add(hashes, 0, hashes.length);
        return log;
    }

    private static long successes(int keys, Segments segments, int seeds) {
        HashLog log = logOf(new SplittableRandom(keys).longs(keys).toArray());
        return LongStream.range(0, seeds)
                .filter(seed -> Peeling.attempt(log, segments, Mix.multiplying(HashLog.mix(1, seed))) != null)
                .count();
    }

    @Test
    void moreKeysNeverGetFewerSlots() {
        int slots = 0;
        for (long keys = 0; keys <= FuseShape.MAX_KEYS; keys += 1 + keys / 5000) {
            int next = Segments.forKeys(keys).slots();
            assertThat(next).isGreaterThanOrEqualTo(slots);
            slots = next;
        }
    }

    /** The hardest sizes are the last before the table grows. */
    @Test
    @Tag("slow")
    void manySeedsWorkAtTheFullestSizes() {
        int attempts = 40;
        for (int keys = 1; keys < 15_000; keys++) {
            Segments segments = Segments.forKeys(keys);
            if (!segments.equals(Segments.forKeys(keys + 1))) {
                assertThat(successes(keys, segments, attempts))
                        .as("%d keys", keys)
                        .isGreaterThan(attempts / 4);
            }
        }
    }

    @Test
    void papersOwnSizeForElevenAndAHalfThousandKeysRarelyWorks() {
        assertThat(successes(11_500, new Segments(10, 12), 40)).isLessThan(5);
        assertThat(successes(11_500, Segments.forKeys(11_500), 40)).isGreaterThan(35);
    }

    @Test
    void repeatsNeverPeelEvenIfTheirCountWrapsAround() {
        for (int copies : new int[] {2, 3, 128, 256, 257, 513}) {
            assertThat(Peeling.attempt(logOf(new long[copies]), Segments.forKeys(1000), Mix.remixing(0)))
                    .isNull();
        }
    }
}
