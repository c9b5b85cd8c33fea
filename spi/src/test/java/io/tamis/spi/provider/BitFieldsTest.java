package io.tamis.spi.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BitFieldsTest {
    /** So that the last field of every width ends with the last word. */
    private static final int FIELDS = Long.SIZE;

    @Test
    void fieldsOfEveryWidthHoldWhatAPlainArrayHolds() {
        SplittableRandom random = new SplittableRandom(1);
        for (int width = 1; width <= Long.SIZE; width++) {
            int bits = width;
            Words words = Words.of(new long[width]);
            long[] plain = new long[FIELDS];
            for (int step = 0; step < 4 * FIELDS; step++) {
                int field = random.nextInt(FIELDS);
                plain[field] = random.nextLong() >>> (Long.SIZE - width);
                BitFields.write(words, (long) field * width, width, plain[field]);
            }

            LongStream read = IntStream.range(0, FIELDS).mapToLong(i -> BitFields.read(words, (long) i * bits, bits));
            assertThat(read.toArray()).as("width %d", width).isEqualTo(plain);
        }
    }

    @Test
    void aFieldStartsAtTheLowEndAndGoesOnInTheNextWord() {
        Words words = Words.of(0, 0);
        BitFields.write(words, 60, 12, 0xabc);

        assertThat(words.array()).containsExactly(0xcL << 60, 0xab);
    }
}
