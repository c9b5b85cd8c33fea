package io.tamis.spi;

import io.tamis.spi.internal.hash.Batches;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The reading side of a filter: live, frozen or mapped from a file.
 *
 * <pre>{@code
 * if (view.mightContain(key)) {
 *     return store.read(key); // may still find nothing
 * }
 * }</pre>
 *
 * <p>Any number of threads may read at once, also beside writers unless the filter is {@linkplain
 * FilterSpec#singleThreaded() single-threaded}. Batches give the same answers as single calls, several times faster.
 *
 * <p>The filters and views of every variant that is built on Tamis's base classes are {@link java.io.Serializable}, in
 * the form of their file. A random hash secret is written with them. A filter whose hasher is {@link KeyHasher#keyed}
 * refuses to be serialized, because that secret is never stored. So does an {@link ExpiringFilter} whose clock is not
 * serializable.
 */
public interface FilterView {
    /** Returns false if the key is certainly absent, and true if it is present or a false positive. */
    default boolean mightContain(long key) {
        return mightContainHash(hasher().hash(key));
    }

    /** Looks up the key's UTF-8 bytes. */
    default boolean mightContain(String key) {
        return mightContainHash(hasher().hash(key));
    }

    /** Returns false if the key is certainly absent, and true if it is present or a false positive. */
    default boolean mightContain(byte[] key) {
        return mightContainHash(hasher().hash(key));
    }

    /** Looks up the key that consists of {@code length} bytes from {@code offset}. */
    default boolean mightContain(byte[] bytes, int offset, int length) {
        return mightContainHash(hasher().hash(bytes, offset, length));
    }

    /** Looks up the bytes between the buffer's position and its limit, and moves neither. */
    default boolean mightContain(ByteBuffer key) {
        return mightContainHash(hasher().hash(key));
    }

    /** Looks up a key of the caller's own type. */
    default <K> boolean mightContain(K key, KeyEncoder<? super K> encoder) {
        return mightContainHash(hasher().hash(key, encoder));
    }

    /**
     * Looks up a key that is already hashed. <b>The hash must come from a hasher equal to {@link #hasher()}</b>: any
     * other hash is another key, and a present key is then reported absent. Two calls of {@link FilterSpec#of} give
     * different hashers.
     */
    boolean mightContainHash(long hash);

    /** Stores the answer for {@code keys[i]} in {@code answers[i]}, and returns how many are true. */
    default int mightContainEach(long[] keys, boolean[] answers) {
        return mightContainEach(keys, 0, keys.length, answers);
    }

    /** Stores the answer for {@code keys[i]} in {@code answers[i]}, for {@code from <= i < to}, and counts the true ones. */
    default int mightContainEach(long[] keys, int from, int to, boolean[] answers) {
        Objects.checkFromToIndex(from, to, keys.length);
        return Batches.lookUp(this, keys, from, to, Batches.LONGS, answers);
    }

    /** Stores the answer for {@code keys[i]} in {@code answers[i]}, and returns how many are true. */
    default int mightContainEach(String[] keys, boolean[] answers) {
        return mightContainEach(keys, 0, keys.length, answers);
    }

    /** Stores the answer for {@code keys[i]} in {@code answers[i]}, for {@code from <= i < to}, and counts the true ones. */
    default int mightContainEach(String[] keys, int from, int to, boolean[] answers) {
        Objects.checkFromToIndex(from, to, keys.length);
        return Batches.lookUp(this, keys, from, to, Batches.STRINGS, answers);
    }

    /** Stores the answer for {@code keys[i]} in {@code answers[i]}, and returns how many are true. */
    default int mightContainEach(byte[][] keys, boolean[] answers) {
        return mightContainEach(keys, 0, keys.length, answers);
    }

    /** Stores the answer for {@code keys[i]} in {@code answers[i]}, for {@code from <= i < to}, and counts the true ones. */
    default int mightContainEach(byte[][] keys, int from, int to, boolean[] answers) {
        Objects.checkFromToIndex(from, to, keys.length);
        return Batches.lookUp(this, keys, from, to, Batches.BYTES, answers);
    }

    /**
     * Stores the answer for {@code hashes[i]} in {@code answers[i]}, for {@code from <= i < to}, and returns how many
     * are true. <b>The hashes must come from a hasher equal to {@link #hasher()}.</b>
     */
    int mightContainHashes(long[] hashes, int from, int to, boolean[] answers);

    /** Returns this view as a predicate, as in {@code urls.filter(view.asPredicate(KeyEncoder.strings()))}. */
    default <K> Predicate<K> asPredicate(KeyEncoder<? super K> encoder) {
        Objects.requireNonNull(encoder, "encoder");
        return key -> mightContain(key, encoder);
    }

    /** Returns the hasher that turns this filter's keys into hashes. */
    KeyHasher hasher();

    /** Returns the variant's name, such as {@code "bloom"}. */
    String variant();

    /** Returns the provider that made this filter, also if that is not among {@link Filters#providers()}. */
    FilterProvider filterProvider();

    /** Returns a spec from which this variant creates an empty filter of this one's present shape and hasher. */
    FilterSpec spec();

    /** Describes the present state. Takes up to one pass over the filter, so keep it off hot paths. */
    FilterStats stats();

    /**
     * Tells whether two keys of this filter of a deletable variant may share an entry, so that it refuses to remove any.
     * That is so once {@code addIfAbsent} was called, or a {@link FilterBuilder} skipped a key that may have been new. It
     * passes on to copies, files and filters that merge this one, and ends when the filter is cleared.
     */
    default boolean sharesEntries() {
        return false;
    }
}
