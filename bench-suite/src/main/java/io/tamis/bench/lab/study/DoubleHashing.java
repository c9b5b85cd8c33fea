package io.tamis.bench.lab.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.SimpleContender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.study.Rows;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.KeyHasher;
import java.util.BitSet;

/**
 * A Bloom filter that takes probe i at {@code (h1 + i * h2) mod m}, as many libraries do. It has only m^2 patterns of
 * probes, and some of them touch few distinct bits, so a small filter can't reach a strict target.
 */
final class DoubleHashing implements Subject {
    private final KeyHasher hasher;
    private final int size;
    private final int hashes;
    private final BitSet bits;

    private DoubleHashing(FilterPlan plan) {
        this.hasher = plan.spec().hasher();
        this.size = Math.toIntExact(plan.bits());
        this.hashes = Rows.figure(plan, "hashes").orElseThrow().intValue();
        this.bits = new BitSet(size);
    }

    /** A contender with the bits and the hash count that a sound Bloom filter plans for the same spec. */
    static Contender shapedLike(Contender bloom) {
        return SimpleContender.flawed(
                "double-hashing",
                "A Bloom filter of the same shape that derives its probes as h1 + i * h2.",
                spec -> new DoubleHashing(bloom.plan(spec).orElseThrow()));
    }

    @Override
    public boolean add(long key) {
        long hash = hasher.hash(key);
        for (int i = 0; i < hashes; i++) {
            bits.set(probe(hash, i));
        }
        return true;
    }

    @Override
    public boolean mightContain(long key) {
        long hash = hasher.hash(key);
        for (int i = 0; i < hashes; i++) {
            if (!bits.get(probe(hash, i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public long bits() {
        return size;
    }

    @Override
    public Object delegate() {
        return bits;
    }

    private int probe(long hash, int i) {
        return (int) (((hash >>> 32) + i * (hash & 0xffffffffL)) % size);
    }
}
