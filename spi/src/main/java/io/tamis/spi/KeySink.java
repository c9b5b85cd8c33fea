package io.tamis.spi;

import java.util.Objects;

/**
 * Takes keys: the writing side of a {@link MembershipFilter} or a {@link FilterBuilder}, and as safe across threads.
 *
 * <p>Every method throws {@link FilterFullException} for a key that does not fit, and keeps all earlier keys. Of a
 * batch a prefix goes in, and the exception says how long it is.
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

    /** Adds a key of the caller's own type. */
    default <K> void add(K key, KeyEncoder<? super K> encoder) {
        add(encoder.encode(key));
    }

    /** Adds a key that is already hashed. <b>The hash must come from a hasher equal to {@link #hasher()}.</b> */
    void addHash(long hash);

    /** Adds the keys, in order. */
    default void addAll(long[] keys) {
        Batches.add(this, keys, keys.length, Batches.LONGS);
    }

    /** Adds the keys, in order. */
    default void addAll(String[] keys) {
        Batches.add(this, keys, keys.length, Batches.STRINGS);
    }

    /** Adds the keys, in order. */
    default void addAll(byte[][] keys) {
        Batches.add(this, keys, keys.length, Batches.BYTES);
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
            throw full.after(next - from);
        }
    }

    /** Returns the hasher that turns keys into hashes. */
    KeyHasher hasher();
}
