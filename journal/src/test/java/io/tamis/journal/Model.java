package io.tamis.journal;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.journal.internal.Store.Position;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which acknowledged writes a {@link Simulation} may miss. That is none, but for the stated limit: a write that no instance
 * reported in time, and newer writes for an instance that stays on an old primary. It learns who reported, and when, from
 * the traffic. A set of writes is a long, with a bit for each.
 *
 * <p>An instance is <i>late</i> for a healing if it had not reported after 30 seconds, or after two if nobody there knew of
 * it. Until a late instance uses an old term, every write that was not lost must be found everywhere. Afterwards, a term
 * must still have its own writes and all that were reported to its healing.
 */
final class Model {
    private static final long GRACE = SECONDS.toNanos(2);
    private static final long PATIENCE = SECONDS.toNanos(30);

    /** What the instance that is about to begin a term has read from the server. */
    record Board(long age, Map<Actor, Report> reports) {}

    /** An instance when it reported: the term of its copy, the writes that it had seen, and when it had heard of others. */
    record Report(long term, long seen, Map<Actor, Long> heard) {}

    private record Acknowledgment(Actor writer, Position by) {}

    private final Clockwork clockwork;
    private final List<Actor> actors;
    private final Map<Long, Acknowledgment> acknowledgments = new HashMap<>();
    private final Map<Long, Long> inherited = new HashMap<>();
    private final Map<Long, Long> own = new HashMap<>();
    private final Map<Long, Map<Actor, Report>> reports = new HashMap<>();

    private long latestTerm;
    private Set<Actor> inTime = Set.of();
    private boolean nobodyWasLate;
    private int writes;
    private int accepting;

    long acknowledged;

    /** Lost within the limit. */
    long lost;

    /** Given up by a call of acceptLoss or clear. */
    long accepted;

    /** The commits that have ended, so that any later scan sees what they did. */
    long scannable;

    /** Whether a late instance has used an old term. */
    boolean split;

    /** Whether a healing has had to do without an instance, which is the only reason for a lasting doubt. */
    boolean mayDoubt;

    int terms;

    Model(Clockwork clockwork, List<Actor> actors) {
        this.clockwork = clockwork;
        this.actors = actors;
    }

    boolean isFull() {
        return writes == Long.SIZE - 1;
    }

    long newWrite() {
        long write = 1L << writes++;
        accepted |= accepting > 0 ? write : 0;
        return write;
    }

    long started() {
        return (1L << writes) - 1;
    }

    void accepting(Runnable call) {
        accepted |= started();
        accepting++;
        try {
            call.run();
        } finally {
            accepting--;
        }
    }

    void acknowledge(Actor writer, long write) {
        Position at = writer.position();
        acknowledged |= write;
        writer.acknowledged |= write;
        acknowledgments.put(write, new Acknowledgment(writer, at));
        own.merge(at.term(), write, (one, other) -> one | other);
        used(writer, at.term());
    }

    void used(Actor actor, long term) {
        split |= term != latestTerm && isLate(actor);
    }

    private boolean isLate(Actor actor) {
        return !nobodyWasLate && !inTime.contains(actor);
    }

    /** Returns the writes that an instance in this term may not miss. */
    long owedIn(long term) {
        long owed = inherited.getOrDefault(term, 0L) | own.getOrDefault(term, 0L);
        return (split ? owed : owed | (acknowledged & ~lost)) & ~accepted;
    }

    /** Returns the writes that a copy at this position has seen. */
    long seenAt(Position at) {
        long seen = inherited.getOrDefault(at.term(), 0L);
        for (long rest = own.getOrDefault(at.term(), 0L); rest != 0; rest &= rest - 1) {
            long write = Long.lowestOneBit(rest);
            seen |= acknowledgments.get(write).by.number() <= at.number() ? write : 0;
        }
        return seen;
    }

    Board report(Actor actor, long healing, long since, Report report) {
        Map<Actor, Report> all = reports.computeIfAbsent(healing, first -> new HashMap<>());
        all.put(actor, report);
        return new Board(clockwork.now() - since, new HashMap<>(all));
    }

    void begin(Actor beginner, long term, Board board) {
        terms++;
        latestTerm = term;
        nobodyWasLate = board.age < GRACE;
        mayDoubt |= board.age >= PATIENCE + GRACE; // the furthest copy was not stored in time
        inTime = new HashSet<>();
        long reported = scannable;

        for (Map.Entry<Actor, Report> report : board.reports.entrySet()) {
            Actor actor = report.getKey();
            reported |= report.getValue().seen;
            if (actor.lastHealing == term) {
                inTime.add(actor);
            }
            if (board.age < PATIENCE && report.getValue().term == board.reports.get(beginner).term) {
                report.getValue().heard.forEach((other, time) -> {
                    if (clockwork.now() - time < PATIENCE) {
                        inTime.add(other);
                    }
                });
            }
        }
        inherited.put(term, reported);
        for (Actor actor : actors) {
            if (isLate(actor) || actor.stopped) {
                actor.missedHealings++;
                lost |= actor.acknowledged & ~reported;
            }
            mayDoubt |= terms > 1 && (isLate(actor) || actor.stopped || actor.filter == null);
        }
    }
}
