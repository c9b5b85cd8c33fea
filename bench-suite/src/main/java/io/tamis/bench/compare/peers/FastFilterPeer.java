package io.tamis.bench.compare.peers;

import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.plan.Capability;
import io.tamis.spi.FilterSpec;
import java.util.Optional;
import java.util.function.Supplier;
import org.fastfilter.Filter;
import org.fastfilter.utils.Hash;

/** A filter of FastFilter, which builds each from an array of distinct keys. Those that take adds are subclasses. */
class FastFilterPeer extends Peer {
    /** Builds a filter with the library's own {@code construct}. */
    interface Constructor {
        Filter construct(long[] keys, FilterSpec spec);
    }

    private static final double XOR_SLOTS_PER_KEY = 1.25;

    private final Constructor constructor;

    FastFilterPeer(String name, String description, Constructor constructor, Capability... can) {
        super(name, "io.github.fastfilter:fastfilter", "FastFilter's " + description, can);
        this.constructor = constructor;
    }

    /** The library draws each filter's seed from one static generator. */
    static synchronized <T> T seeded(FilterSpec spec, Supplier<T> construction) {
        Hash.setSeed(seed(spec));
        return construction.get();
    }

    @Override
    public boolean followsTarget() {
        return false;
    }

    @Override
    public Optional<String> refusal(FilterSpec spec) {
        return refuseBeyondInt(spec, XOR_SLOTS_PER_KEY);
    }

    /** The library sizes a filter by the array, so any other number of keys than the planned one has to be added. */
    @Override
    public Subject build(FilterSpec spec, long[] keys) {
        return keys.length == keys(spec) || !can(Capability.ADD)
                ? adapt(seeded(spec, () -> constructor.construct(keys, spec)))
                : super.build(spec, keys);
    }

    Subject adapt(Filter filter) {
        return new Adapter(filter);
    }

    static class Adapter implements Subject {
        private final Filter filter;

        Adapter(Filter filter) {
            this.filter = filter;
        }

        @Override
        public boolean mightContain(long key) {
            return filter.mayContain(key);
        }

        @Override
        public boolean add(long key) {
            filter.add(key);
            return true;
        }

        /** The library's remove does not check, and would take counters below zero. */
        @Override
        public boolean remove(long key) {
            if (!filter.mayContain(key)) {
                return false;
            }
            filter.remove(key);
            return true;
        }

        @Override
        public long bits() {
            return filter.getBitCount();
        }

        @Override
        public Filter delegate() {
            return filter;
        }
    }
}
