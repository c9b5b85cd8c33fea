package io.tamis.bench.compare.contender;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.util.Optional;

/** A provider's filter, called through the SPI as a user would call it. */
public record ProviderSubject(FilterView filter) implements Subject {
    @Override
    public boolean mightContain(long key) {
        return filter.mightContain(key);
    }

    @Override
    public boolean mightContain(String key) {
        return filter.mightContain(key);
    }

    @Override
    public boolean add(long key) {
        return ((MembershipFilter) filter).tryAdd(key);
    }

    @Override
    public boolean add(String key) {
        return ((MembershipFilter) filter).tryAdd(key);
    }

    @Override
    public boolean remove(long key) {
        return ((DeletableFilter) filter).remove(key);
    }

    @Override
    public boolean remove(String key) {
        return ((DeletableFilter) filter).remove(key);
    }

    @Override
    public int addAll(long[] keys) {
        try {
            ((MembershipFilter) filter).addAll(keys);
            return keys.length;
        } catch (FilterFullException full) {
            return full.accepted();
        }
    }

    @Override
    public int addAll(String[] keys) {
        try {
            ((MembershipFilter) filter).addAll(keys);
            return keys.length;
        } catch (FilterFullException full) {
            return full.accepted();
        }
    }

    @Override
    public int mightContainEach(long[] keys, boolean[] answers) {
        return filter.mightContainEach(keys, answers);
    }

    @Override
    public int mightContainEach(String[] keys, boolean[] answers) {
        return filter.mightContainEach(keys, answers);
    }

    @Override
    public boolean merge(Subject other) {
        try {
            ((MergeableFilter) filter).merge(other.view().orElseThrow());
            return true;
        } catch (FilterFullException full) {
            return false;
        }
    }

    @Override
    public void resize(long keys) {
        ((ResizableFilter) filter).resize(keys);
    }

    @Override
    public long bits() {
        return filter.stats().bits();
    }

    @Override
    public Object delegate() {
        return filter;
    }

    @Override
    public Optional<FilterView> view() {
        return Optional.of(filter);
    }
}
