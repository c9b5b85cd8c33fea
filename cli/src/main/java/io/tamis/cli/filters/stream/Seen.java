package io.tamis.cli.filters.stream;

import io.tamis.cli.filters.facts.Facts;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Selects the keys that a filter does not report, and adds them once they are printed. So a key that was not printed
 * is never remembered, whatever stops the command. One thread judges; others may {@link #read} and {@link #stop}.
 */
public final class Seen implements SelectedOutput.Judge {
    /** How often the false-positive rate is checked while the filter takes its capacity. A check may take a pass. */
    private static final int CHECKS_PER_CAPACITY = 16;

    private static final int PRINT_SECONDS = 2;

    /** Reads the filter while it does not change. */
    public interface Snapshot {
        void take(FilterView filter) throws IOException;
    }

    private final MembershipFilter filter;
    private final FilterProvider variant;
    private final String cure;
    private final long[] fresh = new long[SelectedOutput.MAX_BATCH];

    /** The new keys of one batch, by linear probing: each slot is 0, or 1 + an index of {@link #fresh}. */
    private final short[] slots = new short[4 * SelectedOutput.MAX_BATCH];

    /** Held from the first lookup of a batch to its last add. The filter itself is guarded by this object. */
    private final ReentrantLock batch = new ReentrantLock(true);

    private long addsUntilCheck;
    private boolean changed;

    /** The cure is the sentence that tells how to plan for more keys. */
    public Seen(MembershipFilter filter, FilterProvider variant, String cure) {
        this.filter = filter;
        this.variant = variant;
        this.cure = cure;
    }

    /** A batch is judged as of its start, so it must be a small part of a window. */
    public int batchSize() {
        long most = filter instanceof ExpiringFilter window
                ? window.windowAdds() / (window.span().isPresent() ? CHECKS_PER_CAPACITY : 4)
                : Long.MAX_VALUE;
        return (int) Math.max(1, Math.min(most, SelectedOutput.MAX_BATCH));
    }

    @Override
    public void judge(long[] hashes, int count, boolean[] selected, Runnable print) {
        batch.lock();
        try {
            int freshCount = select(hashes, count, selected);
            print.run();
            if (filter instanceof ExpiringFilter) {
                remember(hashes, count); // a repeat renews its key
            } else {
                remember(fresh, freshCount);
            }
        } finally {
            batch.unlock();
        }
    }

    private synchronized int select(long[] hashes, int count, boolean[] selected) {
        if (addsUntilCheck <= 0) {
            checkRate();
        }
        filter.mightContainHashes(hashes, 0, count, selected);
        int size = Integer.highestOneBit(count) * 4;
        Arrays.fill(slots, 0, size, (short) 0);
        int freshCount = 0;
        for (int i = 0; i < count; i++) {
            selected[i] = !selected[i] && isFirstOfBatch(hashes[i], size - 1, freshCount);
            freshCount += selected[i] ? 1 : 0;
        }
        return freshCount;
    }

    private boolean isFirstOfBatch(long hash, int mask, int freshCount) {
        int slot = (int) hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (fresh[slots[slot] - 1] == hash) {
                return false;
            }
        }
        fresh[freshCount] = hash;
        slots[slot] = (short) (freshCount + 1);
        return true;
    }

    private void checkRate() {
        Facts facts = Facts.of("", variant, filter, null, Map.of());
        if (facts.holdsTooMany()) {
            throw new IllegalArgumentException(
                    "stopped before new lines are lost. The filter of seen keys is " + facts.trouble() + ". " + cure);
        }
        addsUntilCheck = facts.stats().capacity() / CHECKS_PER_CAPACITY;
    }

    private synchronized void remember(long[] hashes, int count) {
        changed |= count > 0;
        addsUntilCheck -= count;
        try {
            filter.addHashes(hashes, 0, count);
        } catch (FilterFullException e) {
            throw new IllegalArgumentException("stopped, since the filter of seen keys is full. " + cure, e);
        }
    }

    /** Takes the snapshot if keys were added since the last one. */
    public synchronized void read(Snapshot snapshot) throws IOException {
        if (changed) {
            snapshot.take(filter);
            changed = false;
        }
    }

    /** Lets the batch under way finish and holds back all later ones, or returns false if its reader has stalled. */
    public boolean stop() throws InterruptedException {
        return batch.tryLock(PRINT_SECONDS, TimeUnit.SECONDS);
    }
}
