package io.tamis.spi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tamis.spi.internal.hash.KeyRules;
import io.tamis.spi.internal.hash.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Takes the fields of one key, for {@link KeyEncoder#fields}. The key's bytes are those of its fields, one after the
 * other. A field of varying length starts with its length, so keys with the same kinds of fields differ if any field
 * does. Where the fields themselves vary, first write what says which follow:
 *
 * <pre>{@code
 * KeyEncoder<Order> orders = KeyEncoder.fields((order, out) -> {
 *     out.putUuid(order.customer()).putInt(order.items().size());
 *     order.items().forEach(out::putString);
 * });
 * }</pre>
 *
 * <p>A writer is lent to one thread for one key. Don't keep it.
 */
public final class KeyWriter {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private static final int FIRST_BYTES = 256;

    /** Room for a key of 4 KiB, although text asks for three bytes per character and the array grows by doubling. */
    private static final int KEPT_BYTES = 32 << 10;

    /** All threads share these, so that memory grows with the processors and not with the threads. */
    private static final KeyWriter[] POOL = Stream.generate(KeyWriter::new)
            .limit(Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8L)
            .toArray(KeyWriter[]::new);

    private final AtomicBoolean lent = new AtomicBoolean();
    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;
    private KeyRules rules = KeyRules.NONE;

    private KeyWriter() {}

    /** Lends the first free writer, starting from one that this thread is likely to have to itself. */
    @SuppressWarnings("ReferenceEquality")
    static KeyWriter borrow(KeyRules rules) {
        KeyWriter writer = firstFree();
        if (writer.rules != rules) { // a store of a reference costs the collector more than this test
            writer.rules = rules;
        }
        return writer;
    }

    private static KeyWriter firstFree() {
        int home = (int) Thread.currentThread().getId();
        for (int i = 0; i < POOL.length; i++) {
            KeyWriter writer = POOL[(home + i) & (POOL.length - 1)];
            if (writer.lent.compareAndSet(false, true)) {
                return writer;
            }
        }
        return new KeyWriter();
    }

    void giveBack() {
        size = 0;
        if (bytes.length > KEPT_BYTES) {
            bytes = new byte[FIRST_BYTES];
        }
        lent.setRelease(false);
    }

    /** Writes one byte, 1 or 0. */
    public KeyWriter putBoolean(boolean field) {
        room(1)[size++] = (byte) (field ? 1 : 0);
        return this;
    }

    /** Writes four little-endian bytes. */
    public KeyWriter putInt(int field) {
        INTS.set(room(Integer.BYTES), size, field);
        size += Integer.BYTES;
        return this;
    }

    /** Writes eight little-endian bytes. */
    public KeyWriter putLong(long field) {
        LONGS.set(room(Long.BYTES), size, field);
        size += Long.BYTES;
        return this;
    }

    /** Writes the sixteen bytes that {@link KeyEncoder#uuids()} gives. */
    public KeyWriter putUuid(UUID field) {
        return putLong(Long.reverseBytes(present(field).getMostSignificantBits()))
                .putLong(Long.reverseBytes(field.getLeastSignificantBits()));
    }

    /** Writes the array's length, as {@link #putInt} does, and then its bytes. */
    public KeyWriter putBytes(byte[] field) {
        putInt(present(field).length);
        System.arraycopy(field, 0, room(field.length), size, field.length);
        size += field.length;
        return this;
    }

    /**
     * Writes what {@code putBytes(field.getBytes(UTF_8))} would, without making that array. A filter whose {@link KeyForm}
     * normalizes text does that to each such field.
     */
    public KeyWriter putString(String field) {
        String text = rules.normalize(present(field));
        int start = putInt(0).size;
        size = Utf8.encode(text, room(Math.multiplyExact(text.length(), Utf8.MAX_BYTES_PER_CHAR)), start);
        INTS.set(bytes, start - Integer.BYTES, size - start);
        return this;
    }

    private static <F> F present(F field) {
        return Objects.requireNonNull(
                field,
                "a field of the key is null. If it may be, write putBoolean(field != null), and then the field only if"
                        + " it is there.");
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    long hash(KeyHasher hasher) {
        return hasher.function.hash(bytes, 0, size);
    }

    /** Hashes the rest of a buffer that has no array, by way of a writer's. */
    static long hashCopy(ByteBuffer key, KeyHasher hasher) {
        KeyWriter writer = firstFree();
        try {
            int length = key.remaining();
            if (length > writer.bytes.length) {
                writer.bytes = new byte[Math.max(length, KEPT_BYTES)];
            }
            key.get(key.position(), writer.bytes, 0, length);
            return hasher.hash(writer.bytes, 0, length);
        } finally {
            writer.giveBack();
        }
    }

    /** Returns {@code hasher.hash(key)}, without making an array of the key's bytes. */
    static long hashText(String key, KeyHasher hasher) {
        hasher.rules.checkString();
        KeyWriter writer = firstFree();
        try {
            byte[] utf8 = writer.room(Math.multiplyExact(key.length(), Utf8.MAX_BYTES_PER_CHAR));
            return hasher.hash(utf8, 0, Utf8.encode(key, utf8, 0));
        } finally {
            writer.giveBack();
        }
    }

    private byte[] room(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
        }
        return bytes;
    }
}
