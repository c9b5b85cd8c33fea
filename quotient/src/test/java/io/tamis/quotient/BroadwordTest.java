package io.tamis.quotient;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BroadwordTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void selectFindsEverySetBit() {
        for (int trial = 0; trial < 3_000; trial++) {
            long word = trial == 0 ? -1L : wordOfDensity(random.nextDouble());
            int[] expected = BitSet.valueOf(new long[] {word}).stream().toArray();
            int[] found = new int[expected.length];
            for (int i = 0; i < found.length; i++) {
                found[i] = Broadword.select(word, i + 1);
            }
            assertThat(found).isEqualTo(expected);
        }
    }

    @Test
    void carriedAgreesWithCountingSlotBySlot() {
        for (int trial = 0; trial < 20_000; trial++) {
            int pending = random.nextInt(random.nextBoolean() ? 4 : 70);
            long homes = trial % 100 == 0 ? -1L : wordOfDensity(random.nextDouble());
            double endChance = random.nextDouble();
            long runEnds = 0;
            long expected = 0;
            long open = pending;
            for (int slot = 0; slot < 64; slot++) {
                expected |= open > 0 ? 1L << slot : 0;
                open += (homes >>> slot) & 1;
                if (open > 0 && random.nextDouble() < endChance) {
                    runEnds |= 1L << slot;
                    open--;
                }
            }
            assertThat(Broadword.carried(homes, runEnds, pending)).isEqualTo(expected);
        }
    }

    private long wordOfDensity(double density) {
        long word = 0;
        for (int bit = 0; bit < 64; bit++) {
            word |= random.nextDouble() < density ? 1L << bit : 0;
        }
        return word;
    }
}
