package io.tamis.spi.provider;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.ResizableFilter;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The base of a live filter whose table can be read while it is written. Subclasses make their own writes safe, and begin
 * a lookup with {@link #beforeRead()} and a write with {@link #checkWritable()}. Most variants extend one of two that do
 * more: {@link AtomicFilter} for a table like a Bloom filter's, or {@link LockedFilter} for one that moves its entries.
 *
 * @param <T> the variant's table
 */
public abstract class AbstractFilter<T extends FilterTable> extends TableView implements MembershipFilter {
    /** Locks for all filters, picked by hash: they are held for one key's probes, and a filter pays no memory. */
    private static final Object[] KEY_LOCKS =
            Stream.generate(() -> new long[7]).limit(1024).toArray();

    private final boolean shared;
    private boolean frozen;

    /** Takes the variant's name, the hasher and the threading from the shape. */
    protected AbstractFilter(Shape shape) {
        super(shape);
        this.shared = !shape.spec().isSingleThreaded();
    }

    /** Returns the table. */
    protected abstract T table();

    /** Tells whether the filter must be safe for several threads. */
    protected final boolean shared() {
        return shared;
    }

    /** Keeps the compiler from reusing words that an earlier lookup read, so that a polling reader sees new keys. */
    protected final void beforeRead() {
        if (shared) {
            VarHandle.acquireFence();
        }
    }

    /** Throws {@link IllegalStateException} if the filter was frozen. */
    protected final void checkWritable() {
        if (frozen) {
            throw new IllegalStateException(variant() + ": the filter was frozen and takes no more writes.");
        }
    }

    /** Returns a monitor that is the same for equal hashes. Call no foreign code while holding it. */
    protected static Object keyLock(long hash) {
        return KEY_LOCKS[(int) hash & (KEY_LOCKS.length - 1)];
    }

    /** Says why this hash did not fit, and what to do. The variant's name is put in front. */
    protected String refusal(long hash) {
        return "the filter is full. Plan it for more keys.";
    }

    /** Adds at most {@link Scratch#SIZE} hashes in order, up to the first that does not fit. Returns how many did. */
    protected int addEach(long[] hashes, int from, int to) {
        int next = from;
        while (next < to && tryAddHash(hashes[next])) {
            next++;
        }
        return next - from;
    }

    @Override
    public final void addHash(long hash) {
        if (!tryAddHash(hash)) {
            throw full(hash, 0);
        }
    }

    @Override
    public final void addHashes(long[] hashes, int from, int to) {
        Objects.checkFromToIndex(from, to, hashes.length);
        checkWritable();
        for (int start = from, size; start < to; start += size) {
            size = Math.min(Scratch.SIZE, to - start);
            int end = start + addEach(hashes, start, start + size);
            if (end < start + size) {
                throw full(hashes[end], end - from);
            }
        }
    }

    @Override
    public boolean addHashIfAbsent(long hash) {
        checkWritable();
        if (mightContainHash(hash)) {
            return false;
        }
        if (!shared) {
            addHash(hash);
            return true;
        }
        synchronized (keyLock(hash)) {
            if (mightContainHash(hash)) {
                return false;
            }
            addHash(hash);
            return true;
        }
    }

    @Override
    public final FilterView freeze() {
        return freeze(false);
    }

    final FilterView freeze(boolean sharesEntries) {
        frozen = true;
        return withTable(table -> new FrozenFilter(table, sharesEntries));
    }

    /**
     * Checks that another filter has this one's variant and hasher, and hands its table to the merger. Does nothing for
     * this filter itself.
     */
    protected final void mergeWith(FilterView other, Consumer<T> merger) {
        checkWritable();
        if (other == this) {
            return;
        }
        if (!other.variant().equals(variant())) {
            throw cannotMerge("the other filter's variant is " + other.variant() + ". Both must be " + variant() + ".");
        }
        if (!other.hasher().equals(hasher())) {
            String ours = hasher().toString();
            String theirs = other.hasher().toString();
            throw cannotMerge("the filters were hashed with different keys or hashers ("
                    + (ours.equals(theirs) ? "both " + ours + ", each with a key of its own" : ours + " and " + theirs)
                    + "). Create both from one FilterSpec, or give both the same"
                    + " KeyHasher.keyed(secret).");
        }
        if (other.sharesEntries()) {
            throw cannotMerge("the other filter's builder dropped repeats by asking it, so two keys may share an entry,"
                    + " and a remove could lose one. Fill it from distinct keys with create and add.");
        }
        if (!(other instanceof TableView source)) {
            throw cannotMerge("the other filter is a " + other.getClass().getName() + ". Pass the one that it wraps.");
        }
        mergeFrom(source, merger);
    }

    @SuppressWarnings("unchecked") // filters of one variant have tables of one class
    void mergeFrom(TableView source, Consumer<T> merger) {
        source.withTable(table -> {
            merger.accept((T) table);
            return table;
        });
    }

    /** Refuses a merge with a shape whose layout differs from this filter's, naming the field. */
    protected final void requireSameLayout(Shape other) {
        Map<String, Long> theirs = other.layout();
        String differences = new TreeMap<>(table().shape().layout())
                .entrySet().stream()
                        .filter(field -> !field.getValue().equals(theirs.get(field.getKey())))
                        .map(field ->
                                field.getKey() + " (" + field.getValue() + " and " + theirs.get(field.getKey()) + ")")
                        .collect(Collectors.joining(", "));
        if (!differences.isEmpty()) {
            throw cannotMerge("the filters differ in " + differences + ". Create both from one FilterSpec, planned"
                    + " for the union, or one from the other's spec()."
                    + (this instanceof ResizableFilter ? " If one was resized, resize the other alike." : ""));
        }
    }

    /** Returns the exception for a merge that is refused for this reason. */
    protected final IllegalArgumentException cannotMerge(String reason) {
        return new IllegalArgumentException(variant() + ": cannot merge: " + reason);
    }

    final FilterFullException full(long hash, int accepted) {
        return new FilterFullException(variant() + ": " + withTable(table -> refusal(hash)), accepted);
    }

    @Override
    int containsEach(long[] hashes, int from, int to, boolean[] answers) {
        beforeRead();
        return table().containsEach(hashes, from, to, answers);
    }

    @Override
    <R, E extends Exception> R withTable(Reader<R, E> reader) throws E {
        beforeRead();
        return reader.read(table());
    }
}
