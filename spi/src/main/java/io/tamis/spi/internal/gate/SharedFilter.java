package io.tamis.spi.internal.gate;

import io.tamis.spi.FilterView;
import java.io.IOException;

/**
 * How gates and saves reach a journaled filter, without a dependency on {@code tamis-journal}. The gates of other
 * processes may use the same filter, so the journal holds all of its state. Safe for any number of threads.
 */
public interface SharedFilter extends GateFilter {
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

    /** Lends this process's copy of the filter to be saved. It is up to date, and stands still meanwhile. */
    void withCopy(Saver saver) throws IOException;
}
