package io.tamis.tck;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A filter beside the exact multiset of what it holds. A step that the filter has no capability for is left out. */
final class ModelledFilter {
    enum Action {
        ADD,
        ADD_BATCH,
        ADD_COPIES,
        REMOVE,
        MERGE,
        MERGE_FROZEN,
        RESIZE
    }

    /** An action on {@code count} keys from number {@code first} on. Ranges overlap, so keys repeat. */
    record Step(Action action, int first, int count) {}

    private static final long[] UNIVERSE = Hashes.concat(Hashes.EXTREMES, Hashes.random(1, 1_000));

    private final Subject subject;
    private final FilterSpec spec;
    private final MembershipFilter filter;

    /** One entry for each copy, oldest first. */
    private final List<Long> multiset = new ArrayList<>();

    ModelledFilter(Subject subject, FilterSpec spec) {
        this.subject = subject;
        this.spec = spec;
        this.filter = subject.create(spec);
    }

    void apply(Step step) {
        long[] keys = Arrays.copyOfRange(UNIVERSE, step.first(), step.first() + step.count());
        switch (step.action()) {
            case ADD -> record(Hashes.offer(filter, keys));
            case ADD_BATCH -> addBatch(keys);
            case ADD_COPIES -> record(Hashes.offer(filter, Hashes.copies(keys[0], 1 + keys.length / 4)));
            case REMOVE -> remove(step.first(), 2 * step.count());
            case MERGE -> merge(keys, false);
            case MERGE_FROZEN -> merge(keys, true);
            case RESIZE -> resize(2L * step.first());
        }
    }

    void assertHoldsTheMultiset() {
        Hashes.assertAllFound(filter, subject.remembered(spec, held()));
    }

    private void addBatch(long[] keys) {
        try {
            filter.addHashes(keys, 0, keys.length);
            record(keys);
        } catch (FilterFullException full) {
            record(Arrays.copyOf(keys, Math.toIntExact(full.accepted())));
        }
    }

    private void remove(int first, int count) {
        for (int i = 0; filter instanceof DeletableFilter && i < count && !multiset.isEmpty(); i++) {
            RemovingProperties.assertEachCanBeRemoved(filter, multiset.remove(first % multiset.size()));
        }
    }

    private void merge(long[] keys, boolean frozen) {
        if (filter instanceof MergeableFilter mergeable) {
            MembershipFilter other = subject.create(spec);
            long[] accepted = Hashes.offer(other, keys);
            if (changedOrRefused(() -> mergeable.merge(frozen ? other.freeze() : other))) {
                record(accepted);
            }
        }
    }

    private void resize(long keys) {
        if (filter instanceof ResizableFilter resizable) {
            changedOrRefused(() -> resizable.resize(keys));
        }
    }

    /** Returns whether the change was made. If it was refused, the filter must be as before. */
    private boolean changedOrRefused(Runnable change) {
        Snapshot before = new Snapshot(filter, held());
        try {
            change.run();
            return true;
        } catch (FilterFullException | IllegalArgumentException refused) {
            before.assertMatches(filter, "after the refusal \"" + refused.getMessage() + "\"");
            return false;
        }
    }

    private void record(long[] accepted) {
        Arrays.stream(accepted).forEach(multiset::add);
    }

    private long[] held() {
        return multiset.stream().mapToLong(Long::longValue).toArray();
    }
}
