package io.tamis.spi;

import java.util.HashMap;
import java.util.Map;

/**
 * A deletable filter that counts copies of a few bits of each hash, and refuses copies beyond twice its plan. With so few
 * bits, the remove of a key that it does not hold soon costs another key its entry.
 */
class CoarseFilter implements DeletableFilter {
    private final FilterSpec spec;
    private final long mask;
    private final Map<Long, Integer> copies = new HashMap<>();
    private long size;
    int batches;

    CoarseFilter(FilterSpec spec, int bits) {
        this.spec = spec;
        this.mask = (1L << bits) - 1;
    }

    @Override
    public FilterProvider filterProvider() {
        throw new AssertionError("this filter is never saved or copied");
    }

    @Override
    public synchronized boolean tryAddHash(long hash) {
        if (size == 2 * spec.keys()) {
            return false;
        }
        copies.merge(hash & mask, 1, Integer::sum);
        size++;
        return true;
    }

    @Override
    public void addHash(long hash) {
        if (!tryAddHash(hash)) {
            throw new FilterFullException("coarse: full.");
        }
    }

    @Override
    public synchronized boolean removeHash(long hash) {
        if (!mightContainHash(hash)) {
            return false;
        }
        copies.compute(hash & mask, (entry, count) -> count == 1 ? null : count - 1);
        size--;
        return true;
    }

    @Override
    public synchronized boolean mightContainHash(long hash) {
        return copies.containsKey(hash & mask);
    }

    @Override
    public synchronized FilterStats stats() {
        return FilterStats.of(mask + 1, size, spec.keys(), copies.size() / (mask + 1.0), size > spec.keys());
    }

    @Override
    public KeyHasher hasher() {
        return spec.hasher();
    }

    @Override
    public String variant() {
        return "coarse";
    }

    @Override
    public FilterSpec spec() {
        return spec;
    }

    @Override
    public int mightContainHashes(long[] hashes, int from, int to, boolean[] answers) {
        batches++;
        int found = 0;
        for (int i = from; i < to; i++) {
            answers[i] = mightContainHash(hashes[i]);
            found += answers[i] ? 1 : 0;
        }
        return found;
    }

    @Override
    public boolean addHashIfAbsent(long hash) {
        throw new AssertionError("a gate must add a copy for each key, or a remove could lose another");
    }

    @Override
    public FilterView freeze() {
        throw new AssertionError("a gate's filter stays live");
    }
}
