package io.tamis.spi;

/**
 * A filter that takes keys and answers lookups. Once an add has returned, the key is found until it is removed or
 * expires; with up to the planned number of keys, the expected false-positive rate is at most the target.
 *
 * <pre>{@code
 * MembershipFilter seen = Filters.create("bloom", FilterSpec.of(1_000_000, 0.01));
 * if (seen.addIfAbsent(url)) {
 *     fetch(url);
 * }
 * }</pre>
 *
 * <p>Safe for any number of threads unless the spec is {@linkplain FilterSpec#singleThreaded() single-threaded}. What
 * else a filter can do is told by its type: {@link DeletableFilter}, {@link ClearableFilter}, {@link MergeableFilter},
 * {@link IntersectableFilter}, {@link ResizableFilter}, {@link ExpiringFilter}.
 */
public interface MembershipFilter extends FilterView, KeySink {
    /** Adds the key and returns true, or returns false and changes nothing if it does not fit. */
    default boolean tryAdd(long key) {
        return tryAddHash(hasher().hash(key));
    }

    /** Adds the key and returns true, or returns false and changes nothing if it does not fit. */
    default boolean tryAdd(String key) {
        return tryAddHash(hasher().hash(key));
    }

    /** Adds the key and returns true, or returns false and changes nothing if it does not fit. */
    default boolean tryAdd(byte[] key) {
        return tryAddHash(hasher().hash(key));
    }

    /** Adds the key that consists of {@code length} bytes from {@code offset}, as {@link #tryAdd(byte[])} does. */
    default boolean tryAdd(byte[] bytes, int offset, int length) {
        return tryAddHash(hasher().hash(bytes, offset, length));
    }

    /** Adds a key of the caller's own type, as {@link #tryAdd(byte[])} does. */
    default <K> boolean tryAdd(K key, KeyEncoder<? super K> encoder) {
        return tryAddHash(hasher().hash(key, encoder));
    }

    /** Adds a hashed key and returns true, or returns false and changes nothing if it does not fit. */
    boolean tryAddHash(long hash);

    /** Adds the key unless the filter reports it already. See {@link #addHashIfAbsent}. */
    default boolean addIfAbsent(long key) {
        return addHashIfAbsent(hasher().hash(key));
    }

    /** Adds the key unless the filter reports it already. See {@link #addHashIfAbsent}. */
    default boolean addIfAbsent(String key) {
        return addHashIfAbsent(hasher().hash(key));
    }

    /** Adds the key unless the filter reports it already. See {@link #addHashIfAbsent}. */
    default boolean addIfAbsent(byte[] key) {
        return addHashIfAbsent(hasher().hash(key));
    }

    /** Adds the key that consists of {@code length} bytes from {@code offset}, as {@link #addIfAbsent(byte[])} does. */
    default boolean addIfAbsent(byte[] bytes, int offset, int length) {
        return addHashIfAbsent(hasher().hash(bytes, offset, length));
    }

    /** Adds a key of the caller's own type unless the filter reports it already. See {@link #addHashIfAbsent}. */
    default <K> boolean addIfAbsent(K key, KeyEncoder<? super K> encoder) {
        return addHashIfAbsent(hasher().hash(key, encoder));
    }

    /**
     * Adds a hashed key unless the filter reports it already. Atomic: of the threads that offer one key, at most one is
     * told that it is new. It stores nothing for a false positive, so from then on a {@link DeletableFilter} refuses to
     * remove keys.
     *
     * @return true if the key was certainly new; false if it was present or is a false positive
     * @throws FilterFullException if the key is new and does not fit. Also if the filter is overfilled and its
     *     false-positive rate has reached ten times the target, or is halfway from the target to 1: it would take too many
     *     new keys for repeats
     */
    boolean addHashIfAbsent(long hash);

    /**
     * Hands the storage, without a copy, to a view that reads with no synchronization. The caller sees to it that no
     * write is in flight; later writes to this filter throw {@link IllegalStateException}.
     */
    FilterView freeze();

    @Override
    KeyHasher hasher();
}
