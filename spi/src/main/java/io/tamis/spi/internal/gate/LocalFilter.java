package io.tamis.spi.internal.gate;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.hash.KeyRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The filter of a gate that has no journal. Its gate runs one rebuild at a time.
 *
 * <p>A ready filter has at least one copy for each key of the store. A rebuild keeps that true without waiting for anyone:
 * a key is in the store all through the scan, or its commit overlaps the rebuild, and then it is carried over.
 */
@SuppressWarnings("ReferenceEquality") // a lookup compares hashers only to learn whether a rebuild came in between
public final class LocalFilter implements GateFilter {
    /** One of the successive filters. Once it is open or distrusted, it stays so. */
    private static final class Generation {
        final MembershipFilter filter;
        final KeyHasher hasher;
        final long epoch;
        volatile boolean ready;
        volatile boolean open;

        Generation(MembershipFilter filter, long epoch, boolean ready) {
            this.filter = filter;
            this.hasher = filter.hasher();
            this.epoch = epoch;
            this.ready = ready;
        }

        boolean mightContain(KeyHasher asked, long hash) {
            // In this order: the remove of a refused key may take another key's entry, but only once the flag is down.
            return asked != hasher || filter.mightContainHash(hash) || !ready;
        }

        /** Someone else filled the first filter, perhaps with one copy for several keys that differ only in spelling. */
        boolean hasCopyForEachKey() {
            return ready
                    && !filter.sharesEntries()
                    && (epoch > 0 || !KeyRules.of(hasher.keyForm()).normalizes());
        }
    }

    private final UnaryOperator<FilterSpec> nextSpec;
    private final Scheduler scheduler;

    /** Written under this. */
    private volatile Generation serving;

    /** The commits under way, each under a token of its own. Guarded by this. */
    private final Map<Object, ToLongFunction<KeyHasher>> commits = new HashMap<>();

    /** Guarded by this. */
    private @Nullable Replacement replacement;

    /** Takes the filter for ready if it holds keys. The function turns its spec into that of its replacement. */
    public LocalFilter(MembershipFilter filter, UnaryOperator<FilterSpec> nextSpec, Scheduler scheduler) {
        this.serving = new Generation(filter, 0, filter.stats().keys() > 0);
        this.nextSpec = nextSpec;
        this.scheduler = scheduler;
    }

    public MembershipFilter serving() {
        return serving.filter;
    }

    @Override
    public KeyHasher hasher() {
        return serving.hasher;
    }

    @Override
    public boolean mightContain(KeyHasher hasher, long hash) {
        return serving.mightContain(hasher, hash);
    }

    @Override
    public void mightContainEach(KeyHasher hasher, long[] hashes, int count, boolean[] answers) {
        Generation now = serving;
        now.filter.mightContainHashes(hashes, 0, count, answers);
        if (hasher != now.hasher || !now.ready) {
            Arrays.fill(answers, 0, count, true);
        }
    }

    @Override
    public boolean distrustIfAbsent(KeyHasher hasher, long hash) {
        Generation now = serving;
        if (now.mightContain(hasher, hash)) {
            return false;
        }
        now.ready = false;
        return true;
    }

    @Override
    public Runnable add(ToLongFunction<KeyHasher> key) {
        Object commit = new Object();
        Generation now;
        synchronized (this) {
            now = serving;
            if (replacement != null) {
                replacement.carryOver(key);
            }
            commits.put(commit, key);
        }
        if (!now.open && !now.filter.tryAddHash(key.applyAsLong(now.hasher))) {
            now.ready = false;
            now.open = true;
        }
        return () -> settle(commit);
    }

    private synchronized void settle(Object commit) {
        commits.remove(commit);
    }

    @Override
    public long epoch() {
        return serving.epoch;
    }

    @Override
    public void remove(ToLongFunction<KeyHasher> key, long epoch) {
        // Only a filter that served all through the deletion surely holds the key. Removing a key from one that does
        // not, such as one whose scan came too late for it, could take out another key's entry.
        Generation now = serving;
        if (now.epoch == epoch && now.filter instanceof DeletableFilter deletable && now.hasCopyForEachKey()) {
            deletable.removeHash(key.applyAsLong(now.hasher));
        }
    }

    @Override
    public boolean isReady() {
        return serving.ready;
    }

    @Override
    public boolean isOpen() {
        return serving.open;
    }

    @Override
    public boolean isFailing() {
        return false;
    }

    @Override
    public boolean isClosed() {
        return false;
    }

    @Override
    public Rebuild beginRebuild() {
        Replacement begun = new Replacement(nextSpec.apply(serving.filter.spec()));
        synchronized (this) {
            commits.values().forEach(begun::carryOver);
            replacement = begun;
        }
        return begun;
    }

    @Override
    public @Nullable Rebuild tryBeginRebuild(long epoch) {
        return epoch == epoch() ? beginRebuild() : null;
    }

    @Override
    public Scheduler scheduler() {
        return scheduler;
    }

    private final class Replacement implements Rebuild {
        private final FilterSpec spec;

        /** The hashes that the new filter has yet to get. Guarded by the enclosing filter. */
        private final List<Long> overlapping = new ArrayList<>();

        Replacement(FilterSpec spec) {
            this.spec = spec;
        }

        void carryOver(ToLongFunction<KeyHasher> key) {
            overlapping.add(key.applyAsLong(spec.hasher()));
        }

        @Override
        public FilterSpec spec() {
            return spec;
        }

        @Override
        public long overlappingAdds() {
            synchronized (LocalFilter.this) {
                return overlapping.size();
            }
        }

        @Override
        public void install(MembershipFilter fresh) {
            moveTo(fresh); // most of them, so that adds wait only for the few that came meanwhile
            synchronized (LocalFilter.this) {
                moveTo(fresh);
                serving = new Generation(fresh, serving.epoch + 1, true);
                replacement = null;
            }
        }

        private void moveTo(MembershipFilter fresh) {
            List<Long> hashes;
            synchronized (LocalFilter.this) {
                hashes = List.copyOf(overlapping);
                overlapping.clear();
            }
            hashes.forEach(hash -> Refill.add(fresh, hash));
        }

        @Override
        public void close() {
            synchronized (LocalFilter.this) {
                replacement = null;
            }
        }
    }
}
