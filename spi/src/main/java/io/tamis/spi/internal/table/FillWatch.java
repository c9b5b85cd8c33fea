package io.tamis.spi.internal.table;

import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Stops {@code addIfAbsent} before it drops much data. Its false positive is final, since no fallback follows it.
 *
 * <p>A filter's stats may take a pass over its table, so they are read only when enough writes have gone by to change the
 * verdict. Threads count without synchronization: a lost count only puts a reading off a little.
 */
final class FillWatch {
    private static final int TIMES_THE_TARGET = 10;

    /** The share of its capacity that a full filter takes between two readings, and an overfilled one. */
    private static final int READINGS_WHEN_FULL = 16;

    private static final int READINGS_WHEN_OVERFILLED = 64;

    private long writesLeft;
    private @Nullable String refusal;

    void count(long writes) {
        writesLeft -= writes;
    }

    /** Throws {@link FilterFullException} if the filter is too full. */
    void check(FilterView filter) {
        if (writesLeft <= 0) {
            read(filter);
        }
        String reason = refusal;
        if (reason != null) {
            throw new FilterFullException(reason);
        }
    }

    private void read(FilterView filter) {
        FilterStats stats = filter.stats();
        double target = filter.spec().targetFpr();
        // Ten times a loose target could never be reached.
        double limit = Math.min(TIMES_THE_TARGET * target, (1 + target) / 2);
        if (stats.overfilled() && stats.expectedFpr() >= limit) {
            refusal = String.format(
                    Locale.ROOT,
                    "%s: addIfAbsent would take %.2g of all new keys for repeats, where the target is %.2g. The filter"
                            + " holds about %d keys and is planned for %d. Plan it for more keys.",
                    filter.variant(),
                    stats.expectedFpr(),
                    target,
                    stats.keys(),
                    stats.capacity());
            // The verdict stands until the next write, unless time alone can change it.
            writesLeft = filter instanceof ExpiringFilter ? 0 : 1;
            return;
        }
        refusal = null;
        long writes = stats.overfilled()
                ? stats.capacity() / READINGS_WHEN_OVERFILLED
                : Math.max(stats.capacity() - stats.keys(), stats.capacity() / READINGS_WHEN_FULL);
        writesLeft = Math.max(1, writes);
    }
}
