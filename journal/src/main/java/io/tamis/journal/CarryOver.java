package io.tamis.journal;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.table.Views;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Repeats on a replacement what was done to the filter before it, while the replacement was being built. Adds are applied.
 * Removes are not, because the replacement may never have had the key.
 *
 * <p>A gate's scan may miss the key of any commit that overlaps it. Such a commit has either been settled since, or is still
 * under way at the end. The store holds a key once, so those that were settled need one copy between them. Each that is
 * still under way needs its own, since a remove may come between any two.
 */
final class CarryOver {
    /**
     * The copies of a hash that were carried over since its first remove. A key that comes and goes must not pile up
     * copies until they no longer fit, so a remove leaves one of them spare for the next add.
     */
    private static final class Churn {
        private int inUse;
        private int spare;

        void remove() {
            if (inUse > 0) {
                inUse--;
                spare++;
            }
        }

        /** Counts an add, and tells whether a spare copy serves for it. */
        boolean takeSpare() {
            inUse++;
            if (spare == 0) {
                return false;
            }
            spare--;
            return true;
        }
    }

    private final MembershipFilter filter;
    private final Map<Long, Churn> churning = new HashMap<>();
    private final Set<Long> settled = new HashSet<>();
    private Status status;

    CarryOver(MembershipFilter filter, Status status) {
        this.filter = filter;
        this.status = status;
    }

    void apply(Operation operation) {
        long[] values = operation.values;
        switch (operation.kind) {
            case ADD, OLD_ANNOUNCE -> {
                for (long hash : values) {
                    Churn churn = churning.get(hash);
                    if (churn == null || !churn.takeSpare()) {
                        add(hash);
                    }
                }
            }
            case ADD_IF_ABSENT -> {
                Views.markSharesEntries(filter);
                addIfAbsent(values[0]);
            }
            case OLD_ADD_IF_ABSENT -> addIfAbsent(values[0]);
            case REMOVE, OLD_REMOVE ->
                churning.computeIfAbsent(values[values.length - 1], first -> new Churn())
                        .remove();
            case SETTLE -> {
                for (int i = 0; i < values.length; i += 2) {
                    if (settled.add(values[i])) {
                        add(values[i]);
                    }
                }
            }
            case DISTRUST -> status = status.notReady(); // the scan may have missed that key too
            default -> {}
        }
    }

    private void addIfAbsent(long hash) {
        if (!(filter instanceof DeletableFilter) || !filter.mightContainHash(hash)) {
            add(hash);
        }
    }

    private void add(long hash) {
        if (!status.open() && !filter.tryAddHash(hash)) {
            status = status.opened();
        }
    }

    /** Adds the commits that are still under way, and returns the replacement's status. */
    Status finish(List<Long> committing) {
        Set<Long> exact = new HashSet<>();
        for (long hash : committing) {
            if (!filter.tryAddHash(hash)) {
                exact.add(hash);
            }
        }
        return status.withExact(exact);
    }
}
