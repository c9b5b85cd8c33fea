package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyEncoderTest {
    private static final List<KeyHasher> HASHERS =
            List.of(KeyHasher.keyed(new byte[16]), KeyHasher.fast(), KeyHasher.xxh64());
    private static final UUID ID = UUID.fromString("00112233-4455-6677-8899-aabbccddeeff");
    private static final KeyEncoder<List<String>> PAIRS =
            KeyEncoder.fields((pair, out) -> out.putString(pair.get(0)).putString(pair.get(1)));
    private static final KeyEncoder<String> TEXT = KeyEncoder.fields((text, out) -> out.putString(text));

    @Test
    void aUuidIsItsBytesAsPrinted() {
        assertThat(HexFormat.of().formatHex(KeyEncoder.uuids().encode(ID)))
                .isEqualTo(ID.toString().replace("-", ""));
    }

    @Test
    void fieldsHaveTheStatedBytes() {
        KeyEncoder<UUID> all = KeyEncoder.fields((id, out) -> out.putBoolean(true)
                .putBoolean(false)
                .putInt(0x01020304)
                .putLong(-2)
                .putUuid(id)
                .putBytes(new byte[] {7, 8})
                .putString("é"));

        assertThat(HexFormat.of().formatHex(all.encode(ID)))
                .isEqualTo("0100" + "04030201" + "feffffffffffffff" + "00112233445566778899aabbccddeeff"
                        + "020000000708" + "02000000c3a9");
    }

    @Test
    void movingTheBorderBetweenFieldsGivesAnotherKey() {
        String text = "ab\0\0\0\0c";
        Set<Long> hashes = new HashSet<>();
        for (int border = 0; border <= text.length(); border++) {
            hashes.add(KeyHasher.fast().hash(List.of(text.substring(0, border), text.substring(border)), PAIRS));
        }
        assertThat(hashes).hasSize(text.length() + 1);
    }

    @Test
    void aTextFieldHoldsWhatTheJdkEncodes() {
        int[] edges = {0, 'a', 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xd800, 0xdbff, 0xdc00, 0xdfff, 0xe000, 0xffff};
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 2_000; round++) {
            int[] points = random.ints(round % 500 == 0 ? 20_000 : round % 9, 0, 2 * edges.length)
                    .map(pick -> pick < edges.length ? edges[pick] : random.nextInt(1 << random.nextInt(21)))
                    .toArray();
            String text = new String(points, 0, points.length);
            byte[] bytes = text.getBytes(UTF_8);

            assertThat(TEXT.encode(text))
                    .isEqualTo(ByteBuffer.allocate(4 + bytes.length)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt(bytes.length)
                            .put(bytes)
                            .array());
        }
    }

    @Test
    void everyEncoderHashesAsItsBytesAlsoAfterSerialization() throws Exception {
        assertHashesAsItsBytes(ID, KeyEncoder.uuids());
        assertHashesAsItsBytes(-7L, KeyEncoder.longs());
        assertHashesAsItsBytes(-7, KeyEncoder.ints());
        assertHashesAsItsBytes("naïve", KeyEncoder.strings());
        assertHashesAsItsBytes(List.of("北京", "x".repeat(50_000)), PAIRS);
    }

    @SuppressWarnings({"unchecked", "BanSerializableRead"})
    private static <K> void assertHashesAsItsBytes(K key, KeyEncoder<K> encoder)
            throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(encoder);
        }
        KeyEncoder<K> restored =
                (KeyEncoder<K>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        KeyEncoder<K> plain = same -> encoder.encode(same);
        for (KeyHasher hasher : HASHERS) {
            assertThat(List.of(hasher.hash(key, encoder), hasher.hash(key, restored), hasher.hash(key, plain)))
                    .containsOnly(hasher.hash(encoder.encode(key)));
        }
    }

    @Test
    void aKeyIsUntouchedByNestedFailedAndConcurrentKeys() {
        KeyEncoder<String> failing = KeyEncoder.fields((text, out) -> {
            out.putString(text);
            throw new IllegalStateException();
        });
        KeyEncoder<String> nesting = KeyEncoder.fields((text, out) -> {
            out.putString(text);
            assertThatIllegalStateException().isThrownBy(() -> failing.encode("half"));
            out.putString(new String(TEXT.encode(text), 4, text.length(), UTF_8));
        });

        assertThat(IntStream.range(0, 2_000).parallel().mapToObj(Integer::toString))
                .allSatisfy(text -> assertThat(nesting.encode(text)).isEqualTo(PAIRS.encode(List.of(text, text))));
    }

    @Test
    void keysNestedDeeperThanThePoolStayApart() {
        assertThat(nested(300)).isEqualTo(300);
    }

    private static int nested(int depth) {
        KeyEncoder<Integer> counting =
                KeyEncoder.fields((left, out) -> out.putInt(left).putInt(left == 0 ? 0 : nested(left - 1)));
        return ByteBuffer.wrap(counting.encode(depth))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
    }

    @Test
    void threadsShareAFewWriters() throws InterruptedException {
        int threads = 16 * Runtime.getRuntime().availableProcessors();
        Set<KeyWriter> writers = Collections.newSetFromMap(new IdentityHashMap<>());
        KeyEncoder<String> recording = KeyEncoder.fields((text, out) -> writers.add(out));
        for (int i = 0; i < threads; i++) {
            Thread thread = new Thread(() -> recording.encode(""));
            thread.start();
            thread.join();
        }
        assertThat(writers).hasSizeBetween(1, threads / 2);
    }

    /** So few calls leave the code uncompiled by C2, whose escape analysis could hide an allocation. */
    @Test
    void uuidsAndFieldsAllocateNothingPerKey() {
        for (KeyHasher hasher : HASHERS) {
            assertThat(bytesPerKey(hasher, ID, KeyEncoder.uuids()))
                    .as("%s", hasher)
                    .isZero();
            assertThat(bytesPerKey(hasher, List.of("北京", "x".repeat(4_000)), PAIRS))
                    .as("%s", hasher)
                    .isZero();
            assertThat(bytesPerKey(hasher, ID, id -> KeyEncoder.uuids().encode(id)))
                    .isPositive();
        }
    }

    @Test
    void keysInBuffersAllocateNothing() {
        ByteBuffer heap = ByteBuffer.allocate(300).put(7, (byte) 1).position(5);
        for (KeyHasher hasher : HASHERS) {
            for (ByteBuffer key : List.of(heap, heap.asReadOnlyBuffer(), ByteBuffer.allocateDirect(20_000))) {
                assertThat(bytesPerKey(() -> hasher.hash(key)))
                        .as("%s, %s", hasher, key)
                        .isZero();
            }
        }
    }

    private static <K> long bytesPerKey(KeyHasher hasher, K key, KeyEncoder<K> encoder) {
        return bytesPerKey(() -> hasher.hash(key, encoder));
    }

    private static long bytesPerKey(LongSupplier hash) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long expected = hash.getAsLong();
        int calls = 2_000;
        int equal = 0;
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) {
            equal += hash.getAsLong() == expected ? 1 : 0;
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        assertThat(equal).isEqualTo(calls);
        return allocated / calls;
    }
}
