package io.tamis.spi;

import io.tamis.spi.internal.hash.HashFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The filter that a gate's rebuild fills, from the scan and from the adds that go on meanwhile. Until its size is known,
 * their hashes wait in a backlog. Safe for any number of threads.
 */
final class GateRefill {
    /** A filter that is sized by its scan has room for a quarter more keys, so that the next rebuild is not due at once. */
    private static final int HEADROOM_DIVISOR = 4;

    /** And a small one for at least this many more. */
    private static final int MIN_HEADROOM = 1000;

    /** Rates under this one may lie at a floor, of the hash or of the variant, which rises with the keys. */
    private static final double NEAR_FLOOR_FPR = 1e-8;

    private final FilterSpec template;
    private final Function<FilterSpec, ? extends MembershipFilter> factory;

    /** Guarded by this, and closed when {@link #target} is set. */
    private LongStream.Builder backlog = LongStream.builder();

    private long backlogSize;
    private volatile @Nullable GateFilter target;

    /** A shared filter keeps its hasher, since the adds of other processes reach the new one as hashes. */
    GateRefill(GateFilter serving, Function<FilterSpec, ? extends MembershipFilter> factory) {
        FilterSpec old = serving.filter().spec();
        this.template = old.hasher().function.kind() == HashFunction.Kind.RANDOM && serving.shared() == null
                ? old.withHasher(KeyHasher.random())
                : old;
        this.factory = factory;
    }

    /** Never throws for a full filter: that fails the rebuild, not the add that met it. */
    void add(byte[] key) {
        addHash(template.hasher().hash(key));
    }

    void addHash(long hash) {
        GateFilter filter = target;
        if (filter == null) {
            synchronized (this) {
                filter = target;
                if (filter == null) {
                    backlog.add(hash);
                    backlogSize++;
                    return;
                }
            }
        }
        filter.addHash(hash);
    }

    /** Makes the filter and moves the backlog into it. Adds don't wait for either. */
    GateFilter allocate(long keys) {
        FilterSpec spec = template.withKeys(keys);
        if (template.maxKeys() == template.keys() && spec.maxKeys() > keys) {
            spec = spec.withMaxKeys(keys); // or an earlier withMaxKeys would now ask for growth
        }
        MembershipFilter fresh = create(spec);
        if (!fresh.hasher().equals(template.hasher())) {
            throw new IllegalArgumentException("the gate's factory changed the hasher. Keep that of the spec it gets.");
        }
        GateFilter filter = new GateFilter(fresh);
        LongStream waiting;
        synchronized (this) {
            target = filter;
            waiting = backlog.build();
            backlog = LongStream.builder();
        }
        waiting.forEach(filter::addHash);
        return filter;
    }

    /** A roomy budget leaves its filter with the lowest rate there is for its keys, which more keys can't have. */
    private MembershipFilter create(FilterSpec spec) {
        try {
            return factory.apply(spec);
        } catch (IllegalArgumentException refused) {
            if (spec.targetFpr() >= NEAR_FLOOR_FPR) {
                throw refused;
            }
            return create(spec.withFpr(2 * spec.targetFpr()));
        }
    }

    /** Returns the filter, which then has every key that was handed over. */
    GateFilter finish() {
        GateFilter filter = target;
        if (filter == null) {
            long found = backlogSize();
            filter = allocate(found + Math.max(MIN_HEADROOM, found / HEADROOM_DIVISOR));
        }
        if (filter.isOpen()) {
            MembershipFilter full = filter.filter();
            throw new FilterFullException(full.variant() + ": the rebuild failed, and the old filter is still serving:"
                    + " the new one, planned for " + full.spec().keys() + " keys, refused a key. Plan it for more, and"
                    + " let the scan give each key once.");
        }
        return filter;
    }

    private synchronized long backlogSize() {
        return backlogSize;
    }
}
