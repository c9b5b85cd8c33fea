package io.tamis.quotient;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import io.tamis.spi.provider.LockedFilter;
import io.tamis.spi.provider.Scratch;
import io.tamis.spi.provider.Shape;
import java.util.Optional;

/**
 * A quotient filter: it deletes, merges, grows and shrinks, at 9.6 bits per key for 1%.
 *
 * <pre>{@code
 * QuotientFilter sessions = QuotientFilter.create(FilterSpec.of(1_000, 0.01).withMaxKeys(10_000_000));
 * sessions.add("a41f");
 * sessions.remove("a41f");
 * }</pre>
 *
 * <p>It stores each key's fingerprint exactly, the high bits as a place in the table and the rest, the remainder, in a
 * slot. Resizing moves bits between the two and changes no answer: the false-positive rate depends on the number of
 * keys alone, and stays within the target up to {@link FilterSpec#maxKeys()}.
 *
 * <ul>
 *   <li><b>Growth.</b> With {@link FilterSpec#withMaxKeys} the table doubles at load 0.95, and halves when removes
 *       bring it to a quarter of that, though not below its first size. A filter that can't grow refuses adds at load
 *       0.98. Each change of size is one pass, and needs the old and the new table in memory. Only writers wait for it.
 *   <li><b>Copies.</b> Each takes a slot, and a key's 65th is refused. Many keys with dozens of copies each slow their
 *       neighbours down, and can bring the first refusal forward.
 *   <li><b>Removes.</b> Remove only keys that were added: removing a false positive takes another key's entry.
 *   <li><b>Merges</b> take filters from one spec, whatever sizes they have reached.
 * </ul>
 *
 * <p>Safe for any number of threads unless the spec is {@linkplain FilterSpec#singleThreaded() single-threaded}.
 * Writers take turns; readers take no lock, and try again when they meet a writer.
 */
public final class QuotientFilter extends LockedFilter<QuotientTable>
        implements DeletableFilter, MergeableFilter, ResizableFilter, ClearableFilter {
    /** A table halves at this fraction of its capacity, so that it is then equally far from both of its limits. */
    private static final int SHRINK_DIVISOR = 4;

    /** The number of keys at which a remove shrinks the table. Guarded by the write lock. */
    private long shrinkAt;

    QuotientFilter(QuotientTable table) {
        super(table);
        this.shrinkAt = shrinkPoint(table.shape());
    }

    /**
     * Creates an empty filter.
     *
     * @throws IllegalArgumentException if the spec can't be honoured
     */
    public static QuotientFilter create(FilterSpec spec) {
        return new QuotientProvider().create(spec);
    }

    @Override
    protected boolean insert(long hash) {
        return store(table().fingerprint(hash));
    }

    @Override
    protected int insertEach(long[] hashes, int from, int to) {
        try (Scratch scratch = Scratch.open()) {
            long[] fingerprints = scratch.longs(0);
            table().prepare(hashes, from, to - from, fingerprints, scratch.longs(1));
            int stored = 0;
            while (stored < to - from && store(fingerprints[stored])) {
                stored++;
            }
            return stored;
        }
    }

    private boolean store(long fingerprint) {
        return table().add(fingerprint) || growAndStore(fingerprint);
    }

    private boolean growAndStore(long fingerprint) {
        QuotientTable table = table();
        QuotientShape shape = table.shape();
        if (table.size() <= shape.capacity() / 2
                || !shape.growsByItself()
                || !table.obstacleTo(fingerprint).endsWithGrowth()) {
            return false;
        }
        QuotientTable grown = besideLookups(() -> table.resized(shape.doubled()));
        if (grown == null || !grown.add(fingerprint)) {
            return false;
        }
        switchTo(grown);
        return true;
    }

    @Override
    protected String refusal(long hash) {
        QuotientTable table = table();
        return switch (table.obstacleTo(table.fingerprint(hash))) {
            case TOO_MANY_COPIES ->
                "the key is held " + FingerprintSet.MAX_COPIES + " times, which is the most. If it will never be"
                        + " removed, use addIfAbsent; otherwise add it only when it is new to your set.";
            case RUN_TOO_LONG ->
                FingerprintSet.MAX_RUN + " entries share this key's slot, which is the most. Keys were repeated many"
                        + " times, or chosen to collide: add each once, and use the default hasher.";
            case SPILL_FULL ->
                "repeats of keys have filled the end of the table, at " + table.size() + " keys. Add each key fewer"
                        + " times, or resize the filter.";
            case FULL, NONE ->
                "the filter is full at " + table.size() + " keys, copies included. Plan it for more keys, let it grow"
                        + " with withMaxKeys, or resize it.";
        };
    }

    @Override
    public boolean removeHash(long hash) {
        beginWrite();
        try {
            QuotientTable table = table();
            if (!table.set().remove(table.fingerprint(hash))) {
                return false;
            }
            if (table.size() == shrinkAt) {
                shrink();
            }
            return true;
        } finally {
            endWrite();
        }
    }

    private void shrink() {
        // If copies keep the entries from fitting, the next try comes at half as many, not after every remove.
        shrinkAt /= 2;
        QuotientShape shape = table().shape();
        QuotientShape target = shape.sizedFor(Math.max(shape.spec().keys(), 2 * table().size()));
        if (target.remainderBits() > shape.remainderBits()) {
            try {
                trySize(target);
            } catch (OutOfMemoryError noRoom) {
                // The key is out and the table is whole. Shrinking is optional, and will be tried again.
            }
        }
    }

    /**
     * Resizes, by a power of two, to the smallest size that holds this many keys and those that the filter has now. So
     * {@code resize(0)} gives back what memory it can. The filter grows again by itself up to
     * {@link FilterSpec#maxKeys()}; more keys than those raise the false-positive rate.
     *
     * @throws IllegalArgumentException if that takes more doublings than the remainder has bits to spare, or more than
     *     the size limit; nothing changes
     */
    @Override
    public void resize(long keys) {
        beginResize();
        try {
            QuotientShape shape = table().shape();
            QuotientShape target = shape.sizedFor(Math.max(keys, Math.min(table().size(), shape.capacity())));
            if (keys < 0 || keys > target.capacity()) {
                throw cannotResize(keys, "it can be sized for 0 to " + beyondLargest(shape));
            }
            while (target.remainderBits() != shape.remainderBits() && !trySize(target)) {
                if (target.remainderBits() < shape.remainderBits()) {
                    throw cannotResize(keys, "keys are repeated too often to fit. Remove some copies first.");
                }
                target = target.doubled();
            }
        } finally {
            endWrite();
        }
    }

    private boolean trySize(QuotientShape target) {
        QuotientTable resized = besideLookups(() -> table().resized(target));
        if (resized != null) {
            switchTo(resized);
        }
        return resized != null;
    }

    /**
     * Adds the keys of a filter from the same spec, in one pass over both into a new table. Copies add up. The table
     * grows as far as it must, also past {@link FilterSpec#maxKeys()}: the false-positive rate then exceeds the target,
     * as {@link #stats()} shows.
     *
     * @throws IllegalArgumentException if variant, hasher or the range of fingerprints differ; nothing changes
     * @throws FilterFullException if the table can't grow enough, or a key would have over 64 copies; nothing changes
     */
    @Override
    public void merge(FilterView other) {
        mergeWith(other, this::mergeTable);
    }

    @Override
    protected Optional<String> layoutConflict(Shape other) {
        long ours = table().shape().fingerprints();
        long theirs = ((QuotientShape) other).fingerprints();
        return ours == theirs
                ? Optional.empty()
                : Optional.of(
                        "the filters differ in fingerprints (" + ours + " and " + theirs + "), which follow from the"
                                + " most keys and the target. Create both from one FilterSpec, or one from the other's spec().");
    }

    /** Removes every key. The table keeps its present size. */
    @Override
    public void clear() {
        clearTable(table -> {
            table.set().clear();
            switchTo(table);
        });
    }

    private void mergeTable(QuotientTable other) {
        requireSameLayout(other.shape());
        QuotientShape shape = table().shape();
        if (other.size() == 0) {
            return;
        }
        long keys = table().size() + other.size();
        QuotientShape target = keys <= shape.limit() ? shape : shape.sizedFor(keys);
        if (keys > target.limit()) {
            throw new FilterFullException(variant() + ": cannot merge: the filters have " + keys
                    + " keys, and it can grow to " + beyondLargest(shape));
        }
        QuotientTable merged = besideLookups(() -> table().rebuilt(target, other.set()));
        if (merged == null) {
            throw new FilterFullException(variant() + ": cannot merge: keys would be repeated too often. Copies add"
                    + " up, and a key is held at most " + FingerprintSet.MAX_COPIES + " times, or fewer where many"
                    + " are repeated. Merge filters that overlap less.");
        }
        switchTo(merged);
    }

    private void switchTo(QuotientTable table) {
        replaceTable(table);
        shrinkAt = shrinkPoint(table.shape());
    }

    private static long shrinkPoint(QuotientShape shape) {
        return shape.spec().maxKeys() > shape.spec().keys() ? shape.capacity() / SHRINK_DIVISOR : -1;
    }

    private static String beyondLargest(QuotientShape shape) {
        QuotientShape largest = shape.sizedFor(Long.MAX_VALUE);
        return largest.capacity() + " keys, "
                + (largest.remainderBits() == 1
                        ? "when no remainder bit is left to spend. Reserve more with withMaxKeys."
                        : "when it reaches the size limit of just under 16 GiB. Split the keys over several filters.");
    }

    private IllegalArgumentException cannotResize(long keys, String reason) {
        return new IllegalArgumentException(variant() + ": cannot resize to " + keys + " keys: " + reason);
    }
}
