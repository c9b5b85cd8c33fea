package io.tamis.journal;

import io.tamis.spi.ClearableFilter;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;

/**
 * A filter whose writes go through a {@link Journal}, so that it survives a crash and, if the journal is shared, is the
 * same in every process. It works with every variant that accepts new keys. Each instance holds the whole filter in
 * memory. Safe for any number of threads.
 *
 * <pre>{@code
 * try (JournaledFilter seen = JournaledFilter.open(FileJournal.open(folder), "bloom", spec)) {
 *     if (seen.addIfAbsent(url)) {
 *         fetch(url);
 *     }
 * }
 * }</pre>
 *
 * <p><b>A write</b> returns once it is in the journal, and the order of the log decides its result. So of all instances
 * that offer a key to {@code addIfAbsent}, at most one is told that it is new. A write that fails throws
 * {@link UncheckedIOException}. The subclass {@link UnknownOutcomeException} means that it may have been stored all the
 * same.
 *
 * <p><b>A lookup</b> sees every add that has returned on any instance, unless a {@linkplain JournalOptions#staleness
 * staleness} is accepted. When that can't be ensured within two seconds and one request, it answers true, and {@link
 * #failure()} says why.
 *
 * <p><b>If a shared journal's server loses writes,</b> the open instances restore them. If none can, the journal is <i>in
 * doubt</i> until {@link #replace}, {@link #clear} or {@link #acceptLoss}. Lookups then answer true, removes do nothing, and
 * {@code addIfAbsent} throws {@link JournalLostException}.
 *
 * <p>The filter is a {@link Deletable} or an {@link io.tamis.spi.ExpiringFilter} if its variant is.
 */
public interface JournaledFilter extends ClearableFilter, Closeable {
    /** A journaled filter that removes keys. */
    interface Deletable extends JournaledFilter, DeletableFilter {}

    /**
     * Opens the journal's filter, and creates it first if the journal is new. An existing filter keeps its own hasher. The
     * filter owns the journal: it closes it when it is closed, or if it can't be opened. Creating a shared journal
     * takes two seconds, in which the instances of a lost one can speak up.
     *
     * @throws IllegalArgumentException if the journal holds another variant or key form, or was planned for another spec
     * @throws IOException if the journal is damaged or can't be reached
     */
    static JournaledFilter open(Journal journal, String variant, FilterSpec spec) throws IOException {
        return options().open(journal, variant, spec);
    }

    /** Opens a filter as {@link #open} does, or refuses if its variant can't remove keys. */
    static Deletable openDeletable(Journal journal, String variant, FilterSpec spec) throws IOException {
        return options().openDeletable(journal, variant, spec);
    }

    /** Returns the default settings, from which a filter can be opened with others. */
    static JournalOptions options() {
        return JournalOptions.DEFAULTS;
    }

    /**
     * Reads the log to its end, so that lookups reflect every write that has returned anywhere, removes included.
     *
     * @throws UncheckedIOException if the journal can't be reached or is in doubt
     */
    void catchUp();

    /**
     * Returns why lookups answer true or writes fail, or nothing if all is well. It asks no server. Only a {@link
     * JournalLostException} needs anybody's help.
     */
    Optional<RuntimeException> failure();

    /**
     * Ends a doubt for all instances, and goes on with the keys that the journal has. Those that it has lost are absent
     * from then on, and removing one is like removing a key that was never added.
     *
     * @throws UncheckedIOException if the journal can't be written
     */
    void acceptLoss();

    /**
     * Replaces the filter with an empty one, for all instances. That ends a doubt.
     *
     * @throws UncheckedIOException if the journal can't be written
     */
    @Override
    void clear();

    /**
     * Returns the journal's time, to be given to {@link #replace}. It writes a record that keeps the log from there on,
     * for an hour or until a replacement. No later write of any instance gets an earlier time, even if a clock is set back.
     *
     * @throws UncheckedIOException if the journal can't be written
     */
    Instant now();

    /**
     * Installs a filter that was built elsewhere, for all instances, and applies to it the adds that were logged at or
     * after {@code since}. Removes are not repeated. Other instances go on writing meanwhile. It ends a doubt.
     *
     * <pre>{@code
     * Instant since = seen.now();
     * FilterBuilder larger = Filters.builder(seen.variant(), seen.spec().withKeys(10_000_000));
     * store.forEachKey(larger::add);
     * seen.replace(larger.build(), since);
     * }</pre>
     *
     * <p>Remove a key afterwards only if the replacement got it. One that was deleted from your store during the build may
     * be missing, and its remove could take another key's entry. A gate takes care of that.
     *
     * @param replacement has this filter's variant and hasher, and any plan
     * @param since a time that {@link #now()} gave, or an earlier one
     * @throws IllegalArgumentException if the replacement has another variant, key form or hasher, or would refuse
     *     removes that this filter takes; or if {@code since} is later than any such time
     * @throws IllegalStateException if the log no longer reaches back that far, as after a restart of the server
     * @throws io.tamis.spi.FilterFullException if the logged adds did not fit. The filter then answers every lookup with
     *     true until a larger one replaces it
     */
    void replace(FilterView replacement, Instant since) throws IOException;

    /**
     * Reads the log to its end, closes this filter, and returns its copy as a view that follows the journal no more. If
     * the filter was closed before, the view has only the writes that it had seen by then.
     */
    @Override
    FilterView freeze();

    /** Closes the journal. Later writes throw {@link IllegalStateException}, and later lookups answer true. */
    @Override
    void close() throws IOException;
}
