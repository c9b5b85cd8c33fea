package io.tamis.spi.internal.table;

import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.provider.Mixing;
import java.util.Arrays;

/**
 * Builds a filter that forgets. Repeats would push earlier keys out of its window, and a key skipped as a false positive
 * would expire with the keys that it resembles. So the distinct hashes are kept exactly, and added in the order of their
 * first appearance when the filter is built.
 */
public final class ExpiringBuilder implements FilterBuilder {
    /** Twice this many slots still fit an array. */
    private static final int MAX_KEYS = 1 << 29;

    private final LiveView filter;
    private final long room;
    private long[] hashes = new long[16];
    private int size;

    /** An open-addressed set, at most half full, of indexes into {@link #hashes} plus one. */
    private int[] slots = new int[2 * hashes.length];

    public ExpiringBuilder(LiveView filter) {
        this.filter = filter;
        this.room = Math.min(MAX_KEYS, Math.max(1, filter.spec().keys()));
    }

    @Override
    public synchronized void addHash(long hash) {
        filter.checkWritable();
        if (slots[slotOf(hash)] != 0) {
            return;
        }
        if (size == room) {
            throw new FilterFullException(filter.variant() + ": the builder has room for " + room + " distinct keys: as"
                    + " many as the window remembers, and at most " + MAX_KEYS + ". Plan it for more keys.");
        }
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size);
            slots = new int[2 * hashes.length];
            for (int i = 0; i < size; i++) {
                slots[slotOf(hashes[i])] = i + 1;
            }
        }
        hashes[size] = hash;
        slots[slotOf(hash)] = ++size;
    }

    /** Returns the slot that has this hash, or the empty one where it belongs. */
    private int slotOf(long hash) {
        int slot = (int) Mixing.reduce(Mixing.remix(hash), slots.length);
        while (slots[slot] != 0 && hashes[slots[slot] - 1] != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    @Override
    public FilterBuilder assumeDistinct() {
        return this;
    }

    @Override
    public KeyHasher hasher() {
        return filter.hasher();
    }

    @Override
    public synchronized FilterView build() {
        if (size > 0) {
            filter.addHashes(hashes, 0, size);
            size = 0;
        }
        return filter.freeze();
    }
}
