package io.tamis.spi;

/**
 * A filter that can remove keys. It counts copies: a key added twice and removed once is still found, and copies count
 * toward the planned keys.
 *
 * <pre>{@code
 * DeletableFilter live = Filters.create("cuckoo", spec, DeletableFilter.class);
 * live.add(id);
 * live.remove(id);
 * }</pre>
 *
 * <p><b>Remove only keys that you added.</b> A key that was never added but is a false positive takes away the entry of
 * another key, which is then reported absent. A filter whose keys may {@linkplain #sharesEntries() share entries}, as they
 * do after {@code addIfAbsent}, refuses every remove with an {@link IllegalStateException}.
 *
 * <p>As safe across threads as any {@link MembershipFilter}.
 */
public interface DeletableFilter extends MembershipFilter {
    /** Removes one copy of a key that was added. Returns false, and changes nothing, if the filter rejects the key. */
    default boolean remove(long key) {
        return removeHash(hasher().hash(key));
    }

    /** Removes one copy of a key that was added. Returns false, and changes nothing, if the filter rejects the key. */
    default boolean remove(String key) {
        return removeHash(hasher().hash(key));
    }

    /** Removes one copy of a key that was added. Returns false, and changes nothing, if the filter rejects the key. */
    default boolean remove(byte[] key) {
        return removeHash(hasher().hash(key));
    }

    /**
     * Removes one copy of the key that consists of {@code length} bytes from {@code offset}, as {@link #remove(byte[])}
     * does.
     */
    default boolean remove(byte[] bytes, int offset, int length) {
        return removeHash(hasher().hash(bytes, offset, length));
    }

    /** Removes one copy of a key of the caller's own type that was added, as {@link #remove(byte[])} does. */
    default <K> boolean remove(K key, KeyEncoder<? super K> encoder) {
        return removeHash(hasher().hash(key, encoder));
    }

    /** Removes one copy of a hashed key. <b>The hash must come from a hasher equal to {@link #hasher()}.</b> */
    boolean removeHash(long hash);
}
