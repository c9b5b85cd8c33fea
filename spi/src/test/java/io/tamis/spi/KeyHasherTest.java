package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tamis.spi.internal.hash.HashKernel;
import io.tamis.spi.internal.table.Kernels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyHasherTest {
    private static final List<KeyHasher> HASHERS =
            List.of(KeyHasher.keyed(counting(16)), KeyHasher.fast(), KeyHasher.xxh64());

    private static byte[] counting(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) i;
        }
        return bytes;
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @ParameterizedTest
    @CsvSource({
        "0, abac0158050fc4dc", "1, c9f49bf37d57ca93", "4, cf75576088d38328", "7, d3927d989bb11140",
        "8, 369095118d299a8e", "9, 25a48eb36c063de4", "15, d320d86d2a519956", "63, 9d199062b7bbb3a8"
    })
    void keyedHasherGivesThePublishedSipHashValues(int length, String expected) {
        assertThat(KeyHasher.keyed(counting(16)).hash(counting(length)))
                .isEqualTo(HexFormat.fromHexDigitsToLong(expected));
    }

    @Test
    void unkeyedHashersGiveThePublishedValuesForNoBytes() {
        assertThat(KeyHasher.fast().hash("")).isEqualTo(0x2d06800538d394c2L);
        assertThat(KeyHasher.xxh64().hash("")).isEqualTo(0xef46db3751d8e999L);
    }

    @Test
    void everyFormOfAKeyHashesAsItsBytes() {
        for (KeyHasher hasher : HASHERS) {
            for (long key : new long[] {0, -1, Long.MIN_VALUE, 0x0123456789abcdefL}) {
                assertThat(hasher.hash(key))
                        .isEqualTo(hasher.hash(littleEndian(8).putLong(key).array()));
                assertThat(hasher.hash(key))
                        .isEqualTo(hasher.hash(KeyEncoder.longs().encode(key)));
                assertThat(hasher.hashInt((int) key))
                        .isEqualTo(hasher.hash(littleEndian(4).putInt((int) key).array()));
            }
            for (String key : List.of("", "plain", "naïve", "北京", "😀", "lone \ud83d surrogate")) {
                assertThat(hasher.hash(key)).isEqualTo(hasher.hash(key.getBytes(UTF_8)));
                assertThat(hasher.hash(key))
                        .isEqualTo(hasher.hash(KeyEncoder.strings().encode(key)));
            }
        }
    }

    @Test
    void slicesAndBuffersHashAsACopyOfTheirBytes() {
        byte[] bytes = counting(40);
        for (KeyHasher hasher : HASHERS) {
            for (int length = 0; length < 30; length++) {
                long expected = hasher.hash(Arrays.copyOfRange(bytes, 3, 3 + length));
                ByteBuffer heap =
                        ByteBuffer.wrap(bytes).slice(1, 39).position(2).limit(2 + length);
                ByteBuffer direct =
                        ByteBuffer.allocateDirect(40).put(bytes).position(3).limit(3 + length);
                assertThat(List.of(hasher.hash(bytes, 3, length), hasher.hash(heap), hasher.hash(direct)))
                        .containsOnly(expected);
                assertThat(List.of(heap.remaining(), direct.remaining())).containsOnly(length);
            }
            assertThatThrownBy(() -> hasher.hash(bytes, 3, -1)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aBufferThatWasNotFlippedIsNotTakenForAnEmptyKey() {
        KeyHasher hasher = KeyHasher.fast();
        ByteBuffer key = littleEndian(Long.BYTES).putLong(7);
        assertThatIllegalArgumentException().isThrownBy(() -> hasher.hash(key)).withMessageContaining("flip()");
        assertThat(hasher.hash(key.slice())).isEqualTo(hasher.hash(""));
        assertThat(hasher.hash(key.flip())).isEqualTo(hasher.hash(7L));
    }

    @Test
    void batchesGiveTheBitsOfSingleCallsAndTouchNothingElse() {
        long[] keys = new SplittableRandom(1).longs(100).toArray();
        String[] strings = LongStream.of(keys).mapToObj(Long::toString).toArray(String[]::new);
        byte[][] bytes = Stream.of(strings).map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
        for (KeyHasher hasher : HASHERS) {
            for (int to = 3; to <= keys.length; to += 7) {
                long[][] expected = new long[2][110];
                for (int i = 3; i < to; i++) {
                    expected[0][i + 2] = hasher.hash(keys[i]);
                    expected[1][i + 2] = hasher.hash(strings[i]);
                }
                long[][] actual = new long[3][110];
                hasher.hashEach(keys, 3, to, actual[0], 5);
                hasher.hashEach(strings, 3, to, actual[1], 5);
                hasher.hashEach(bytes, 3, to, actual[2], 5);
                assertThat(actual).isDeepEqualTo(new long[][] {expected[0], expected[1], expected[1]});
            }
        }
    }

    @Test
    void aLongBatchOfFastHashesGivesThoseOfTheKeysBytes() {
        long[] keys = new SplittableRandom(1).longs(700).toArray();
        long[] expected = new long[710];
        for (int i = 3; i < keys.length; i++) {
            expected[i + 2] =
                    KeyHasher.fast().hash(littleEndian(8).putLong(keys[i]).array());
        }
        long[] hashes = new long[710];

        // Not the active kernel, which on some processors leaves only a short tail to this one.
        new HashKernel().xxh3(keys, 3, keys.length - 3, hashes, 5);

        assertThat(hashes).isEqualTo(expected);
    }

    @Test
    void aBatchWithABadRangeIsRefusedBeforeAnyHashIsStored() {
        KeyHasher hasher = KeyHasher.xxh64();
        long[] hashes = new long[1];

        assertThatIndexOutOfBoundsException().isThrownBy(() -> hasher.hashEach(new long[2], 0, 2, hashes, 0));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> hasher.hashEach(new String[] {"a", "b"}, 0, 2, hashes, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> hasher.hashEach(new byte[2][1], 0, 2, hashes, 0));
        assertThat(hashes).containsOnly(0);
    }

    @Test
    void theExpectedKernelRuns() {
        String expected = Kernels.wantsVectors() ? "vector" : "scalar";
        assertThat(Kernels.name()).isEqualTo(expected);

        assertThat(HashKernel.INSTANCE.getClass().getSimpleName())
                .isEqualTo(expected.equals("vector") ? "VectorHashKernel" : "HashKernel");
    }

    @Test
    void hashersAreEqualByValue() {
        assertThat(KeyHasher.keyed(counting(20)))
                .isEqualTo(KeyHasher.keyed(counting(20)))
                .hasSameHashCodeAs(KeyHasher.keyed(counting(20)));
        assertThat(KeyHasher.external("a")).isEqualTo(KeyHasher.external("a"));
        List<KeyHasher> distinct = List.of(
                KeyHasher.random(),
                KeyHasher.random(),
                KeyHasher.keyed(counting(16)),
                KeyHasher.keyed(counting(17)),
                KeyHasher.fast(),
                KeyHasher.xxh64(),
                KeyHasher.external("a"),
                KeyHasher.external("b"));
        for (KeyHasher hasher : distinct) {
            assertThat(distinct).filteredOn(hasher::equals).hasSize(1);
        }
    }

    @Test
    void weakSecretsAndKeysForAnExternalHasherAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> KeyHasher.keyed(counting(15)))
                .withMessageContaining("at least 16 bytes");
        assertThatIllegalArgumentException().isThrownBy(() -> KeyHasher.external(""));
        assertThatIllegalStateException()
                .isThrownBy(() -> KeyHasher.external("murmur").hash(1L))
                .withMessageContainingAll("murmur", "addHash");
    }
}
