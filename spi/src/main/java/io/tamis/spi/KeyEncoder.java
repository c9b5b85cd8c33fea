package io.tamis.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Turns a key of your own type into bytes. Equal keys must give equal bytes, in every process that uses the filter, and
 * different keys should give different ones: put fields of fixed length first, or write lengths.
 *
 * <pre>{@code
 * record Row(String tenant, long id) {}
 *
 * KeyEncoder<Row> rows = row -> {
 *     byte[] tenant = row.tenant().getBytes(UTF_8);
 *     return ByteBuffer.allocate(8 + tenant.length).putLong(row.id()).put(tenant).array();
 * };
 * filter.add(new Row("acme", 7), rows);
 * }</pre>
 *
 * @param <K> the type of the keys
 */
@FunctionalInterface
public interface KeyEncoder<K> {
    /** Returns the key's bytes. May be called from several threads at once. */
    byte[] encode(K key);

    /** Encodes strings as the methods that take a {@code String} do. */
    static KeyEncoder<String> strings() {
        return key -> key.getBytes(UTF_8);
    }

    /** Encodes numbers as the methods that take a {@code long} do. */
    static KeyEncoder<Long> longs() {
        return key -> ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(key)
                .array();
    }

    /**
     * Encodes numbers as four bytes, as {@link KeyHasher#hashInt} and a file of key type {@code "int"} do. Without an
     * encoder Java widens an {@code int} to a {@code long}, which is another key.
     */
    static KeyEncoder<Integer> ints() {
        return key -> ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(key)
                .array();
    }
}
