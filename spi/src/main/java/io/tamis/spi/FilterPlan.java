package io.tamis.spi;

import java.util.Map;

/**
 * What a variant would build for a spec, from its theory alone. Planning allocates no filter. Immutable.
 *
 * <pre>{@code
 * FilterPlan plan = Filters.plan("bloom", FilterSpec.of(1_000_000, 0.01));
 * plan.bits() / 8;       // bytes of memory
 * plan.fprAt(2_000_000); // the rate if the set doubles
 * }</pre>
 */
public interface FilterPlan {
    /** Returns the spec that was planned. If that gave a budget in bytes, this one has the planned rate as target. */
    FilterSpec spec();

    /** Returns the size of the fresh filter, in bits. */
    long bits();

    /** Returns the size once this many distinct keys were added. Only filters that grow depend on it. */
    default long bitsAt(long keys) {
        return bits();
    }

    /** Returns the expected false-positive rate once this many distinct keys were added. */
    double fprAt(long keys);

    /** Returns the most keys that the filter is planned for: more than the spec's keys only if it grows by itself. */
    default long maxKeys() {
        return spec().keys();
    }

    /** Tells whether adds beyond the plan are at some point refused, rather than accepted at a rising rate. */
    boolean refusesWhenFull();

    /** Returns the variant's own figures, such as its number of hashes, for people to read. */
    Map<String, String> parameters();
}
