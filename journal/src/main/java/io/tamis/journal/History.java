package io.tamis.journal;

import io.tamis.journal.internal.Store.Position;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The writes that a copy answers for: the position of the last one in each recent term. A term's log is one line and starts
 * from one snapshot, so a copy that has another's latest write has all of that one's writes.
 */
final class History {
    /** An instance that sleeps through more terms than this is taken to have lost writes. */
    private static final int MAX_TERMS = 256;

    private final Deque<Position> lastWrites = new ArrayDeque<>();

    void note(Position write) {
        if (latest().term() == write.term() && !lastWrites.isEmpty()) {
            lastWrites.removeLast();
        } else if (lastWrites.size() == MAX_TERMS) {
            lastWrites.removeFirst();
        }
        lastWrites.addLast(write);
    }

    /** Returns the latest write, or {@link Position#NOWHERE} if the filter is as it was created. */
    Position latest() {
        return lastWrites.isEmpty() ? Position.NOWHERE : lastWrites.getLast();
    }

    boolean contains(Position write) {
        return write.equals(Position.NOWHERE) || lastWrites.stream().anyMatch(last -> reaches(last, write));
    }

    /** The time gives away a log that was rolled back unnoticed and has grown again. */
    static boolean reaches(Position later, Position earlier) {
        return later.term() == earlier.term() && later.number() >= earlier.number() && later.time() >= earlier.time();
    }

    boolean wentThrough(long term) {
        return lastWrites.stream().anyMatch(last -> last.term() == term);
    }

    void writeTo(Longs out) {
        out.put(lastWrites.size());
        lastWrites.forEach(out::put);
    }

    void readFrom(LongBuffer in) {
        for (long left = in.get(); left > 0; left--) {
            lastWrites.add(Longs.position(in));
        }
    }
}
