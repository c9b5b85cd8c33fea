package io.tamis.tck;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.provider.AbstractFilter;
import io.tamis.tck.ToyProvider.Flaw;

/** Writers take turns. Readers take no lock. */
final class ToyFilter extends AbstractFilter<ToyTable> implements DeletableFilter, MergeableFilter {
    private final ToyTable table;
    private final Flaw flaw;

    ToyFilter(ToyTable table, Flaw flaw) {
        super(table.shape());
        this.table = table;
        this.flaw = flaw;
    }

    @Override
    protected ToyTable table() {
        return table;
    }

    @Override
    public boolean mightContainHash(long hash) {
        beforeRead();
        return table.contains(hash);
    }

    @Override
    public boolean tryAddHash(long hash) {
        checkWritable();
        if (flaw == Flaw.PLAIN_OR) {
            table.setBitsPlainly(hash);
            return true;
        }
        synchronized (table) {
            if (table.count >= ToyTable.limit(table.shape()) / (flaw == Flaw.REFUSES_EARLY ? 3 : 1)) {
                return flaw == Flaw.DROPS_A_KEY_WHEN_FULL;
            }
            table.change(hash, 1);
            table.count++;
            return true;
        }
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // the yield lets the race show on one core
    protected boolean insertIfAbsent(long hash) {
        if (flaw != Flaw.CHECKS_THEN_ADDS) {
            return super.insertIfAbsent(hash);
        }
        boolean absent = !mightContainHash(hash);
        if (absent) {
            if (hash % 64 == 0) {
                Thread.yield();
            }
            addHash(hash);
        }
        return absent;
    }

    @Override
    public boolean removeHash(long hash) {
        checkWritable();
        synchronized (table) {
            if (sharesEntries() && flaw != Flaw.REMOVES_SHARED_ENTRIES) {
                throw cannotRemove();
            }
            boolean found = table.contains(hash);
            if (found) {
                table.change(hash, -1);
                table.count = Math.max(0, table.count - 1);
            }
            return found;
        }
    }

    @Override
    public void merge(FilterView other) {
        mergeWith(other, theirs -> {
            if (flaw == Flaw.HIDES_WHAT_DIFFERS
                    && theirs.shape().bits() != table.shape().bits()) {
                throw cannotMerge("the 2 filters differ.");
            }
            if (flaw == Flaw.MERGES_ANY_SHAPE) {
                table.fill();
                return;
            }
            requireSameLayout(theirs.shape());
            synchronized (table) {
                long count = table.count + theirs.count;
                if (count > ToyTable.limit(table.shape())) {
                    throw new FilterFullException("toy: the union does not fit.");
                }
                table.addAll(theirs);
                table.count = count;
            }
        });
    }
}
