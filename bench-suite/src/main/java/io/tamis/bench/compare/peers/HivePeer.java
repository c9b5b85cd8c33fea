package io.tamis.bench.compare.peers;

import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.plan.Capability;
import io.tamis.spi.FilterSpec;
import org.apache.hive.common.util.BloomKFilter;

/** Apache Hive's {@code BloomKFilter}, as Hive builds it: it has no seed, and takes no target. */
final class HivePeer extends Peer {
    HivePeer() {
        super(
                "hive",
                "org.apache.hive:hive-storage-api",
                "Apache Hive's BloomKFilter: Murmur3 and blocks of 64 bytes, at about 5% whatever the target.",
                Capability.ADD,
                Capability.MERGE,
                Capability.STRINGS);
    }

    @Override
    public boolean followsTarget() {
        return false;
    }

    @Override
    public Subject create(FilterSpec spec) {
        return new Filter(BloomKFilter.build(keys(spec)));
    }

    private record Filter(BloomKFilter delegate) implements Subject {
        @Override
        public boolean mightContain(long key) {
            return delegate.testLong(key);
        }

        @Override
        public boolean mightContain(String key) {
            return delegate.testString(key);
        }

        @Override
        public boolean add(long key) {
            delegate.addLong(key);
            return true;
        }

        @Override
        public boolean add(String key) {
            delegate.addString(key);
            return true;
        }

        @Override
        public boolean merge(Subject other) {
            delegate.merge(((Filter) other).delegate);
            return true;
        }

        @Override
        public long bits() {
            return delegate.getNumBits();
        }
    }
}
