package io.tamis.bench.compare.peers;

import com.github.mgunlogson.cuckoofilter4j.CuckooFilter;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.plan.Capability;
import io.tamis.spi.FilterSpec;
import java.util.Optional;

/**
 * CuckooFilter4J, with its defaults. Its release 1.0.2 hashes with Murmur3; xxHash64 is only in its unreleased source.
 * It draws its own random seed, so no run repeats its figures exactly.
 */
final class CuckooFilter4jPeer extends Peer {
    /** Its builder refuses a single key and loose targets. A filter of at most this many keys shows whether it will. */
    private static final int TRIAL_KEYS = 1_000;

    CuckooFilter4jPeer() {
        super(
                Peers.CUCKOOFILTER4J,
                "com.github.mgunlogson:cuckoofilter4j",
                "CuckooFilter4J: Murmur3, striped locks, a table that is rounded up to a power of two.",
                Capability.ADD,
                Capability.DELETE,
                Capability.THREAD_SAFE,
                Capability.STRINGS);
    }

    @Override
    public boolean refusesWhenFull(FilterSpec spec) {
        return true;
    }

    @Override
    public Optional<String> refusal(FilterSpec spec) {
        try {
            create(spec.withKeys(Math.min(spec.keys(), TRIAL_KEYS)));
            return Optional.empty();
        } catch (IllegalArgumentException refused) {
            return Optional.of("it refuses this size or target: " + refused.getMessage());
        }
    }

    @Override
    public Subject create(FilterSpec spec) {
        return new Filter(new CuckooFilter.Builder<>(KeyFunnel.INSTANCE, spec.keys())
                .withFalsePositiveRate(spec.targetFpr())
                .build());
    }

    private record Filter(CuckooFilter<Object> delegate) implements Subject {
        @Override
        public boolean mightContain(long key) {
            return delegate.mightContain(key);
        }

        @Override
        public boolean mightContain(String key) {
            return delegate.mightContain(key);
        }

        @Override
        public boolean add(long key) {
            return delegate.put(key);
        }

        @Override
        public boolean add(String key) {
            return delegate.put(key);
        }

        @Override
        public boolean remove(long key) {
            return delegate.delete(key);
        }

        @Override
        public boolean remove(String key) {
            return delegate.delete(key);
        }

        @Override
        public long bits() {
            return delegate.getStorageSize();
        }
    }
}
