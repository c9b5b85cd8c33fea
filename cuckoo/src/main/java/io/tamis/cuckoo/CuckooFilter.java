package io.tamis.cuckoo;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import io.tamis.spi.provider.LockedFilter;
import io.tamis.spi.provider.Shape;
import java.util.Optional;

/**
 * A cuckoo filter (Fan, Andersen, Kaminsky and Mitzenmacher, 2014): it stores a short fingerprint of each key in one
 * of two buckets, so it can remove keys, and a lookup reads two places. At 1% it takes 10.5 bits per key.
 *
 * <pre>{@code
 * CuckooFilter sessions = CuckooFilter.create(FilterSpec.of(1_000, 0.01).withMaxKeys(10_000_000));
 * sessions.add("a7f3");
 * sessions.mightContain("a7f3"); // true
 * sessions.remove("a7f3");
 * }</pre>
 *
 * <p><b>When it is full</b>, a few percent beyond the planned keys, it refuses adds with a {@link FilterFullException}
 * and keeps every key that it accepted. Each add of a key stores a copy, and copies compete for that key's two
 * buckets: by default at most 12 fit, and with four copies of every key the first refusal comes at about half the plan. Use {@code
 * addIfAbsent} where keys repeat and are never removed.
 *
 * <p><b>Growth.</b> With {@link FilterSpec#withMaxKeys} the table doubles by itself and holds the target up to that
 * many keys. A doubling takes one pass, and the memory of the old and the new table. Only writers wait for it. The
 * table never shrinks.
 *
 * <p><b>Options</b>, for {@link FilterSpec#withOption}:
 *
 * <ul>
 *   <li>{@code semi-sorted=true} saves one bit per slot and makes every operation slower. It needs 4 slots per bucket.
 *   <li>{@code bucket-slots} is 2, 4 (the default) or 8, planned at loads of 0.84, 0.95 and 0.98.
 *   <li>{@code fingerprint-bits}, from 7 (9 with two slots) to 64, pins the width whatever the target.
 * </ul>
 *
 * <p>Safe for any number of threads unless the spec is {@linkplain FilterSpec#singleThreaded() single-threaded}.
 * Writers take turns. Readers take no lock, and try again when they meet a writer, so they never miss a moving entry.
 */
public sealed class CuckooFilter extends LockedFilter<CuckooTable>
        implements DeletableFilter, MergeableFilter, ResizableFilter, ClearableFilter {

    private CuckooFilter(CuckooTable table) {
        super(table);
    }

    static CuckooFilter of(CuckooTable table) {
        return table.shape().spec().isSingleThreaded() ? new SingleThreaded(table) : new CuckooFilter(table);
    }

    /**
     * Has lookups of its own. Compiled with those of a shared filter, they would read every field again for each key in a
     * program that has both kinds.
     */
    private static final class SingleThreaded extends CuckooFilter {
        SingleThreaded(CuckooTable table) {
            super(table);
        }

        @Override
        public boolean mightContain(long key) {
            return mightContainHash(hasher().hash(key));
        }

        @Override
        public boolean mightContainHash(long hash) {
            DirectLookup direct = table().direct();
            return direct != null ? direct.matches(hash) != 0 : table().contains(hash);
        }
    }

    /**
     * Returns an empty filter.
     *
     * @throws IllegalArgumentException if the spec cannot be honoured, with the reason and the nearest that can
     */
    public static CuckooFilter create(FilterSpec spec) {
        return new CuckooProvider().create(spec);
    }

    @Override
    public boolean mightContain(long key) {
        return mightContainHash(hasher().hash(key));
    }

    @Override
    public boolean mightContainHash(long hash) {
        long seen = beginRead();
        DirectLookup direct = table().direct();
        if (direct != null) {
            long matches = direct.matches(hash);
            if (isUnchangedSince(seen)) {
                return matches != 0;
            }
        }
        return super.mightContainHash(hash);
    }

    @Override
    protected boolean insert(long hash) {
        CuckooTable table = table();
        return (table.roomBeforeGrowth() > 0 && table.add(hash)) || growAndInsert(table, hash);
    }

    private boolean growAndInsert(CuckooTable table, long hash) {
        if (canGrow(table.shape(), table.count()) && !table.isFullOfCopies(hash)) {
            CuckooTable larger = besideLookups(() -> table.doubled(1));
            if (larger.add(hash)) {
                replaceTable(larger);
                return true;
            }
        }
        return table.roomBeforeGrowth() <= 0 && table.add(hash);
    }

    /** Under half full, only repeats can make an add fail, and they must not blow the table up. */
    private static boolean canGrow(CuckooShape shape, long keys) {
        Geometry geometry = shape.geometry();
        return shape.reservedDoublings() > 0 && (2 * keys >= geometry.slots() || keys >= geometry.capacity());
    }

    @Override
    protected int insertEach(long[] hashes, int from, int to) {
        int next = from;
        while (next < to) {
            long room = Math.max(0, table().roomBeforeGrowth());
            next += table().addEach(hashes, next, next + (int) Math.min(to - next, room));
            if (next == to || !insert(hashes[next])) {
                break;
            }
            next++;
        }
        return next - from;
    }

    @Override
    protected String refusal(long hash) {
        CuckooTable table = table();
        Geometry geometry = table.shape().geometry();
        if (table.isFullOfCopies(hash)) {
            return "copies of this key fill both its buckets, of " + geometry.bucketSlots() + " slots each."
                    + " Every add stores a copy: add each key once, or use addIfAbsent if you never remove.";
        }
        long keys = table.count();
        if (keys < geometry.capacity()) {
            return "no slot is left at " + keys + " of the " + geometry.capacity() + " keys that fit when they are"
                    + " distinct: repeats crowd the same buckets. Add each key once, use addIfAbsent if you never"
                    + " remove, or plan for more keys.";
        }
        return "the filter is full: it holds " + keys + " keys and is sized for " + geometry.capacity() + "."
                + " Remove keys, resize it, or plan it for more keys or withMaxKeys.";
    }

    @Override
    public boolean removeHash(long hash) {
        beginWrite();
        try {
            return table().remove(hash);
        } finally {
            endWrite();
        }
    }

    /**
     * Doubles the table until it holds this many keys, and does nothing if it already does. The rate follows the number
     * of keys, so twice the planned keys give twice the planned rate.
     *
     * @throws IllegalArgumentException if the fingerprints have too few bits to spare: one for each doubling, and 7 must
     *     stay (9 with two slots per bucket). Nothing changes
     */
    @Override
    public void resize(long keys) {
        beginResize();
        try {
            int times = table().shape().doublingsToResize(keys);
            if (times > 0) {
                replaceTable(besideLookups(() -> table().doubled(times)));
            }
        } finally {
            endWrite();
        }
    }

    /**
     * Adds all keys of a filter of the same shape, or none. Filters from one spec {@linkplain FilterSpec#withMaxKeys
     * that grows} merge at whatever sizes they have reached, and this one grows as needed. The work is done on a copy,
     * so it takes this filter's memory a second time.
     *
     * @throws IllegalArgumentException if variant, shape or hasher differ; nothing changes
     * @throws FilterFullException if the keys don't fit; nothing changes
     */
    @Override
    public void merge(FilterView other) {
        mergeWith(other, theirs -> replaceTable(besideLookups(() -> union(table(), theirs))));
    }

    @Override
    protected Optional<String> layoutConflict(Shape other) {
        return table().shape().growsAlike((CuckooShape) other) ? Optional.empty() : super.layoutConflict(other);
    }

    /** Removes every key. The table keeps the size that it has grown to. */
    @Override
    public void clear() {
        clearTable(CuckooTable::clear);
    }

    private CuckooTable union(CuckooTable ours, CuckooTable theirs) {
        CuckooShape shape = ours.shape();
        requireSameLayout(theirs.shape());
        long keys = ours.count() + theirs.count();
        int times = Math.min(shape.geometry().doublingsFor(keys), shape.reservedDoublings());
        while (true) {
            CuckooShape target = shape.doubled(times);
            if (keys <= target.geometry().slots() + Stash.CAPACITY) {
                CuckooTable union = ours.doubled(times);
                if (union.addAll(theirs)) {
                    return union;
                }
            }
            if (!canGrow(target, keys)) {
                throw new FilterFullException(variant() + ": cannot merge: " + whyNoUnion(target.geometry(), keys));
            }
            times++;
        }
    }

    private static String whyNoUnion(Geometry geometry, long keys) {
        if (keys > geometry.capacity()) {
            return "the two hold " + keys + " keys, and there is room for " + geometry.capacity()
                    + ". Plan every filter for the sum of their keys or more, or use withMaxKeys.";
        }
        return "repeats crowd the same buckets, since a key that is in both filters is stored twice. Give each key to one"
                + " filter only, or use the variant quotient or counting.";
    }
}
