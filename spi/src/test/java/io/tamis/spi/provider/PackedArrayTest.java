package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedArrayTest {
    @Test
    void everyWidthBehavesAsAPlainArray() {
        SplittableRandom random = new SplittableRandom(1);
        for (int width = 1; width <= 64; width++) {
            long[] plain = new long[67];
            PackedArray packed = new PackedArray(Words.allocate(PackedArray.wordsFor(plain.length, width)), width);
            for (int step = 0; step < 500; step++) {
                int index = random.nextInt(plain.length);
                long value = random.nextLong();
                packed.set(index, value);
                plain[index] = width == 64 ? value : value & ((1L << width) - 1);
            }
            assertThat(LongStream.range(0, plain.length).map(packed::get).toArray())
                    .as("width %d", width)
                    .isEqualTo(plain);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 65})
    void otherWidthsAreRefused(int width) {
        assertThatIllegalArgumentException().isThrownBy(() -> new PackedArray(Words.of(0), width));
    }
}
