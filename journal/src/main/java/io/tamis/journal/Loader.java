package io.tamis.journal;

import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Entry;
import io.tamis.journal.internal.Store.Page;
import io.tamis.journal.internal.Store.Position;
import io.tamis.journal.internal.Store.Reach;
import io.tamis.journal.internal.Store.Snapshot;
import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.internal.gate.Scheduler;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Makes a new copy from what the store holds: its snapshot, and its log to the end. */
final class Loader {
    private static final long POLL = TimeUnit.MILLISECONDS.toNanos(100);

    private final Store store;
    private final Snapshots snapshots;
    private final JournalOptions options;

    Loader(Store store, Snapshots snapshots, JournalOptions options) {
        this.store = store;
        this.snapshots = snapshots;
        this.options = options;
    }

    /** Loads the filter that the caller asked for. If there is none, it waits for a survivor to restore it, or creates it. */
    Copy open(Membership membership) throws IOException, InterruptedException {
        Scheduler scheduler = options.scheduler;
        long began = scheduler.nanoTime();
        Healing healing = null;
        while (true) {
            Page page = read(Position.NOWHERE, 0);
            if (page.end().term() != 0) {
                Copy copy = load(page.term(), true, bytes -> {});
                if (copy == null) {
                    continue;
                }
                if (healing != null && copy.ledger.history.latest().term() == 0) {
                    Replica.LOG.log(Level.INFO, "{0} held no filter, so its filter is new.", store);
                }
                return copy;
            }
            if (!options.mayCreate) {
                long patience = page.healing() != 0 ? Healing.LONGEST + Healing.GRACE : Healing.GRACE;
                if (!(store instanceof Store.Shared) || scheduler.nanoTime() - began >= patience) {
                    throw new IOException(
                            store + " holds no filter. If it had one, its keys are lost: rebuild them from"
                                    + " their source. To create the filter, open it without existingOnly().");
                }
                scheduler.sleep(POLL);
                continue;
            }
            Store.Content empty = snapshots.empty(snapshots.blank()); // refuses a bad spec before anything is stored
            if (!(store instanceof Store.Shared shared)) {
                store.begin(new Position(scheduler.newId(), 0, 0), empty);
                Replica.LOG.log(Level.INFO, "{0} held no filter, so its filter is new.", store);
            } else if (page.healing() == 0) {
                shared.doubt(0);
            } else {
                if (healing == null || healing.term != page.healing()) {
                    healing = new Healing(shared, page, snapshots, membership, scheduler);
                }
                if (healing.goesOn(null)) {
                    scheduler.sleep(POLL);
                }
            }
        }
    }

    /**
     * Returns a copy at the end of the log, or null if the store's newest term is no longer this one.
     *
     * @param progress is told the snapshot's size before each step, and may throw to end the load
     */
    @Nullable
    Copy load(long term, boolean checkPlan, LongConsumer progress) throws IOException {
        Snapshot failed = null;
        while (true) {
            Optional<Snapshot> latest = store.snapshot();
            if (latest.isEmpty()) {
                return null;
            }
            Snapshot snapshot = latest.get();
            // A newer snapshot may take this one's place at any moment. Only a second failure is the snapshot's own.
            boolean secondTry = failed != null
                    && failed.position().equals(snapshot.position())
                    && failed.replacedAt() == snapshot.replacedAt();
            failed = snapshot;
            progress.accept(snapshot.bytes());
            Copy copy;
            try {
                copy = snapshots.load(snapshot, checkPlan);
            } catch (IOException failure) {
                if (secondTry) {
                    throw failure;
                }
                continue;
            }
            Page page;
            boolean applied;
            do {
                progress.accept(snapshot.bytes());
                page = read(copy.position(), Store.MAX_RECORD_BYTES);
                if (page.term() != term) {
                    return null;
                }
                applied = apply(page, copy);
            } while (applied && page.reach() == Reach.MORE);
            if (applied) {
                return copy;
            }
            if (secondTry) {
                throw new DamagedFilterException(store + " is damaged: its log does not go on from its snapshot.");
            }
        }
    }

    Page read(Position after, int maxBytes) throws IOException {
        return timed(store.read(after, maxBytes));
    }

    /** Sets the journal's clock by a page that has just arrived. */
    Page timed(Page page) {
        if (store instanceof Store.Shared && page.term() != 0) {
            snapshots.clock.set(page.now());
        }
        return page;
    }

    private static boolean apply(Page page, Copy copy) throws IOException {
        for (Entry entry : page.entries()) {
            if (!copy.goesOnWith(entry)) {
                return false;
            }
            copy.apply(entry, Operation.decode(entry));
        }
        return page.reach() == Reach.END || page.reach() == Reach.MORE;
    }
}
