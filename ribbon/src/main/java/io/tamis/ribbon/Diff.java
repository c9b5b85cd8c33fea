package io.tamis.ribbon;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.KeySink;
import io.tamis.spi.UpdateBuilder;
import io.tamis.spi.internal.table.CollectingSink;
import io.tamis.spi.internal.table.HashLog;
import io.tamis.spi.provider.FilterTable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Works out the update that takes a filter to a new list. The <i>unwanted</i> keys are the exceptions and the keys that
 * only the old list has.
 *
 * <pre>
 *              says yes to                               and no to
 *   adding     listed keys that are not reported yet     all unwanted keys
 *   removing   unwanted keys that are reported           listed keys that are reported
 * </pre>
 */
final class Diff implements UpdateBuilder {
    /** The share of the target that each update may add to the false-positive rate, so that at least 32 fit. */
    private static final double ADDED_SHARE = 1.0 / 128;

    private static final String LISTS_FIRST = "add both lists before the first exception, and before build().";

    private final FilterTable table;
    private final BlocklistTable before;
    private final FilterSpec spec;
    private final CollectingSink oldKeys;
    private final CollectingSink newKeys;
    private final ExceptionSink exceptions;

    /** Takes over both lists at the first exception. */
    private @Nullable Changes changes;

    private byte @Nullable [] built;

    Diff(FilterTable table) {
        this.table = table;
        this.before = BlocklistTable.of(table);
        this.spec = before.shape().spec();
        if (spec.targetFpr() == ExceptingBuilder.ANY_FPR) {
            throw new IllegalArgumentException("ribbon: this filter was built for any false-positive rate, and such a"
                    + " filter takes no updates. Ship a new full file, or build it with a target rate.");
        }
        if (before.shape().updates() == BlocklistShape.MAX_UPDATES) {
            throw fullFileIsDue("the filter has had " + BlocklistShape.MAX_UPDATES + " updates, which is the limit");
        }
        this.oldKeys = new CollectingSink(RibbonShape.NAME, spec);
        this.newKeys = new CollectingSink(RibbonShape.NAME, spec);
        this.exceptions = new ExceptionSink(spec.hasher(), hash -> changes().deny(hash));
    }

    private static FilterFullException fullFileIsDue(String reason) {
        return new FilterFullException("ribbon: " + reason + ". A new full file is due: build one from the new list.");
    }

    @Override
    public KeySink oldKeys() {
        return oldKeys;
    }

    @Override
    public KeySink newKeys() {
        return newKeys;
    }

    @Override
    public KeySink exceptions() {
        return exceptions;
    }

    private Changes changes() {
        if (changes == null) {
            changes = new Changes(
                    SortedStates.of(oldKeys.take(LISTS_FIRST), 0), SortedStates.of(newKeys.take(LISTS_FIRST), 0));
        }
        return changes;
    }

    @Override
    public synchronized byte[] build() {
        if (built == null) {
            if (before.shape().hasExceptions() && !exceptions.tookAny()) {
                throw new IllegalStateException("ribbon: the filter has exceptions, and an update that does not know"
                        + " them could report some. Add them to exceptions().");
            }
            exceptions.close();
            BlocklistTable after = changes().apply();
            FilterStats stats = after.stats();
            if (stats.overfilled()) {
                throw fullFileIsDue(String.format(
                        Locale.ROOT,
                        "the update would take the false-positive rate to %.3g, which is over %s times the target of %s",
                        stats.expectedFpr(),
                        BlocklistTable.MOST_OVER_TARGET,
                        spec.targetFpr()));
            }
            built = UpdateFile.write(table, after);
        }
        return built.clone();
    }

    /** The two separators in the making. */
    private final class Changes {
        private final int number = 2 * before.shape().updates() + 1;
        private final SortedStates listed;
        private final HashLog kept = new HashLog();
        private final SeparatorBuilder adding;
        private final CollectingSink removed = new CollectingSink(RibbonShape.NAME, spec.singleThreaded());

        Changes(SortedStates old, SortedStates listed) {
            requireTheFiltersList(old);
            this.listed = listed;
            HashLog added = new HashLog();
            for (int i = 0; i < listed.count; i++) {
                long hash = listed.hashAt(i);
                (table.contains(hash) ? kept : added).add(hash);
            }
            this.adding = new SeparatorBuilder(spec.withFpr(ADDED_SHARE * spec.targetFpr()), added, number);
            for (int i = 0; i < old.count; i++) {
                deny(old.hashAt(i)); // refuses the keys that stay
            }
        }

        /** With another list, keys that were delisted would stay in the filter. */
        private void requireTheFiltersList(SortedStates old) {
            long missing = 0;
            for (int i = 0; i < old.count; i++) {
                missing += table.contains(old.hashAt(i)) ? 0 : 1;
            }
            if (missing > 0 || old.count != spec.keys()) {
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "ribbon: the old list is not the one that the filter holds. The filter has %,d keys, and the"
                                + " list has %,d, of which %,d are not in the filter. Give the list that the filter"
                                + " was built from, or last updated to.",
                        spec.keys(),
                        old.count,
                        missing));
            }
        }

        /** Takes an unwanted key, or returns false and changes nothing if it is on the new list. */
        boolean deny(long hash) {
            if (table.contains(hash)) {
                if (listed.contains(hash)) {
                    return false;
                }
                removed.addHash(hash);
            }
            return adding.deny(hash);
        }

        BlocklistTable apply() {
            SeparatorBuilder removing =
                    new SeparatorBuilder(spec.withFpr(ExceptingBuilder.ANY_FPR), removed.take(LISTS_FIRST), number + 1);
            kept.forEach(removing::deny);
            return before.then(
                    new BlocklistTable.Step(adding.build(), removing.build()), listed.count, exceptions.tookAny());
        }
    }
}
