package io.tamis.journal;

import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Position;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * This instance's writes that are not yet in its copy. A write is offered to the store until its record turns up in the log.
 * That stores it once, because the store refuses a record whose writer has not read all of its own earlier ones.
 */
final class Outbox {
    /** How many unanswered offers are remembered, and how many failed calls. */
    static final int REMEMBERED = 1024;

    private final long writer;

    /** The writes whose callers are waiting. */
    private final Set<Write> waiting = new LinkedHashSet<>();

    /** The writes of each record that may yet turn up, by this instance's count. */
    private final NavigableMap<Long, List<Write>> offers = new TreeMap<>();

    private long sequence;

    Outbox(long writer) {
        this.writer = writer;
    }

    synchronized void add(Write write) {
        write.failure = null;
        waiting.add(write);
    }

    synchronized void withdraw(Write write) {
        waiting.remove(write);
    }

    synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Returns the operations of a record that is to follow the copy's position: about one piece of the waiting writes. */
    synchronized List<Operation> offer(Copy copy, Object journal) {
        List<Operation> operations = new ArrayList<>();
        operations.add(new Operation(Kind.WRITER, writer, ++sequence));
        List<Write> writes = new ArrayList<>();
        waiting.removeIf(write -> write.isOver() || endsUnlogged(write, copy, journal));
        int values = 0;
        for (Write write : waiting) {
            values += write.operation.values.length;
            if (values > Write.PIECE) {
                break;
            }
            write.offered = true;
            writes.add(write);
            operations.add(write.operation);
        }
        if (!writes.isEmpty()) {
            offers.put(sequence, writes);
        }
        if (offers.size() > REMEMBERED) {
            markUnseen(offers.pollFirstEntry().getValue());
        }
        return operations;
    }

    /** The store takes no record across a replacement or a healing, so what holds for this copy holds for the record. */
    private static boolean endsUnlogged(Write write, Copy copy, Object journal) {
        if (write.operation.kind == Kind.REMOVE && write.epoch == Write.ANY_EPOCH) {
            write.epoch = copy.status().epoch();
        }
        if (write.hasher != null && !copy.hashesLike(write.hasher)) {
            write.outcome = new Outcome(0, JournalLostException.createdAnew(journal));
        } else if (write.epoch != Write.ANY_EPOCH
                && write.epoch != copy.status().epoch()) {
            write.outcome = Outcome.NO;
        }
        return write.isOver();
    }

    /** Hands the outcomes of a record to its writes, and tells whether it is the last that this instance offered. */
    synchronized boolean confirm(List<Operation> operations, List<Outcome> outcomes, Position at) {
        Operation first = operations.get(0);
        if (first.kind != Kind.WRITER || first.values[0] != writer) {
            return false;
        }
        List<Write> writes = offers.getOrDefault(first.values[1], List.of());
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            write.position = at;
            write.outcome = outcomes.get(i + 1);
            waiting.remove(write);
        }
        offers.clear(); // all were made before this record was read, so the store refuses them from now on
        return first.values[1] == sequence;
    }

    /** Follows the load of a snapshot, which may cover one of the offers. */
    synchronized void skipTo(Ledger ledger) {
        long last = ledger.lastSequenceOf(writer);
        offers.forEach((offer, writes) -> {
            if (offer == last || last == Ledger.UNKNOWN) {
                markUnseen(writes);
            }
        });
    }

    /** Any other write may be repeated. A second remove could take another key's entry. */
    private static void markUnseen(List<Write> writes) {
        for (Write write : writes) {
            write.unseen = true;
            if (write.operation.kind == Kind.REMOVE) {
                write.outcome = Outcome.YES;
            }
        }
    }

    synchronized void failAll(RuntimeException failure) {
        waiting.forEach(write -> write.failure = failure);
        waiting.clear();
    }
}
