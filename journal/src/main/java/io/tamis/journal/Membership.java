package io.tamis.journal;

import io.tamis.journal.Operation.Kind;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.gate.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;

/**
 * What the journal should say about this instance: that it is open, and which of its commits and rebuilds are under way.
 * The <i>chores</i> are the operations that make it say so. They are worked out anew each time, so none is lost with a
 * request or with the server's data.
 */
final class Membership {
    private static final long HEARTBEAT_INTERVAL = TimeUnit.SECONDS.toNanos(10);

    /** An instance is taken off the list when it has been silent for this many heartbeats of another. */
    private static final int MISSED_HEARTBEATS = 3;

    final long id;

    /** How many rebuilds of this instance are under way. */
    final AtomicInteger rebuilds = new AtomicInteger();

    private final Scheduler scheduler;
    private final boolean shared;

    /** Each gives its key's hash. A journal that is created anew may have another hasher. */
    private final Map<Long, ToLongFunction<KeyHasher>> commits = new ConcurrentHashMap<>();

    private final AtomicLong lastCommit = new AtomicLong();

    /** Where the log stood at this instance's last heartbeats in this term, oldest first. */
    private final Deque<Long> heartbeats = new ArrayDeque<>();

    private long heartbeatTerm;
    private long lastHeartbeat;
    private long visits;

    /** The epoch in which a gate of this instance has found a key missing. */
    private volatile long distrustedEpoch = -1;

    private volatile boolean leaving;

    Membership(Scheduler scheduler, boolean shared) {
        this.id = scheduler.newId();
        this.scheduler = scheduler;
        this.shared = shared;
    }

    long nextVisit() {
        return ++visits;
    }

    /** Only an instance on the list may answer "absent", since a healing waits for no other. */
    boolean isListedIn(Copy copy) {
        return !shared || copy.ledger.members().contains(id);
    }

    long beginCommit(ToLongFunction<KeyHasher> key) {
        long number = lastCommit.incrementAndGet();
        commits.put(number, key);
        return number;
    }

    void endCommit(long number) {
        commits.remove(number);
    }

    /** Returns the commits that the copy knows of, and all of this instance's. */
    Commits commitsWith(Copy copy) {
        Commits all = new Commits();
        all.addAll(copy.ledger.commits);
        commits.forEach((number, key) -> all.announce(id, number, key.applyAsLong(copy.hasher)));
        return all;
    }

    void distrust(Status status) {
        distrustedEpoch = status.epoch();
    }

    /** Tells whether the filter is ready, even if this instance has yet to log that it is not. */
    boolean trusts(Status status) {
        return status.ready() && status.epoch() != distrustedEpoch;
    }

    void leave() {
        leaving = true;
    }

    boolean isLeaving() {
        return leaving;
    }

    /** @param probe whether to write even if there is nothing to say, to find out if writes work again */
    List<Operation> chores(Copy copy, boolean probe) {
        List<Operation> chores = new ArrayList<>();
        long[] settled = settled(copy.ledger.commits.of(id));
        if (settled.length > 0) {
            chores.add(new Operation(Kind.SETTLE, settled));
        }
        if (rebuilds.get() == 0 && copy.ledger.rebuilders().contains(id)) {
            chores.add(new Operation(Kind.END_REBUILD));
        }
        if (copy.status().ready() && !trusts(copy.status())) {
            chores.add(new Operation(Kind.DISTRUST));
        }
        if (!shared) {
            return chores;
        }
        if (leaving) {
            chores.add(new Operation(Kind.LEAVE));
        } else if (isHeartbeatDue(copy)) {
            chores.add(
                    new Operation(Kind.HEARTBEAT, heartbeats.size() == MISSED_HEARTBEATS ? heartbeats.getFirst() : 0));
        } else if (probe || !isListedIn(copy) || copy.hasOutlastedDoubt(copy.now())) {
            chores.add(new Operation(Kind.HEARTBEAT, 0));
        }
        return chores;
    }

    /** Returns the hash and the number of each announced commit that has ended. */
    private long[] settled(Map<Long, Long> announced) {
        long[] pairs = new long[Math.min(Write.PIECE, 2 * announced.size())];
        int size = 0;
        for (Map.Entry<Long, Long> commit : announced.entrySet()) {
            if (size < pairs.length && !commits.containsKey(commit.getKey())) {
                pairs[size++] = commit.getValue();
                pairs[size++] = commit.getKey();
            }
        }
        return Arrays.copyOf(pairs, size);
    }

    private boolean isHeartbeatDue(Copy copy) {
        if (copy.position().term() != heartbeatTerm) {
            heartbeatTerm = copy.position().term();
            heartbeats.clear();
        }
        return heartbeats.isEmpty() || scheduler.nanoTime() - lastHeartbeat >= HEARTBEAT_INTERVAL;
    }

    /** Follows the chores' append. Only heartbeats that were stored count, so an outage takes nobody off the list. */
    void choresDone(Copy copy, List<Operation> chores) {
        if (isHeartbeatDue(copy) && chores.stream().anyMatch(chore -> chore.kind == Kind.HEARTBEAT)) {
            lastHeartbeat = scheduler.nanoTime();
            if (heartbeats.size() == MISSED_HEARTBEATS) {
                heartbeats.removeFirst();
            }
            heartbeats.addLast(copy.position().number());
        }
    }
}
