package io.tamis.spi;

import io.tamis.spi.internal.gate.SharedFilter;
import io.tamis.spi.internal.hash.Batches;
import io.tamis.spi.provider.Scratch;
import java.util.Arrays;
import java.util.Iterator;

/**
 * A {@link MembershipFilter} bound to one {@link KeyEncoder}, so that every key is added and looked up in one encoding.
 *
 * <pre>{@code
 * TypedFilter<UUID> seen = TypedFilter.of(Filters.create("bloom", spec), KeyEncoder.uuids());
 * if (seen.addIfAbsent(event.id())) {
 *     handle(event);
 * }
 * }</pre>
 *
 * <p>As safe across threads as the filter. It can be serialized if the filter and the encoder can.
 *
 * @param <K> the type of the keys
 */
public sealed class TypedFilter<K> extends TypedView<K> permits TypedDeletableFilter {
    private static final long serialVersionUID = 1;

    private static final int MAX_WHOLE_BATCH = 1 << 24;

    TypedFilter(MembershipFilter filter, KeyEncoder<? super K> encoder) {
        super(filter, encoder);
    }

    /** Binds a filter, without a copy, to an encoder. Keys that it holds already must have been encoded alike. */
    public static <K> TypedFilter<K> of(MembershipFilter filter, KeyEncoder<? super K> encoder) {
        return new TypedFilter<>(filter, encoder);
    }

    /**
     * Adds the key.
     *
     * @throws FilterFullException if it does not fit
     */
    public final void add(K key) {
        untyped().addHash(hash(key));
    }

    /** Adds the key and returns true, or returns false and changes nothing if it does not fit. */
    public final boolean tryAdd(K key) {
        return untyped().tryAddHash(hash(key));
    }

    /** Adds the key unless the filter reports it already. See {@link MembershipFilter#addHashIfAbsent}. */
    public final boolean addIfAbsent(K key) {
        return untyped().addHashIfAbsent(hash(key));
    }

    /**
     * Adds the keys in order, in batches. If a key is null, or the encoder or the iterator throws, exactly the keys
     * before it have been added.
     *
     * @throws FilterFullException if a key does not fit; it says how many went in before
     */
    public final void addAll(Iterable<? extends K> keys) {
        try (Scratch scratch = Scratch.open()) {
            long[] hashes = scratch.longs(0);
            Iterator<? extends K> rest = keys.iterator();
            // A journaled filter gets the batch whole: each write costs a sync or a round trip, and is retried as one.
            int limit = untyped() instanceof SharedFilter.Source ? MAX_WHOLE_BATCH : Scratch.SIZE;
            for (long added = 0; rest.hasNext(); added += limit) {
                int size = 0;
                try {
                    for (; size < limit && rest.hasNext(); size++) {
                        K key = rest.next();
                        if (key == null) {
                            throw new NullPointerException(
                                    "a key is null. The first " + (added + size) + " keys of the batch were added.");
                        }
                        if (size == hashes.length) {
                            hashes = Arrays.copyOf(hashes, 2 * size);
                        }
                        hashes[size] = hash(key);
                    }
                } finally {
                    addBatch(hashes, size, added);
                }
            }
        }
    }

    private void addBatch(long[] hashes, int size, long earlier) {
        try {
            untyped().addHashes(hashes, 0, size);
        } catch (FilterFullException full) {
            throw Batches.after((int) Math.min(earlier, Integer.MAX_VALUE - size), full);
        }
    }

    /** Freezes the filter, as {@link MembershipFilter#freeze()} does, and binds the view to the same encoder. */
    public final TypedView<K> freeze() {
        return TypedView.of(untyped().freeze(), encoder);
    }

    @Override
    public MembershipFilter untyped() {
        return (MembershipFilter) super.untyped();
    }
}
