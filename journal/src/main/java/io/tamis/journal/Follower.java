package io.tamis.journal;

import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Entry;
import io.tamis.journal.internal.Store.Page;
import io.tamis.journal.internal.Store.Reach;
import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.gate.Scheduler;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this instance's {@link Copy} in step with the store. It never gives up a write that it has seen: if the store lacks
 * one, it raises a doubt, and takes part in the {@link Healing}. Only one round at a time uses it.
 */
final class Follower {
    final KeyHasher hasher;

    private final Store store;
    private final Snapshots snapshots;
    private final Loader loader;
    private final Membership membership;
    private final Outbox outbox;
    private final Scheduler scheduler;

    private volatile Copy copy;
    private volatile long backlog;

    /** The last healing that this instance has entered, until it follows the term that came of it. */
    private @Nullable Healing healing;

    /** Whether the last page held the record that was offered last. */
    private boolean confirmed;

    Follower(Store store, Snapshots snapshots, Membership membership, Outbox outbox, JournalOptions options)
            throws IOException, InterruptedException {
        this.store = store;
        this.snapshots = snapshots;
        this.loader = new Loader(store, snapshots, options);
        this.membership = membership;
        this.outbox = outbox;
        this.scheduler = options.scheduler;
        this.copy = loader.open(membership);
        this.hasher = copy.hasher;
    }

    Copy copy() {
        return copy;
    }

    long backlog() {
        return backlog;
    }

    void noteCompacted() {
        backlog = 0;
    }

    /** Makes one request, and tells whether that brought the copy to the end of a log whose term goes on. */
    boolean read(int maxBytes) throws IOException {
        return reachesEnd(loader.read(copy.position(), maxBytes));
    }

    /** Makes one request as {@link #read} does, and tells whether it also stored and applied the record. */
    boolean append(List<Operation> operations, int maxBytes, long time) throws IOException {
        confirmed = false;
        Page page = store.append(copy.position(), maxBytes, time, Operation.encode(operations));
        return reachesEnd(loader.timed(page)) && confirmed;
    }

    private boolean reachesEnd(Page page) throws IOException {
        return apply(page) && page.reach() == Reach.END && page.healing() == 0;
    }

    /** Returns false if the copy can't go on through the page. */
    private boolean apply(Page page) throws IOException {
        backlog = page.backlog();
        for (Entry entry : page.entries()) {
            if (!copy.goesOnWith(entry)) {
                return false;
            }
            List<Operation> operations = Operation.decode(entry);
            List<Outcome> outcomes = copy.apply(entry, operations);
            confirmed = !operations.isEmpty() && outbox.confirm(operations, outcomes, copy.position());
        }
        if (page.reach() == Reach.END) {
            copy.reachedEnd();
        }
        return !copy.isBroken() && (page.reach() == Reach.END || page.reach() == Reach.MORE);
    }

    /** Reads one page ahead of a copy that stands still. Returns how far that got. */
    Reach readAhead(int maxBytes) throws IOException {
        Lookahead ahead = copy.lookAhead();
        Page page = loader.read(ahead.position(), maxBytes);
        return ahead.take(page) ? page.reach() : Reach.UNKNOWN;
    }

    /**
     * Brings the copy to the end of the log and returns null, or does this instance's part in a healing and returns that.
     *
     * @param progress is told before each step the size of the snapshot that is being loaded, or 0. It may throw
     */
    @Nullable
    Healing catchUp(LongConsumer progress) throws IOException {
        while (true) {
            progress.accept(0);
            Page page = loader.read(copy.position(), Store.MAX_RECORD_BYTES);
            if (healing != null && page.healing() == healing.term) {
                if (healing.goesOn(copy)) {
                    return healing;
                }
            } else if (healing != null && page.healing() == 0 && page.reach() != Reach.UNKNOWN) {
                doubt(page); // an old primary: having posted elsewhere, this instance may not go on here
            } else if (!apply(page)) {
                reconcile(page, progress);
            } else if (page.reach() == Reach.END) {
                if (page.healing() == 0) {
                    return null;
                }
                enter(page);
            }
        }
    }

    /** The copy does not lead to the end of the store's log. Finds out which of the two has the other's writes. */
    private void reconcile(Page page, LongConsumer progress) throws IOException {
        boolean storeIsBehind = page.end().term() == 0
                || (page.reach() == Reach.UNKNOWN && History.reaches(copy.position(), page.end()));
        if (storeIsBehind) {
            restore(page);
            return;
        }
        Copy theirs;
        try {
            theirs = loader.load(page.term(), false, progress);
        } catch (DamagedFilterException damage) {
            if (page.healing() == 0) {
                throw damage;
            }
            enter(page);
            return;
        }
        if (theirs == null) {
            return;
        }
        // A log that was rolled back unnoticed has other records under the same numbers.
        boolean rewritten = page.reach() == Reach.UNKNOWN
                && page.end().term() == copy.position().term();
        boolean theyHaveMine = !rewritten && theirs.ledger.history.contains(copy.ledger.history.latest());
        boolean iHaveTheirs = !rewritten && copy.ledger.history.contains(theirs.ledger.history.latest());
        if (theyHaveMine && page.healing() == 0 && descendsFromHealing(theirs)) {
            healing = null;
            adopt(theirs);
            return;
        }
        if (!theyHaveMine && !iHaveTheirs) {
            theirs.markAsLacking(copy, scheduler.newId());
        }
        // Of two copies with the same writes, the further has the later list of instances.
        if (!iHaveTheirs
                || (theyHaveMine && theirs.position().number() > copy.position().number())) {
            adopt(theirs);
        }
        restore(page);
    }

    /** Another term may have begun without this instance while it waited elsewhere, and those there rely on its post. */
    private boolean descendsFromHealing(Copy theirs) {
        return healing == null
                || theirs.position().term() == healing.term
                || theirs.ledger.history.wentThrough(healing.term);
    }

    private void adopt(Copy theirs) {
        outbox.skipTo(theirs.ledger);
        theirs.foreign = !theirs.hashesLike(hasher);
        copy = theirs;
    }

    private void restore(Page page) throws IOException {
        if (page.healing() == 0) {
            doubt(page);
        } else {
            enter(page);
        }
    }

    private void doubt(Page page) throws IOException {
        shared().doubt(page.term());
    }

    private void enter(Page page) throws IOException {
        healing = new Healing(shared(), page, snapshots, membership, scheduler);
    }

    private Store.Shared shared() throws IOException {
        if (store instanceof Store.Shared shared) {
            return shared;
        }
        throw new DamagedFilterException(store + " no longer holds the writes that it had.");
    }
}
