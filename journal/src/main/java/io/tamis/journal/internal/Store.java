package io.tamis.journal.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Holds one snapshot, and a log of records that are numbered without gaps. Both are bytes to it: it knows nothing of
 * filters. Each method takes effect wholly or not at all, and is safe for any number of threads. Times are milliseconds
 * since 1970.
 *
 * <p>A log belongs to a <i>term</i>, which has a random id. Within a term no record is ever lost or changed. A folder has
 * only one term. A {@link Shared} store ends its term whenever it may have lost a record.
 */
public interface Store extends Closeable {
    /** The records of one writer begin with this many equal bytes, and those of different writers do not. */
    int WRITER_BYTES = 13;

    /** No record is as long. */
    int MAX_RECORD_BYTES = 4 << 20;

    /** A place in the log of a term, just after the record with this number and time. */
    record Position(long term, long number, long time) {
        public static final Position NOWHERE = new Position(0, 0, 0);

        public Position after(Entry entry) {
            return new Position(term, entry.number(), entry.time());
        }
    }

    /** A record. It is never older than the one before it, and a term's first is later than the term's start. */
    record Entry(long number, long time, ByteBuffer data) {}

    /** How far a {@link Page} reaches. */
    enum Reach {
        /** To the end of the log. */
        END,
        /** Not to the end: read on from its last record. */
        MORE,
        /** Nowhere, because the next record was trimmed. */
        TRIMMED,
        /** Nowhere, because the position is not in this log. */
        UNKNOWN,
        /** Nowhere, because only a part of the journal is left. */
        DAMAGED
    }

    /**
     * The records that follow a position.
     *
     * @param end where the log ends, or {@link Position#NOWHERE} if there is no journal that can be loaded
     * @param healing the term that is to follow this log's, if that has ended, or else 0
     * @param now the present time of a shared store
     * @param backlog about how many bytes have been logged since the last compaction
     */
    record Page(Reach reach, List<Entry> entries, Position end, long healing, long now, long backlog) {
        /** Returns the store's newest term, or 0 if it is empty. */
        public long term() {
            return healing != 0 ? healing : end.term();
        }
    }

    /**
     * A snapshot, to which the records after {@code position} are to be applied.
     *
     * @param replacedAt the number of the record that marks the latest replacement in this term, or 0
     * @param oldEpoch how often the filter was replaced under format version 1
     * @param source where the content lies, for messages
     * @param content for the caller to close. Reading it may fail once a newer snapshot has taken its place
     */
    record Snapshot(
            Position position, long replacedAt, long oldEpoch, String source, long bytes, InputStream content) {}

    /** Writes a snapshot. */
    interface Content {
        /** Returns about how many bytes it has. */
        long bytes();

        /** Writes all of it, and leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    /** How the storing of a snapshot ended. */
    enum Result {
        STORED,
        /** Another snapshot came between. A new attempt may succeed. */
        BUSY,
        /** The journal has moved on for good. */
        OUTDATED
    }

    /** Returns the next records, as far as they fit in about that many bytes. */
    Page read(Position after, int maxBytes) throws IOException;

    /**
     * Reads as {@link #read} does, and then stores a record and returns it as the last one. It stores nothing unless the
     * page reaches the end of a log whose term goes on, and holds neither a replacement nor a record of the same writer.
     * So a request that is repeated, or that arrives after a later one, does no harm.
     *
     * @param time the writer's time. A shared store takes its own instead
     * @throws IOException if it fails. A shared store may have stored the record all the same. A folder that can't rule
     *     that out throws {@code UnknownOutcomeException}
     */
    Page append(Position after, int maxBytes, long time, byte[] data) throws IOException;

    /** Returns the latest snapshot, if there is one. */
    Optional<Snapshot> snapshot() throws IOException;

    /** Returns the place before the first record of this time or later, unless such a record has been trimmed. */
    Optional<Position> placeBefore(long time) throws IOException;

    /** Begins the term of {@code start} with a snapshot and an empty log. In a shared store that ends its healing. */
    Result begin(Position start, Content content) throws IOException;

    /** Stores a newer snapshot, and trims the records that the one before it covered and that are older than keepFrom. */
    Result compact(Position at, long keepFrom, Content content) throws IOException;

    /**
     * Stores the snapshot of another filter, and appends an empty record that marks the replacement.
     *
     * @param from the records after this place are carried over, so none of them may have been trimmed
     * @param seen the number of the last record that the caller knows of. It must know of every earlier replacement
     */
    Result replace(Position from, long seen, Content content) throws IOException;

    /**
     * A store that several processes use, and that can lose records. When it finds that it may have, it ends its term. It
     * is then <i>healing</i>: its log can still be read but takes no record, until an instance {@linkplain #begin begins}
     * the next term.
     */
    interface Shared extends Store {
        /** Ends this term, if it is the newest, and starts to heal. For a store that is empty, the term is 0. */
        void doubt(long term) throws IOException;

        /**
         * Stores a message for the other instances, in place of an earlier one with that id.
         *
         * @return all messages of this healing, or nothing if the store is not healing towards this term
         */
        Optional<List<byte[]>> post(long term, long id, byte[] message) throws IOException;
    }
}
