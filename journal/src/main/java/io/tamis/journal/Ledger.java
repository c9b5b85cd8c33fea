package io.tamis.journal;

import io.tamis.journal.internal.Store.Position;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * The replicated state beside the filter: which instances are open, which commits and rebuilds are under way, and how far
 * back the log is needed. It follows from the records alone, so it goes on unchanged through a replacement.
 */
final class Ledger {
    static final long UNKNOWN = -1;

    // The values with which an instance asks to rebuild.
    static final long IF_NOBODY_DOES = 0;
    static final long IN_ANY_CASE = 1;

    private static final long PIN_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** A pin stands for those that follow it within this time too, so that they can't pile up. */
    private static final long PIN_SPACING_MILLIS = TimeUnit.MINUTES.toMillis(1);

    /** Processes that never close and end before their fourth heartbeat take nobody off the list. */
    private static final int MAX_MEMBERS = 10_000;

    /** An open instance: the number of its last record, and its own count for that record. */
    private record Member(long number, long sequence) {}

    final History history = new History();
    final Commits commits = new Commits();

    private final Map<Long, Member> members = new TreeMap<>();

    /** When each writer began its rebuild. */
    private final Map<Long, Long> rebuilds = new TreeMap<>();

    private final Deque<Long> pins = new ArrayDeque<>();
    private long lastPin;

    /** The number of the last record that is accounted for. */
    private long number;

    /** The only field that threads read outside a round. */
    private volatile boolean hasRebuilder;

    /** Accounts for a record, unless it has already. */
    void apply(Position at, List<Operation> operations) {
        if (at.number() <= number) {
            return;
        }
        number = at.number();
        if (operations.isEmpty()) { // a replacement
            history.note(at);
            pins.clear();
        }
        long writer = 0;
        for (Operation operation : operations) {
            if (operation.kind == Operation.Kind.WRITER) {
                writer = operation.values[0];
            } else if (operation.kind.isWrite) {
                history.note(at);
            }
            apply(operation, writer, at.time());
        }
        hasRebuilder = !rebuilds.isEmpty();
    }

    private void apply(Operation operation, long writer, long time) {
        long[] values = operation.values;
        switch (operation.kind) {
            case WRITER -> list(writer, values[1]);
            case HEARTBEAT -> {
                members.values().removeIf(member -> member.number < values[0]);
                rebuilds.keySet().retainAll(members.keySet());
            }
            case LEAVE -> unlist(writer);
            case ANNOUNCE -> commits.announce(writer, values[1], values[0]);
            case SETTLE -> {
                for (int i = 0; i < values.length / 2; i++) {
                    commits.settle(writer, values[2 * i + 1]);
                }
            }
            case OLD_ANNOUNCE -> commits.announceOld(values[0]);
            case OLD_SETTLE -> LongStream.of(values).forEach(commits::settleOld);
            case PIN -> pin(time);
            case BEGIN_REBUILD -> {
                if (values[0] == IN_ANY_CASE || rebuilds.isEmpty()) {
                    rebuilds.putIfAbsent(writer, time);
                }
            }
            case END_REBUILD -> rebuilds.remove(writer);
            default -> {}
        }
    }

    private void list(long writer, long sequence) {
        members.put(writer, new Member(number, sequence));
        if (members.size() > MAX_MEMBERS) {
            unlist(Collections.min(members.entrySet(), Comparator.comparingLong(member -> member.getValue().number))
                    .getKey());
        }
    }

    void listAll(Set<Long> writers) {
        writers.forEach(writer -> members.putIfAbsent(writer, new Member(number, UNKNOWN)));
    }

    private void unlist(long writer) {
        members.remove(writer);
        rebuilds.remove(writer);
    }

    private void pin(long time) {
        lastPin = time;
        pins.removeIf(pin -> hasExpired(pin, time));
        if (pins.isEmpty() || time - pins.getLast() >= PIN_SPACING_MILLIS) {
            pins.addLast(time);
        }
    }

    private static boolean hasExpired(long pin, long now) {
        return now - pin > PIN_MILLIS + PIN_SPACING_MILLIS;
    }

    /** Starts a term with these instances on the list. No pin or rebuild outlasts a doubt. */
    void beginTerm(Position start, Set<Long> survivors) {
        number = start.number();
        history.note(start);
        Map<Long, Member> listed = new HashMap<>();
        survivors.forEach(writer -> listed.put(writer, new Member(number, lastSequenceOf(writer))));
        members.clear();
        members.putAll(listed);
        rebuilds.clear();
        pins.clear();
    }

    /** Forgets the processes that had a folder before this one. In format version 1 they settled no commit. */
    void unlistAll() {
        members.clear();
        rebuilds.clear();
        hasRebuilder = false;
        commits.forgetOld();
    }

    Set<Long> members() {
        return members.keySet();
    }

    /** Returns the writer's own count for its last record, or {@link #UNKNOWN}. */
    long lastSequenceOf(long writer) {
        Member member = members.get(writer);
        return member == null ? UNKNOWN : member.sequence;
    }

    Set<Long> rebuilders() {
        return rebuilds.keySet();
    }

    boolean hasRebuilder() {
        return hasRebuilder;
    }

    long lastPin() {
        return lastPin;
    }

    /** Returns the time of the oldest record that a replacement may still need. */
    long neededFrom(long now) {
        return LongStream.concat(
                        pins.stream().mapToLong(Long::longValue).filter(pin -> !hasExpired(pin, now)),
                        rebuilds.values().stream().mapToLong(Long::longValue))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    Ledger copy() {
        Longs out = new Longs();
        writeTo(out);
        return read(Longs.reading(out.toBytes()));
    }

    void writeTo(Longs out) {
        out.put(number, lastPin).putList(pins).putMap(rebuilds);
        history.writeTo(out);
        out.put(members.size());
        members.forEach((writer, member) -> out.put(writer, member.number, member.sequence));
        commits.writeTo(out);
    }

    static Ledger read(LongBuffer in) {
        Ledger ledger = new Ledger();
        ledger.number = in.get();
        ledger.lastPin = in.get();
        Longs.list(in, ledger.pins);
        ledger.rebuilds.putAll(Longs.map(in));
        ledger.hasRebuilder = !ledger.rebuilds.isEmpty();
        ledger.history.readFrom(in);
        for (long left = in.get(); left > 0; left--) {
            ledger.members.put(in.get(), new Member(in.get(), in.get()));
        }
        ledger.commits.readFrom(in);
        return ledger;
    }
}
