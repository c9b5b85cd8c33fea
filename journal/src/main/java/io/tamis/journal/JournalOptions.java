package io.tamis.journal;

import io.tamis.journal.internal.Store;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.gate.Scheduler;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Objects;

/**
 * Settings for opening a {@link JournaledFilter}. Immutable: each setting returns new options.
 *
 * <pre>{@code
 * JournaledFilter seen = JournaledFilter.options().staleness(Duration.ofSeconds(1)).open(journal, "bloom", spec);
 * }</pre>
 */
public final class JournalOptions {
    static final JournalOptions DEFAULTS =
            new JournalOptions(Duration.ZERO, Duration.ZERO, 0, true, Filters.registry(), Scheduler.system());

    /** Under this, the log would be read without a pause, and a timer could not keep the bound. */
    private static final Duration MIN_STALENESS = Duration.ofMillis(10);

    private static final Duration LONGEST = Duration.ofDays(36_500);

    final Duration staleness;
    final Duration keepLog;

    /** 0 to follow the size of the filter. */
    final long compactAfter;

    final boolean mayCreate;
    final FilterRegistry registry;
    final Scheduler scheduler;

    private JournalOptions(
            Duration staleness,
            Duration keepLog,
            long compactAfter,
            boolean mayCreate,
            FilterRegistry registry,
            Scheduler scheduler) {
        this.staleness = staleness;
        this.keepLog = keepLog;
        this.compactAfter = compactAfter;
        this.mayCreate = mayCreate;
        this.registry = registry;
        this.scheduler = scheduler;
    }

    /**
     * Lets lookups miss the adds that other instances made within this time, so that they need no round trip. A background
     * thread follows the log, and while the copy is older than this, lookups answer true. The default is zero.
     */
    public JournalOptions staleness(Duration staleness) {
        if (!staleness.isZero() && (staleness.compareTo(MIN_STALENESS) < 0 || staleness.compareTo(LONGEST) > 0)) {
            throw new IllegalArgumentException(
                    "the staleness must be zero, or from 10 ms to 100 years, but was " + staleness);
        }
        return new JournalOptions(staleness, keepLog, compactAfter, mayCreate, registry, scheduler);
    }

    /**
     * Keeps records for at least this long. {@link JournaledFilter#replace} needs that only to reach back further than
     * {@link JournaledFilter#now()} keeps the log: to before that call, or for a build of over an hour. Give it to every
     * instance, since any of them may compact.
     */
    public JournalOptions keepLog(Duration keepLog) {
        if (keepLog.isNegative() || keepLog.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("keepLog must be from zero to 100 years, but was " + keepLog);
        }
        return new JournalOptions(staleness, keepLog, compactAfter, mayCreate, registry, scheduler);
    }

    /** Writes a snapshot whenever this many bytes have been logged. The default is the filter's size, and at least 4 MiB. */
    public JournalOptions compactAfter(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("compactAfter must be 1 byte or more, but was " + bytes);
        }
        return new JournalOptions(staleness, keepLog, bytes, mayCreate, registry, scheduler);
    }

    /** Refuses to create the filter, so that a process does not begin empty if the journal and all its instances are gone. */
    public JournalOptions existingOnly() {
        return new JournalOptions(staleness, keepLog, compactAfter, false, registry, scheduler);
    }

    /** Looks variants up in this registry, in place of {@link Filters#registry()}. */
    public JournalOptions registry(FilterRegistry registry) {
        return new JournalOptions(
                staleness, keepLog, compactAfter, mayCreate, Objects.requireNonNull(registry, "registry"), scheduler);
    }

    JournalOptions scheduler(Scheduler scheduler) {
        return new JournalOptions(staleness, keepLog, compactAfter, mayCreate, registry, scheduler);
    }

    /** Opens a filter with these settings. See {@link JournaledFilter#open}. */
    public JournaledFilter open(Journal journal, String variant, FilterSpec spec) throws IOException {
        return open(journal, variant, spec, MembershipFilter.class);
    }

    /** Opens a filter with these settings, or refuses if its variant can't remove keys. */
    public JournaledFilter.Deletable openDeletable(Journal journal, String variant, FilterSpec spec)
            throws IOException {
        return (JournaledFilter.Deletable) open(journal, variant, spec, DeletableFilter.class);
    }

    private JournaledFilter open(Journal journal, String variant, FilterSpec spec, Class<?> type) throws IOException {
        Objects.requireNonNull(journal, "journal");
        try {
            if (!type.isAssignableFrom(registry.provider(variant).filterType())) {
                throw new IllegalArgumentException(variant + ": its filters are not a " + type.getSimpleName()
                        + ". Choose a variant whose filters are, such as cuckoo.");
            }
            return ReplicatedFilter.of(replicate(journal.store(), variant, spec), this);
        } catch (IOException | RuntimeException | Error failure) {
            try (journal) {
                throw failure;
            }
        }
    }

    private Replica replicate(Store store, String variant, FilterSpec spec) throws IOException {
        try {
            return new Replica(store, new Snapshots(store, variant, spec, this), this);
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(store + " was not opened, because the thread was interrupted.");
        }
    }
}
