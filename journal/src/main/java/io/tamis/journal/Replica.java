package io.tamis.journal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Reach;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.gate.Scheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a journaled filter, and the work of its {@link Rounds}: each reads the log to its end, and appends the
 * writes that are waiting. Callers ask for rounds, and a timer adds a few each second.
 */
final class Replica implements Rounds.Visitor {
    static final System.Logger LOG = System.getLogger("io.tamis.journal");

    /** How long a lookup waits for its proof. */
    static final long LOOKUP_TIMEOUT = SECONDS.toNanos(2);

    /** How long other calls wait. That covers a healing, or the load of several gigabytes. */
    private static final long TIMEOUT = SECONDS.toNanos(60);

    /** Even an idle instance reads the log this often: it notices removes and losses, and stays clear of the trimming. */
    private static final long LONGEST_PAUSE = MILLISECONDS.toNanos(250);

    /** After a restart each of a pool's connections fails once, so the first attempts follow each other quickly. */
    private static final long PAUSE_PER_FAILURE = MILLISECONDS.toNanos(10);

    /** For the same reason. The others would wait half a minute for an instance that left without a word. */
    private static final int ATTEMPTS_TO_LEAVE = 4;

    /** Several reads fall within the staleness, so that one slow reply does not exceed it. */
    private static final int READS_PER_STALENESS = 4;

    /** The most that a caller downloads on its own thread. */
    private static final int QUICK_BYTES = 256 << 10;

    /** A larger snapshot takes so long to load that lookups don't wait for it. */
    private static final long LARGE_SNAPSHOT_BYTES = 8 << 20;

    final Store store;
    final boolean shared;
    final Scheduler scheduler;
    final Snapshots snapshots;
    final Freshness freshness;
    final Membership membership;
    final Outbox outbox;
    final Rounds rounds;
    final Health health;

    private final Follower follower;
    private final long pause;
    private final AtomicBoolean ticking = new AtomicBoolean();

    /** How many threads need the copy to stand still. */
    private final AtomicInteger standing = new AtomicInteger();

    private volatile boolean loadsLargeSnapshot;
    private volatile boolean healingMayBeEnding;
    private volatile boolean closed;

    Replica(Store store, Snapshots snapshots, JournalOptions options) throws IOException, InterruptedException {
        this.store = store;
        this.shared = store instanceof Store.Shared;
        this.scheduler = options.scheduler;
        this.snapshots = snapshots;
        this.freshness = new Freshness(shared, options);
        this.membership = new Membership(scheduler, shared);
        this.outbox = new Outbox(membership.id);
        this.health = new Health(store);
        this.follower = new Follower(store, snapshots, membership, outbox, options);
        this.rounds = new Rounds(this, scheduler, shared);
        long staleness = options.staleness.toNanos();
        this.pause = staleness == 0 ? LONGEST_PAUSE : Math.min(LONGEST_PAUSE, staleness / READS_PER_STALENESS);
        if (!shared) {
            copy().ledger.unlistAll();
            snapshots.clock.resume(copy().clockStep(), copy().time());
        }
        rounds.leadThoroughly(deadline());
    }

    Copy copy() {
        return follower.copy();
    }

    /** Returns the hasher that the filter had when it was opened. */
    KeyHasher hasher() {
        return follower.hasher;
    }

    FilterSpec spec() {
        return copy().filter.spec().withClock(snapshots.spec.clock());
    }

    long backlog() {
        return follower.backlog();
    }

    void noteCompacted() {
        follower.noteCompacted();
    }

    boolean isClosed() {
        return closed;
    }

    boolean isStandingStill() {
        return standing.get() > 0;
    }

    /** Tells whether lookups can get no proof at present. Only the background and writes try meanwhile. */
    boolean isBlind() {
        return health.readFailure() != null || loadsLargeSnapshot || closed;
    }

    long deadline() {
        return scheduler.nanoTime() + (shared ? TIMEOUT : Rounds.FOREVER);
    }

    /** Returns a copy that has every write that has returned anywhere, or null if there is no proof of that in time. */
    @Nullable
    Copy prove() {
        if (isBlind()) {
            return null;
        }
        boolean interrupted = Thread.interrupted(); // or a virtual thread would close its connection
        try {
            if (!rounds.join(scheduler.nanoTime() + LOOKUP_TIMEOUT, this::isBlind) && !isBlind()) {
                health.readFailed(timedOut(LOOKUP_TIMEOUT));
            }
            return isBlind() ? null : copy();
        } catch (InterruptedException cancelled) {
            interrupted = true;
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    UncheckedIOException timedOut(long timeout) {
        String message = store + " did not answer within " + NANOSECONDS.toSeconds(timeout)
                + " seconds, or this instance can't read its log as fast as that grows.";
        return new UncheckedIOException(message, new IOException(message));
    }

    UncheckedIOException timedOut() {
        return timedOut(TIMEOUT);
    }

    void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the filter in " + store + " was closed.");
        }
    }

    @Override
    public boolean quickly() {
        if (health.readFailure() != null || membership.isLeaving()) {
            return false;
        }
        long began = scheduler.nanoTime();
        try {
            boolean done;
            if (isStandingStill()) {
                done = follower.readAhead(QUICK_BYTES) == Reach.END;
            } else {
                done = outbox.isEmpty() ? follower.read(QUICK_BYTES) : append(QUICK_BYTES);
            }
            return done && confirm(began);
        } catch (IOException | RuntimeException leftToTheThoroughRound) {
            return false;
        }
    }

    @Override
    public void thoroughly() {
        try {
            if (isStandingStill()) {
                readAhead();
            } else {
                visit();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError cause) {
            outbox.failAll(health.readFailed(cause));
        } finally {
            loadsLargeSnapshot = false;
        }
    }

    private void readAhead() throws IOException {
        long began;
        Reach reach;
        do {
            requireOpen();
            began = scheduler.nanoTime();
            reach = follower.readAhead(Store.MAX_RECORD_BYTES);
        } while (reach == Reach.MORE);
        if (reach != Reach.END || !confirm(began)) {
            freshness.revoke();
            health.readFailed(new IOException(store + " has changed while this instance is saving its filter."));
        }
    }

    private void visit() throws IOException {
        while (true) {
            long began = scheduler.nanoTime();
            Healing healing = follower.catchUp(this::noteProgress);
            healingMayBeEnding = healing != null && healing.mayBeEnding();
            if (healing != null) {
                freshness.revoke();
                health.healingSince(healing.since());
                return;
            }
            loadsLargeSnapshot = false;
            boolean listed = confirm(began);
            if (outbox.isEmpty() && chores().isEmpty()) {
                return;
            }
            try {
                if (append(Store.MAX_RECORD_BYTES) && (confirm(began) || membership.isLeaving())) {
                    return;
                }
            } catch (IOException | UncheckedIOException cause) {
                outbox.failAll(health.writeFailed(cause));
                if (!listed) {
                    health.readFailed(cause);
                }
                return;
            }
        }
    }

    private void noteProgress(long snapshotBytes) {
        requireOpen();
        if (snapshotBytes > LARGE_SNAPSHOT_BYTES && !loadsLargeSnapshot) {
            loadsLargeSnapshot = true;
            rounds.wake();
        }
    }

    private List<Operation> chores() {
        return membership.chores(copy(), health.writeFailure() != null);
    }

    private boolean append(int maxBytes) throws IOException {
        Copy copy = copy();
        JournalClock clock = snapshots.clock;
        List<Operation> operations = outbox.offer(copy, store);
        if (copy.filter instanceof ExpiringFilter && clock.hasSteppedSince(copy.clockStep())) {
            operations.add(new Operation(Operation.Kind.CLOCK_STEP, clock.step()));
        }
        List<Operation> chores = chores(); // after the offer, so that they don't end a rebuild that it begins
        operations.addAll(chores);
        boolean stored = follower.append(operations, maxBytes, shared ? 0 : clock.notBefore(copy.time()));
        if (stored) {
            health.wrote();
            membership.choresDone(copy, chores);
        }
        return stored;
    }

    /** Follows a read to the end of the log, and tells whether that is a proof. */
    private boolean confirm(long began) {
        Copy copy = copy();
        if (!membership.isListedIn(copy)) {
            freshness.revoke();
            return false;
        }
        health.read(copy.status().inDoubt());
        freshness.confirm(copy, began);
        return true;
    }

    /** Starts the rounds in the background, each of which the given work follows. */
    void startTicking(Runnable afterwards) {
        if (ticking.compareAndSet(false, true)) {
            scheduleTick(afterwards);
        }
    }

    private void scheduleTick(Runnable afterwards) {
        long failures = health.failuresInARow();
        long delay = failures == 0 ? pause : Math.min(pause, failures * PAUSE_PER_FAILURE);
        scheduler.schedule(() -> scheduler.execute(() -> tick(afterwards)), delay);
    }

    private void tick(Runnable afterwards) {
        if (closed) {
            return;
        }
        try {
            rounds.leadThoroughly(scheduler.nanoTime() + LONGEST_PAUSE);
            afterwards.run();
        } catch (InterruptedException nobodyInterruptsOurThreads) {
            Thread.currentThread().interrupt();
        } finally {
            scheduleTick(afterwards);
        }
    }

    /** Keeps records from being applied to the copy, until {@link #moveOn}. Call it between two rounds. */
    void standStill() {
        standing.incrementAndGet();
    }

    void moveOn() {
        standing.decrementAndGet();
    }

    /**
     * A last round takes the instance off the list, or leaves its post if the journal is healing. That post may come too
     * late for the next term's list, so then the instance waits a little, to leave that term.
     */
    void close() throws IOException {
        if (closed) {
            return;
        }
        membership.leave();
        boolean interrupted = Thread.interrupted();
        try {
            long deadline = shared ? scheduler.nanoTime() + LOOKUP_TIMEOUT : deadline();
            int attempts = ATTEMPTS_TO_LEAVE;
            while (rounds.join(deadline, this::isClosed)
                    && (health.failuresInARow() > 0 ? --attempts > 0 : healingMayBeEnding)) {
                scheduler.sleep(PAUSE_PER_FAILURE);
            }
        } catch (InterruptedException cancelled) {
            interrupted = true;
        }
        closed = true;
        freshness.close();
        rounds.wake();
        try {
            store.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
