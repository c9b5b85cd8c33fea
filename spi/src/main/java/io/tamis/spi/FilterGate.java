package io.tamis.spi;

import static java.lang.System.Logger.Level.WARNING;

import io.tamis.spi.internal.gate.GateFilter;
import io.tamis.spi.internal.gate.LocalFilter;
import io.tamis.spi.internal.gate.Refill;
import io.tamis.spi.internal.gate.Scheduler;
import io.tamis.spi.internal.gate.SharedFilter;
import io.tamis.spi.internal.gate.Tally;
import io.tamis.spi.internal.gate.Transactions;
import io.tamis.spi.internal.gate.Upkeep;
import io.tamis.spi.internal.hash.HashFunction;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The cheap gate in front of an expensive lookup. It asks a filter first, and rebuilds that filter from the store when it
 * must. Safe for any number of threads; lookups, adds and removes never wait for a scan.
 *
 * <pre>{@code
 * FilterGate<String, User> gate = FilterGate.of(filter, KeyEncoder.strings(), users::find);
 * gate.rebuildWhenDue(users::forEachName);
 * gate.add(name, () -> users.insert(name, user));
 * Optional<User> found = gate.get(name);
 * gate.remove(name, () -> users.delete(name));
 * }</pre>
 *
 * <p>The filter answers only while the gate is <i>ready</i>: after a rebuild, or if it held keys from the start. Otherwise
 * every lookup goes to the store. <b>Every new key must enter the store through {@link #add}.</b> The gate audits a few of
 * its "absent" answers, and so notices other keys, but only after it has hidden them for a while. It owns the filter.
 *
 * <p>Several processes may write to one store if their gates stand on one journaled filter, of {@code tamis-journal}. With
 * {@code tamis-spring} on the class path, adds and removes join the calling thread's Spring transaction.
 *
 * @param <K> the type of the keys
 * @param <V> the type of what the real lookup finds
 */
public final class FilterGate<K, V> implements AutoCloseable {
    /**
     * Puts a key into the store. When it returns or throws, the write must be visible to a scan or abandoned for good,
     * unless it is part of a Spring transaction.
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

    /** An add whose write to the store has not ended yet. */
    public interface OpenAdd extends AutoCloseable {
        /** Says that the write is visible to a scan, or abandoned for good. Any thread may call it, and more than once. */
        @Override
        void close();
    }

    private static final Transactions TRANSACTIONS = Transactions.installed();

    private final GateFilter filter;
    private final Supplier<MembershipFilter> serving;
    private final KeyEncoder<? super K> encoder;
    private final Function<? super K, Optional<V>> lookup;
    private final Function<FilterSpec, ? extends MembershipFilter> factory;
    private final Tally tally;
    private final ReentrantLock rebuilding = new ReentrantLock();

    /** Written under this. */
    private volatile @Nullable Upkeep upkeep;

    /** The scheduler serves a filter without a journal. */
    FilterGate(
            MembershipFilter given,
            KeyEncoder<? super K> encoder,
            Function<? super K, Optional<V>> lookup,
            Function<FilterSpec, ? extends MembershipFilter> factory,
            Scheduler scheduler) {
        Refill.checkSuitable(given);
        if (given instanceof SharedFilter.Source source) {
            this.filter = source.shared();
            this.serving = () -> given;
        } else {
            LocalFilter local = new LocalFilter(given, FilterGate::withNewSecret, scheduler);
            this.filter = local;
            this.serving = local::serving;
        }
        this.encoder = Objects.requireNonNull(encoder, "encoder");
        this.lookup = Objects.requireNonNull(lookup, "lookup");
        this.factory = Objects.requireNonNull(factory, "factory");
        this.tally = new Tally(filter.scheduler(), filter.epoch(), given.spec().targetFpr());
    }

    private static FilterSpec withNewSecret(FilterSpec spec) {
        return spec.hasher().function.kind() == HashFunction.Kind.RANDOM ? spec.withHasher(KeyHasher.random()) : spec;
    }

    /**
     * Puts a filter in front of a lookup. Rebuilds make filters of the same variant.
     *
     * @param filter is empty, is journaled, or holds every key that is in the store now
     * @throws IllegalArgumentException if the filter expires or is single-threaded
     */
    public static <K, V> FilterGate<K, V> of(
            MembershipFilter filter, KeyEncoder<? super K> encoder, Function<? super K, Optional<V>> lookup) {
        Refill.checkSuitable(filter);
        FilterRegistry registry = FilterRegistry.of(List.of(filter.filterProvider()));
        String variant = filter.variant();
        return of(filter, encoder, lookup, spec -> registry.create(variant, spec));
    }

    /**
     * Puts a filter in front of a lookup, with your own way to make the empty filter for a rebuild, such as {@code
     * CuckooFilter::create}. The factory may change the spec that it is given, except for its hasher and its key form. You
     * need one if an option fixes the filter's size.
     */
    public static <K, V> FilterGate<K, V> of(
            MembershipFilter filter,
            KeyEncoder<? super K> encoder,
            Function<? super K, Optional<V>> lookup,
            Function<FilterSpec, ? extends MembershipFilter> factory) {
        return new FilterGate<>(filter, encoder, lookup, factory, Scheduler.system());
    }

    /** Returns what the real lookup returns, or nothing if the filter rules the key out and the answer is not audited. */
    public Optional<V> get(K key) {
        KeyHasher hasher = filter.hasher();
        long hash = hash(key, hasher);
        boolean passes = filter.mightContain(hasher, hash);
        return passes || tally.auditsNext() ? askStore(key, passes, hasher, hash) : Optional.empty();
    }

    private long hash(K key, KeyHasher hasher) {
        return encoder instanceof DirectEncoder.Strings ? hasher.hashInPlace((String) key) : hasher.hash(key, encoder);
    }

    private Optional<V> askStore(K key, boolean passed, KeyHasher hasher, long hash) {
        boolean blamed = passed && filterAnswers();
        Optional<V> value = lookup.apply(key);
        tally.countFallback(value.isPresent(), blamed);
        if (!passed && value.isPresent()) {
            checkAgain(hasher, hash);
        }
        return value;
    }

    /**
     * Looks up many keys with one question to the filter, and at most one to the store.
     *
     * @param batchLookup gets the keys that might be in the store, if there are any, and returns those that are with their
     *     values
     * @return what the batch lookup returned, or an empty map
     */
    public Map<K, V> getAll(Collection<? extends K> keys, Function<Set<K>, Map<K, V>> batchLookup) {
        Objects.requireNonNull(batchLookup, "batchLookup");
        List<K> distinct = List.copyOf(new LinkedHashSet<K>(keys));
        KeyHasher hasher = filter.hasher();
        long[] hashes = distinct.stream().mapToLong(key -> hash(key, hasher)).toArray();
        boolean[] passes = new boolean[hashes.length];
        boolean answered = filterAnswers();
        filter.mightContainEach(hasher, hashes, hashes.length, passes);
        answered &= filterAnswers();
        Set<K> asked = new LinkedHashSet<>();
        for (int i = 0; i < hashes.length; i++) {
            if (passes[i] || tally.auditsNext()) {
                asked.add(distinct.get(i));
            }
        }
        Map<K, V> values = asked.isEmpty() ? Map.of() : batchLookup.apply(Collections.unmodifiableSet(asked));
        for (int i = 0; i < hashes.length; i++) {
            if (asked.contains(distinct.get(i))) {
                boolean found = values.containsKey(distinct.get(i));
                tally.countFallback(found, answered && passes[i]);
                if (found && !passes[i]) {
                    checkAgain(hasher, hashes[i]);
                }
            }
        }
        return values;
    }

    private boolean filterAnswers() {
        return filter.isReady() && !filter.isFailing();
    }

    /** Follows an audit that found its key, which may just have been added. */
    private void checkAgain(KeyHasher hasher, long hash) {
        if (filter.distrustIfAbsent(hasher, hash)) {
            tally.countFailedAudit();
            Upkeep.LOG.log(
                    WARNING,
                    "A gate's filter lacks a key that the store has, so every lookup goes to the store until a rebuild."
                            + " Add every key through the gate. If the store ignores case, say so in the key form.");
        }
    }

    /**
     * Adds the key to the filter and then runs the commit, which puts it into the store. If the commit throws, the key
     * stays in the filter, since the write may have got through. A full filter does not hold up the commit, but ends the
     * gate's readiness. A deletable filter takes a copy for each add, so update a stored key without the gate.
     *
     * @throws java.io.UncheckedIOException before the commit, if the filter's journal can't be written
     */
    public <E extends Exception> void add(K key, Commit<E> commit) throws E {
        Objects.requireNonNull(commit, "commit");
        try (OpenAdd unused = beginAdd(key)) {
            commit.run();
        }
    }

    /**
     * Adds the key as {@link #add} does, for a transaction that does not fit into a callback. Call it before the write, and
     * close the result after the transaction has ended. Until then, every rebuild keeps the key.
     */
    public OpenAdd beginAdd(K key) {
        Runnable settle = filter.add(keep(key));
        return () -> TRANSACTIONS.afterEnd(settle);
    }

    /** Refuses a key of the wrong kind. The result hashes the key as it is now, also if the caller reuses its object. */
    private ToLongFunction<KeyHasher> keep(K key) {
        KeyHasher present = filter.hasher();
        long unused = hash(key, present);
        if (encoder instanceof DirectEncoder.Composite<?> && present.rules.normalizes()) {
            return hasher -> hash(key, hasher); // its bytes don't show where the text is
        }
        byte[] bytes = encoder.encode(key).clone();
        return hasher -> hasher.hash(bytes);
    }

    /**
     * Runs the deletion, and if that took the key out of the store, removes it from the filter where that is safe.
     * Otherwise the key lingers as a false positive until a rebuild.
     *
     * @return what the deletion returned
     */
    public <E extends Exception> boolean remove(K key, Deletion<E> deletion) throws E {
        ToLongFunction<KeyHasher> kept = keep(key);
        long epoch = filter.epoch();
        boolean deleted = deletion.run();
        if (deleted) {
            TRANSACTIONS.afterCommit(() -> filter.remove(kept, epoch));
        }
        return deleted;
    }

    /**
     * Rebuilds in the background whenever that is {@linkplain GateStats#rebuildDue() due}, until the gate or its journaled
     * filter is closed. Of the gates on one journal, only one scans at a time. A failure is logged, and the scan is tried
     * again after a delay that doubles from a second to five minutes.
     *
     * @return this gate
     * @throws IllegalStateException if the gate has a scan already
     */
    public synchronized FilterGate<K, V> rebuildWhenDue(KeySource<K, ?> source) {
        Objects.requireNonNull(source, "source");
        if (upkeep != null) {
            throw new IllegalStateException("the gate was given its scan already. Call rebuildWhenDue once.");
        }
        Upkeep begun = new Upkeep(filter, this::stats, epoch -> tryRebuild(epoch, source));
        upkeep = begun;
        begun.start();
        return this;
    }

    private boolean tryRebuild(long epoch, KeySource<K, ?> source) throws Exception {
        if (rebuilding.isLocked() || !rebuilding.tryLock()) {
            return false;
        }
        try (GateFilter.Rebuild rebuild = filter.tryBeginRebuild(epoch)) {
            if (rebuild != null) {
                fill(rebuild, OptionalLong.empty(), keys -> {
                    source.scan(keys.andThen(key -> checkNotClosed()));
                    checkNotClosed(); // the scan may have caught the exception, and ended early
                });
            }
            return rebuild != null;
        } finally {
            rebuilding.unlock();
        }
    }

    private void checkNotClosed() {
        if (Objects.requireNonNull(upkeep).isStopped()) {
            throw new CancellationException("the gate was closed during its scan.");
        }
    }

    /**
     * Fills a fresh filter from one scan of the store, and swaps it in. It is planned for a quarter more keys than were
     * found, and until the scan ends each key takes 8 bytes. See {@link #rebuild(long, KeySource)} for the rest.
     */
    public <E extends Exception> void rebuild(KeySource<K, E> source) throws E, InterruptedException {
        rebuild(OptionalLong.empty(), source);
    }

    /**
     * Fills a fresh filter, planned for this many keys, from one scan of the store, and swaps it in, which makes the gate
     * ready. It runs on the calling thread, after any other rebuild of this gate. If it throws, no key is hidden.
     *
     * <p>The new filter has the old one's target, options and key form. A target under 1e-8 that the variant can't reach
     * for so many keys is doubled until it can. A {@linkplain KeyHasher#random() random hash secret} is drawn anew, so that
     * a false positive that is asked for again and again goes away, except in a journaled filter.
     *
     * @throws FilterFullException if the new filter refuses a key
     * @throws IllegalStateException if called within a scan or a Spring transaction, or if the journal lost writes meanwhile
     */
    public <E extends Exception> void rebuild(long keys, KeySource<K, E> source) throws E, InterruptedException {
        rebuild(OptionalLong.of(keys), source);
    }

    private <E extends Exception> void rebuild(OptionalLong keys, KeySource<K, E> source)
            throws E, InterruptedException {
        Objects.requireNonNull(source, "source");
        if (rebuilding.isHeldByCurrentThread()) {
            throw new IllegalStateException("a rebuild can't start within a scan. Start it after that has returned.");
        }
        if (TRANSACTIONS.isActive()) {
            throw new IllegalStateException("a rebuild within a transaction could scan an old snapshot and miss keys."
                    + " Start the transaction inside the scan, or use rebuildWhenDue.");
        }
        rebuilding.lockInterruptibly();
        try (GateFilter.Rebuild rebuild = filter.beginRebuild()) {
            fill(rebuild, keys, source);
        } finally {
            rebuilding.unlock();
        }
    }

    private <E extends Exception> void fill(GateFilter.Rebuild rebuild, OptionalLong keys, KeySource<K, E> source)
            throws E {
        Refill refill = new Refill(rebuild, factory, keys);
        source.scan(key -> refill.add(hash(key, refill.hasher())));
        refill.install();
        tally.follow(filter.epoch(), serving.get().spec().targetFpr());
    }

    /** Returns the counts, and whether a rebuild is due. It may take a pass over the filter: call it now and then. */
    public GateStats stats() {
        boolean ready = filter.isReady();
        long epoch = filter.epoch();
        MembershipFilter present = serving.get();
        tally.follow(epoch, present.spec().targetFpr());
        return new GateStats(tally.read(), present, ready, filter.isFailing());
    }

    /**
     * Returns the filter that is serving now, to be saved or inspected.
     *
     * @throws IllegalStateException if the gate is not ready, since a saved copy would later be taken for complete
     */
    public FilterView filter() {
        if (!filter.isReady()) {
            throw new IllegalStateException(serving.get().variant() + ": the gate is not ready, so its filter may lack"
                    + " keys of the store. Rebuild it first.");
        }
        return serving.get();
    }

    /** Ends the rebuilds in the background. A scan that is running gets an exception at its next key. The filter stays open. */
    @Override
    public synchronized void close() {
        if (upkeep != null) {
            upkeep.stop();
        }
    }
}
