package io.tamis.spi;

import io.tamis.spi.internal.gate.SharedFilter;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One of a gate's successive filters, with the counts of the lookups that it served. It is <i>open</i> once it has
 * refused a key: it then lets every lookup through. Safe for any number of threads.
 */
final class GateFilter {
    final LongAdder saved = new LongAdder();
    final LongAdder falsePositives = new LongAdder();

    private final MembershipFilter filter;

    /**
     * Set if the filter is journaled. It is then replaced in place, and itself records for all gates whether it is
     * open.
     */
    private final @Nullable SharedFilter shared;

    /** The epoch of a shared filter that the counts are about. */
    private long countedEpoch;

    /** Set, before the key's commit, when the filter has refused a key and so can rule none out. */
    private volatile boolean open;

    GateFilter(MembershipFilter filter) {
        if (filter instanceof ExpiringFilter) {
            throw new IllegalArgumentException(filter.variant() + ": forgets keys, so a gate would hide some that are"
                    + " in the store. Use a variant that does not expire.");
        }
        if (filter.spec().isSingleThreaded()) {
            throw new IllegalArgumentException(filter.variant() + ": a gate shares its filter between threads. Make it"
                    + " from a spec without singleThreaded().");
        }
        this.filter = filter;
        this.shared = filter instanceof SharedFilter.Source source ? source.shared() : null;
        this.countedEpoch = shared == null ? 0 : shared.epoch();
    }

    MembershipFilter filter() {
        return filter;
    }

    @Nullable
    SharedFilter shared() {
        return shared;
    }

    /** A rebuild can't mend an outage of the journal, so what passes during one is not held against the filter. */
    void countFalsePositive() {
        if (shared == null || !shared.isFailing()) {
            falsePositives.increment();
        }
    }

    /** Starts the counts anew if a shared filter has been replaced, by this gate or by another. */
    synchronized void dropOutdatedCounts() {
        if (shared != null && shared.epoch() != countedEpoch) {
            countedEpoch = shared.epoch();
            falsePositives.reset();
            saved.reset();
        }
    }

    MembershipFilter createLike(FilterSpec spec) {
        return FilterRegistry.of(List.of(filter.filterProvider())).create(filter.variant(), spec);
    }

    /** Returns the filter, unless it lacks a key. */
    MembershipFilter complete() {
        if (isOpen()) {
            throw new IllegalStateException(
                    filter.variant() + ": the gate's filter is full and lacks some of the keys. Rebuild it first.");
        }
        return filter;
    }

    boolean isOpen() {
        return shared == null ? open : shared.isOpen();
    }

    boolean mightContain(byte[] key) {
        // In this order: the remove of a refused key may take another key's entry, but only once the flag is set.
        return filter.mightContain(key) || open;
    }

    /** Adds the key, and returns what to run once its commit has ended. */
    Runnable add(byte[] key) {
        long hash = filter.hasher().hash(key);
        if (shared != null) {
            return shared.add(hash);
        }
        addHash(hash);
        return () -> {};
    }

    void addHash(long hash) {
        if (!open && !filter.tryAddHash(hash)) {
            open = true;
        }
    }

    /** Returns what removes the key after its deletion, unless a shared filter has been replaced by then. */
    Runnable prepareRemove(byte[] key) {
        if (!(filter instanceof DeletableFilter deletable)) {
            return () -> {};
        }
        if (shared == null) {
            return () -> deletable.remove(key);
        }
        long epoch = shared.epoch();
        return () -> shared.remove(filter.hasher().hash(key), epoch);
    }
}
