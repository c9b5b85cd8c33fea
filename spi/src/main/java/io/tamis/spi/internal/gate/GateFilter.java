package io.tamis.spi.internal.gate;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A filter as a gate sees it: with whether it is ready, which commits are under way and who rebuilds. A rebuild replaces
 * its contents in place. Safe for any number of threads.
 *
 * <p>The hasher changes with a new hash secret, and when a lost journal is created anew. So a hash always comes with the
 * hasher that made it, and a key that is needed later comes as a function that hashes it.
 */
public interface GateFilter {
    /** A rebuild that began before its scan did. It keeps the log for as long as it is open and its process lives. */
    interface Rebuild extends AutoCloseable {
        /** Returns the spec of the filter that is being replaced. The replacement needs its hasher. */
        FilterSpec spec();

        /** Returns how many keys {@link #install} would add if it were called now, as far as that is known. */
        default long overlappingAdds() {
            return 0;
        }

        /**
         * Installs the filter for all gates and makes them ready. It adds the key of every commit that
         * overlapped the rebuild, so a rebuild need not wait for any commit.
         *
         * @throws IllegalStateException if a doubt has voided the rebuild
         * @throws io.tamis.spi.FilterFullException if those keys did not fit. A journal has installed the filter all the same
         * @throws java.io.UncheckedIOException if the journal can't be written
         */
        void install(MembershipFilter replacement);

        /** Lets another process rebuild. It neither blocks nor throws. */
        @Override
        void close();
    }

    /** Returns the hasher of the present filter. */
    KeyHasher hasher();

    /** Returns false only if the filter is ready and there is proof that it lacks the hash. It never throws. */
    boolean mightContain(KeyHasher hasher, long hash);

    /** Answers as {@link #mightContain} does for the first {@code count} hashes, in at most one round trip. */
    void mightContainEach(KeyHasher hasher, long[] hashes, int count, boolean[] answers);

    /**
     * Follows an audit that found the key in the store. Reads the log to its end, and if the filter is ready and still lacks
     * the hash, ends its readiness for all gates and returns true. It never throws.
     */
    boolean distrustIfAbsent(KeyHasher hasher, long hash);

    /**
     * Announces a commit and adds its key, or opens the filter for all gates if the key does not fit.
     *
     * @return what to run once the commit has ended, on any thread. It neither blocks nor throws
     * @throws java.io.UncheckedIOException if the journal can't be written. The commit must not run then
     */
    Runnable add(ToLongFunction<KeyHasher> key);

    /** Returns a number that changes whenever the filter is replaced, as far as this process knows. */
    long epoch();

    /**
     * Removes a key after its deletion, if the filter is deletable, is ready, and still has the epoch that it had before the
     * deletion began. It never throws: a key that stays is only a false positive.
     */
    void remove(ToLongFunction<KeyHasher> key, long epoch);

    /**
     * Tells whether the filter has every key of the store, as far as this process knows. If not, a rebuild is due: it is
     * new, was in doubt, failed an audit or {@linkplain #isOpen is open}.
     */
    boolean isReady();

    /** Tells whether a key did not fit into the filter. */
    boolean isOpen();

    /**
     * Tells whether the journal can't be read or written at present, is being healed or is in doubt. An answer of true then
     * says nothing about the filter. A rebuild is worth trying all the same, since it ends a doubt.
     */
    boolean isFailing();

    /** Tells whether the journaled filter was closed, which ends a gate's work in the background. */
    boolean isClosed();

    /**
     * Marks the start of a rebuild, even if another is under way. It waits for a healing.
     *
     * @throws java.io.UncheckedIOException if the journal can't be written
     */
    Rebuild beginRebuild();

    /**
     * Marks the start of a rebuild, or returns null if one is under way anywhere, if the journal is being healed or can't
     * be read, or if the filter has left the epoch in which the rebuild was found due. It writes nothing while it knows of
     * such a reason, so it can be polled. A process that dies loses its turn after about half a minute.
     *
     * @throws java.io.UncheckedIOException if the journal can't be written
     */
    @Nullable
    Rebuild tryBeginRebuild(long epoch);

    /** Returns where the gate takes its time, its threads and its chance from. */
    Scheduler scheduler();
}
