package io.tamis.spi;

import io.tamis.spi.internal.hash.Batches;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Takes keys: the writing side of a {@link MembershipFilter} or a {@link FilterBuilder}, and as safe across threads.
 *
 * <p>Every method throws {@link FilterFullException} for a key that does not fit, and keeps all earlier keys. Of a
 * batch a prefix goes in, and the exception says how long it is. A batch with a null key adds nothing, and throws
 * {@link NullPointerException}.
 */
public interface KeySink {
    /** Adds the key. */
    default void add(long key) {
        addHash(hasher().hash(key));
    }

    /** Adds the key's UTF-8 bytes. */
    default void add(String key) {
        addHash(hasher().hash(key));
    }

    /** Adds the key. */
    default void add(byte[] key) {
        addHash(hasher().hash(key));
    }

    /** Adds the key that consists of {@code length} bytes from {@code offset}. */
    default void add(byte[] bytes, int offset, int length) {
        addHash(hasher().hash(bytes, offset, length));
    }

    /** Adds the bytes between the buffer's position and its limit, and moves neither. */
    default void add(ByteBuffer key) {
        addHash(hasher().hash(key));
    }

    /** Adds a key of the caller's own type. */
    default <K> void add(K key, KeyEncoder<? super K> encoder) {
        addHash(hasher().hash(key, encoder));
    }

    /** Adds a key that is already hashed. <b>The hash must come from a hasher equal to {@link #hasher()}.</b> */
    void addHash(long hash);

    /** Adds the keys, in order. */
    default void addAll(long[] keys) {
        addAll(keys, 0, keys.length);
    }

    /** Adds {@code keys[i]} for {@code from <= i < to}, in order. */
    default void addAll(long[] keys, int from, int to) {
        Objects.checkFromToIndex(from, to, keys.length);
        Batches.add(this, keys, from, to, Batches.LONGS);
    }

    /** Adds the keys, in order. */
    default void addAll(String[] keys) {
        addAll(keys, 0, keys.length);
    }

    /** Adds {@code keys[i]} for {@code from <= i < to}, in order. */
    default void addAll(String[] keys, int from, int to) {
        Batches.requireKeys(keys, from, to);
        Batches.add(this, keys, from, to, Batches.STRINGS);
    }

    /** Adds the keys, in order. */
    default void addAll(byte[][] keys) {
        addAll(keys, 0, keys.length);
    }

    /** Adds {@code keys[i]} for {@code from <= i < to}, in order. */
    default void addAll(byte[][] keys, int from, int to) {
        Batches.requireKeys(keys, from, to);
        Batches.add(this, keys, from, to, Batches.BYTES);
    }

    /**
     * Adds {@code hashes[i]} for {@code from <= i < to}, in order. <b>The hashes must come from a hasher equal to
     * {@link #hasher()}.</b>
     */
    default void addHashes(long[] hashes, int from, int to) {
        Objects.checkFromToIndex(from, to, hashes.length);
        int next = from;
        try {
            for (; next < to; next++) {
                addHash(hashes[next]);
            }
        } catch (FilterFullException full) {
            throw Batches.after(next - from, full);
        }
    }

    /** Returns the hasher that turns keys into hashes. */
    KeyHasher hasher();
}
