package io.tamis.spi;

import io.tamis.spi.internal.gate.SharedFilter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The cheap gate in front of an expensive lookup. It asks a filter first, counts what that saves, says when a rebuild
 * is due, and rebuilds without a gap. Safe for any number of threads; lookups, adds and removes never wait for a rebuild.
 *
 * <pre>{@code
 * FilterGate<String, User> gate = FilterGate.of(filter, KeyEncoder.strings(), users::find);
 * gate.add(name, () -> users.insert(name, user));
 * Optional<User> found = gate.get(name);
 * gate.remove(name, () -> users.delete(name));
 * if (gate.stats().rebuildDue()) {
 *     gate.rebuild(users::forEachName);
 * }
 * }</pre>
 *
 * <p>A key that is in the store is always found, provided that the filter starts with all of the store's keys and that
 * <b>every new key enters the store through {@link #add}</b>. The gate owns the filter: don't write to it yourself.
 *
 * <p>Several processes may write to one store if their gates stand on one journaled filter, of {@code tamis-journal}.
 * An add that can't be journaled throws before its commit. If the filter is full, every gate lets all lookups through.
 * A rebuild by one gate replaces the filter for all of them.
 *
 * @param <K> the type of the keys
 * @param <V> the type of what the real lookup finds
 */
public final class FilterGate<K, V> {
    /**
     * Puts a key into the store. When it returns or throws, the write must be visible to a scan or abandoned for good.
     *
     * @param <E> what it may throw
     */
    @FunctionalInterface
    public interface Commit<E extends Exception> {
        /** Writes to the store. */
        void run() throws E;
    }

    /**
     * Takes a key out of the store.
     *
     * @param <E> what it may throw
     */
    @FunctionalInterface
    public interface Deletion<E extends Exception> {
        /** Returns true only if the key was in the store and this very call took it out for good. */
        boolean run() throws E;
    }

    /**
     * Scans the store.
     *
     * @param <K> the type of the keys
     * @param <E> what it may throw
     */
    @FunctionalInterface
    public interface KeySource<K, E extends Exception> {
        /**
         * Hands over every key that is in the store from the start of this call to its end, from one thread or several.
         * Keys that come or go meanwhile may be left out. A snapshot must be taken within this call, not before it.
         */
        void scan(Consumer<K> keys) throws E;
    }

    /** One value, so that an add sees a rebuild either as running or as swapped in, and misses no filter. */
    private record State(GateFilter serving, @Nullable GateRefill refill) {}

    /** An add between its start and the end of its commit. Compared by identity. */
    private static final class PendingAdd {
        final Thread thread = Thread.currentThread();
        final CountDownLatch done = new CountDownLatch(1);
    }

    private final KeyEncoder<? super K> encoder;
    private final Function<? super K, Optional<V>> lookup;

    /** Null if rebuilds ask the provider of the serving filter. */
    private final @Nullable Function<FilterSpec, ? extends MembershipFilter> factory;

    private final Set<PendingAdd> pendingAdds = ConcurrentHashMap.newKeySet();
    private final ReentrantLock rebuilding = new ReentrantLock();
    private final LongAdder hits = new LongAdder();
    private final LongAdder saved = new LongAdder();
    private final LongAdder falsePositives = new LongAdder();

    /** Written only under {@link #rebuilding}. */
    private volatile State state;

    private FilterGate(
            MembershipFilter filter,
            KeyEncoder<? super K> encoder,
            Function<? super K, Optional<V>> lookup,
            @Nullable Function<FilterSpec, ? extends MembershipFilter> factory) {
        this.encoder = Objects.requireNonNull(encoder, "encoder");
        this.lookup = Objects.requireNonNull(lookup, "lookup");
        this.factory = factory;
        this.state = new State(new GateFilter(filter), null);
    }

    /**
     * Puts a filter in front of a lookup. Rebuilds make filters of the same variant.
     *
     * @param filter holds every key that is in the store now; a deletable one, each by an {@code add} of its own
     * @throws IllegalArgumentException if the filter expires or is single-threaded
     */
    public static <K, V> FilterGate<K, V> of(
            MembershipFilter filter, KeyEncoder<? super K> encoder, Function<? super K, Optional<V>> lookup) {
        return new FilterGate<>(filter, encoder, lookup, null);
    }

    /**
     * Puts a filter in front of a lookup, with your own way to make the empty filter for a rebuild, such as {@code
     * CuckooFilter::create}. The factory may change the spec that it is given, except for its hasher.
     */
    public static <K, V> FilterGate<K, V> of(
            MembershipFilter filter,
            KeyEncoder<? super K> encoder,
            Function<? super K, Optional<V>> lookup,
            Function<FilterSpec, ? extends MembershipFilter> factory) {
        return new FilterGate<>(filter, encoder, lookup, Objects.requireNonNull(factory, "factory"));
    }

    /** Returns what the real lookup returns, or nothing, without calling it, if the filter rules the key out. */
    public Optional<V> get(K key) {
        GateFilter serving = state.serving;
        if (!serving.mightContain(encoder.encode(key))) {
            saved.increment();
            serving.saved.increment();
            return Optional.empty();
        }
        Optional<V> value = lookup.apply(key);
        if (value.isPresent()) {
            hits.increment();
        } else {
            falsePositives.increment();
            serving.countFalsePositive();
        }
        return value;
    }

    /**
     * Adds the key to the filter and then runs the commit, which puts it into the store. If the commit throws, the key
     * stays in the filter, since the write may have got through.
     *
     * <p>A filter that is full does not hold up the commit. The gate then lets every lookup through, and a rebuild is
     * due. A deletable filter takes a copy for each add, so update a key that is in the store already without the gate.
     */
    public <E extends Exception> void add(K key, Commit<E> commit) throws E {
        Objects.requireNonNull(commit, "commit");
        byte[] bytes = encoder.encode(key);
        // An add announces itself and then reads the state; a rebuild changes the state and then reads the
        // announcements. So the add reaches the new filter, or the rebuild waits for its commit, or both.
        PendingAdd pending = new PendingAdd();
        pendingAdds.add(pending);
        try {
            State now = state;
            Runnable afterCommit = now.serving.add(bytes);
            if (now.refill != null) {
                now.refill.add(bytes);
            }
            try {
                commit.run();
            } finally {
                afterCommit.run();
            }
        } finally {
            pendingAdds.remove(pending);
            pending.done.countDown();
        }
    }

    /**
     * Runs the deletion, and if that took the key out of the store, removes it from the serving filter if it is
     * deletable. Otherwise the key lingers as a false positive until a rebuild.
     *
     * @return what the deletion returned
     */
    public <E extends Exception> boolean remove(K key, Deletion<E> deletion) throws E {
        byte[] bytes = encoder.encode(key);
        GateFilter before = state.serving;
        Runnable removal = before.prepareRemove(bytes);
        boolean deleted = deletion.run();
        // Only a filter that served all through the deletion surely holds the key. Removing a key from one that does
        // not, such as one whose scan came too late for it, could take out another key's entry.
        if (deleted && state.serving == before) {
            removal.run();
        }
        return deleted;
    }

    /**
     * Fills a fresh filter from one scan of the store, and swaps it in. It is planned for a quarter more keys than were
     * found, and until the scan ends each key takes 8 bytes. See {@link #rebuild(long, KeySource)} for the rest.
     */
    public <E extends Exception> void rebuild(KeySource<K, E> source) throws E, InterruptedException {
        rebuildWith(source, refill -> {});
    }

    /**
     * Fills a fresh filter, planned for this many keys, from one scan of the store, and swaps it in. It runs on the
     * calling thread, after any other rebuild and after the commits that are in flight, while other threads go on. If
     * it throws, the old filter is still serving, unless the filter is journaled and the new one had been installed
     * already. If the adds from the log then do not fit, every lookup gets through until the next rebuild.
     *
     * <p>The new filter has the old one's target and options. A {@linkplain KeyHasher#random() random hash secret} is drawn
     * anew, so that a false positive that is asked for again and again does not outlive the rebuild. A journaled filter
     * keeps its hasher, and takes the adds of all processes from its log.
     *
     * @throws FilterFullException if the new filter refuses a key
     * @throws IllegalStateException if called from within a commit or a scan, where it would wait for itself; or if the
     *     log of a journaled filter no longer holds the adds that were made meanwhile
     */
    public <E extends Exception> void rebuild(long keys, KeySource<K, E> source) throws E, InterruptedException {
        rebuildWith(source, refill -> refill.allocate(keys));
    }

    private <E extends Exception> void rebuildWith(KeySource<K, E> source, Consumer<GateRefill> sizing)
            throws E, InterruptedException {
        Objects.requireNonNull(source, "source");
        Thread caller = Thread.currentThread();
        if (rebuilding.isHeldByCurrentThread() || pendingAdds.stream().anyMatch(add -> add.thread == caller)) {
            throw new IllegalStateException("a rebuild that starts within a commit or a scan would wait for itself."
                    + " Start it after that has returned, or on another thread.");
        }
        rebuilding.lockInterruptibly();
        GateFilter serving = state.serving;
        try {
            GateRefill refill = new GateRefill(serving, factory != null ? factory : serving::createLike);
            sizing.accept(refill);
            // From here on adds reach the new filter: through the log of a shared one, or else directly.
            SharedFilter shared = serving.shared();
            SharedFilter.Rebuild inPlace = shared == null ? null : shared.beginRebuild();
            state = new State(serving, inPlace == null ? refill : null);
            for (PendingAdd pending : List.copyOf(pendingAdds)) {
                pending.done.await();
            }
            source.scan(key -> refill.add(encoder.encode(key)));
            if (inPlace == null) {
                serving = refill.finish();
            } else {
                inPlace.forEachCommitting(refill::addHash);
                inPlace.install(refill.finish().filter());
                serving.dropOutdatedCounts();
            }
        } finally {
            state = new State(serving, null);
            rebuilding.unlock();
        }
    }

    /** Returns the counts, and whether a rebuild is due. It may take a pass over the filter: call it now and then. */
    public GateStats stats() {
        state.serving.dropOutdatedCounts();
        return new GateStats(hits.sum(), saved.sum(), falsePositives.sum(), state.serving);
    }

    /**
     * Returns the filter that is serving now, to be saved or inspected.
     *
     * @throws IllegalStateException if it has refused a key, and so lacks one, until a rebuild replaces it
     */
    public FilterView filter() {
        return state.serving.complete();
    }
}
