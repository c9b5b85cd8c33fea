package io.tamis.spi.internal.gate;

import io.tamis.spi.FilterView;
import java.io.IOException;
import java.util.function.LongConsumer;

/**
 * How gates and saves reach a journaled filter, without a dependency on {@code tamis-journal}. The gates of other
 * processes may use the same filter, so a rebuild replaces its contents in place.
 *
 * <p>The filter is <i>open</i> once a key that it must have did not fit. It then answers every lookup with true, in
 * every process, until it is replaced.
 */
public interface SharedFilter {
    /** A filter that is shared. */
    interface Source {
        /** Returns its side for gates. */
        SharedFilter shared();
    }

    /** Saves a filter. */
    interface Saver {
        /** Reads the filter, and keeps no reference to it. */
        void save(FilterView copy) throws IOException;
    }

    /** A rebuild that began before its scan did. */
    interface Rebuild {
        /** Hands over the hashes whose commits were under way at the start, so that the scan may miss them. */
        void forEachCommitting(LongConsumer hashes);

        /** Installs the filter for all gates, together with every add since the start. */
        void install(FilterView replacement);
    }

    /** Adds a hash, or opens the filter for all gates if it does not fit. Returns what to run once the commit has ended. */
    Runnable add(long hash);

    /** Returns how often the filter has been replaced, as far as this process knows. */
    long epoch();

    /** Removes a hash, unless the filter has been replaced since that epoch. */
    void remove(long hash, long epoch);

    /** Tells whether the filter lacks a key, and so answers every lookup with true. */
    boolean isOpen();

    /** Tells whether the journal can't be used at present, so that an answer of true says nothing about the filter. */
    boolean isFailing();

    /** Marks the start of a rebuild. */
    Rebuild beginRebuild();

    /** Lends this process's copy of the filter to be saved. It is up to date, and stands still meanwhile. */
    void withCopy(Saver saver) throws IOException;
}
