package io.tamis.spi.internal.table;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tamis.spi.provider.BitFields;
import io.tamis.spi.provider.Words;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against {@link BitFields} over a plain array. */
class PackedBitsTest {
    private static final long[] WORDS = new SplittableRandom(1).longs(9).toArray();

    private static PackedBits holdingTheWords(String home) {
        if (home.equals("words")) {
            return PackedBits.of(Words.of(WORDS.clone()));
        }
        if (home.equals("bytes")) {
            PackedBits bits = PackedBits.allocate(WORDS.length);
            bits.asLongBuffer().put(WORDS);
            return bits;
        }
        // At an odd offset, and with not a byte to spare after them.
        int size = 3 + WORDS.length * Long.BYTES;
        ByteBuffer buffer = home.equals("direct buffer") ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
        buffer.position(3).slice().order(LITTLE_ENDIAN).asLongBuffer().put(WORDS);
        return PackedBits.wrap(home.equals("read-only buffer") ? buffer.asReadOnlyBuffer() : buffer);
    }

    private static int[] suitedWidths() {
        return IntStream.rangeClosed(1, 64).filter(PackedBits::suits).toArray();
    }

    private static long[] wordsOf(PackedBits bits) {
        return IntStream.range(0, bits.words().length())
                .mapToLong(bits.words()::get)
                .toArray();
    }

    @Test
    void aWidthSuitsIfNoFieldOfARowTouchesNineBytes() {
        for (int width = 1; width <= 64; width++) {
            int bits = width;
            boolean fits = IntStream.range(0, 8).allMatch(field -> field * bits % 8 + bits <= 64);
            assertEquals(fits, PackedBits.suits(width), "width " + width);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bytes", "words", "heap buffer", "read-only buffer", "direct buffer"})
    void fieldsReadAlikeUpToTheLastBitWhereverTheyLie(String home) {
        PackedBits bits = holdingTheWords(home);
        Words plain = Words.of(WORDS);
        for (int width : suitedWidths()) {
            for (long bit = 0; bit + width <= WORDS.length * 64L; bit += width) {
                assertEquals(BitFields.read(plain, bit, width), bits.window(bit, width) & BitFields.mask(width));
            }
        }
        for (long index = 0; index < WORDS.length * 8L; index++) {
            assertEquals(BitFields.read(plain, index * 8, 8), bits.byteAt(index) & 0xff);
        }
        assertThat(wordsOf(bits)).isEqualTo(WORDS);
        assertThat(bits.paddedArray() != null).isEqualTo(home.equals("bytes"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"bytes", "words"})
    void writesChangeTheirFieldAloneAndNoCopy(String home) {
        PackedBits bits = holdingTheWords(home);
        PackedBits copy = bits.copyOf(WORDS.length + 1);
        Words plain = Words.of(WORDS.clone());
        SplittableRandom random = new SplittableRandom(2);
        for (int width : suitedWidths()) {
            for (long bit = 0; bit + width <= WORDS.length * 64L; bit += width) {
                long difference = random.nextLong() & BitFields.mask(width);
                bits.flip(bit, width, difference);
                BitFields.flip(plain, bit, width, difference);
            }
        }
        assertThat(wordsOf(bits)).isEqualTo(plain.array());

        bits.clear();
        assertThat(wordsOf(bits)).containsOnly(0);
        assertThat(wordsOf(copy)).hasSize(WORDS.length + 1).startsWith(WORDS).endsWith(0);
    }

    @Test
    void aWrappedArrayIsNeverWritten() {
        PackedBits bits = holdingTheWords("heap buffer");

        assertThatIllegalStateException().isThrownBy(() -> bits.flip(0, 1, 1));
        assertThatIllegalStateException().isThrownBy(bits::clear);
    }
}
