package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MixingTest {
    @Test
    void remixGivesThePublishedSplitMixSequence() {
        assertThat(Mixing.remix(0x9e3779b97f4a7c15L)).isEqualTo(new SplittableRandom(0).nextLong());
    }

    @Test
    void reduceScalesTheTopBitsToTheRange() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 1000; i++) {
            long hash = i < 2 ? -i : random.nextLong();
            long range = random.nextLong(1, 1L << 40);
            BigInteger expected = BigInteger.valueOf(hash >>> 1)
                    .multiply(BigInteger.valueOf(range))
                    .shiftRight(63);
            assertThat(Mixing.reduce(hash, range))
                    .isEqualTo(expected.longValueExact())
                    .isBetween(0L, range - 1);
        }
    }
}
