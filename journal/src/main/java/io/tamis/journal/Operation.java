package io.tamis.journal;

import io.tamis.journal.internal.Store.Entry;
import io.tamis.spi.DamagedFilterException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * One step as the log has it. A record is the operations that shared an append, one after the other, in little-endian
 * order:
 *
 * <pre>
 * | kind: 1 byte | count: 4 | count values of 8 bytes |
 * </pre>
 */
final class Operation {
    /** The order is part of the format: a kind is stored as its index. The old kinds are those of version 1. */
    enum Kind {
        /** Hashes. */
        ADD(1, true),
        OLD_ADD_IF_ABSENT(1, true),
        /** An epoch, which the count leaves out, and a hash. */
        OLD_REMOVE(2, true),
        OLD_ANNOUNCE(1, true),
        OLD_SETTLE(1, false),
        /** {@link JournalClock#step()}, for the next process that opens a folder. */
        CLOCK_STEP(1, false),
        /** Begins every record: the id of the instance, and its own count of the records that it has offered. */
        WRITER(2, false),
        ADD_IF_ABSENT(1, true),
        REMOVE(1, true),
        /** A gate's add, before its commit: the hash, and the writer's number for that commit. */
        ANNOUNCE(2, true),
        /** Pairs of a hash and a number, whose commits have ended. */
        SETTLE(2, false),
        /** A sign of life. It takes the instances off the list that have logged nothing since the record of this number. */
        HEARTBEAT(1, false),
        LEAVE(0, false),
        /** Keeps the log from this record on, for a replacement. */
        PIN(0, true),
        /** Asks to be the one that rebuilds, {@link Ledger#IF_NOBODY_DOES} or {@link Ledger#IN_ANY_CASE}. */
        BEGIN_REBUILD(1, false),
        END_REBUILD(0, false),
        /** A gate has found a key in its store that the filter lacks. */
        DISTRUST(0, false),
        ACCEPT_LOSS(0, true);

        private final int fewestValues;

        /** Whether a caller relies on it, so that the journal is in doubt if it is lost. */
        final boolean isWrite;

        Kind(int fewestValues, boolean isWrite) {
            this.fewestValues = fewestValues;
            this.isWrite = isWrite;
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    final Kind kind;
    final long[] values;

    Operation(Kind kind, long... values) {
        this.kind = kind;
        this.values = values;
    }

    static byte[] encode(List<Operation> operations) {
        int size = 0;
        for (Operation operation : operations) {
            size += HEADER_BYTES + Long.BYTES * operation.values.length;
        }
        byte[] bytes = new byte[size];
        ByteBuffer out = Longs.wrap(bytes);
        for (Operation operation : operations) {
            out.put((byte) KINDS.indexOf(operation.kind)).putInt(operation.values.length);
            out.asLongBuffer().put(operation.values);
            out.position(out.position() + Long.BYTES * operation.values.length);
        }
        return bytes;
    }

    static List<Operation> decode(Entry entry) throws IOException {
        ByteBuffer in = entry.data().duplicate().order(ByteOrder.LITTLE_ENDIAN);
        List<Operation> operations = new ArrayList<>();
        while (in.hasRemaining()) {
            require(in.remaining() >= HEADER_BYTES, entry);
            int code = Byte.toUnsignedInt(in.get());
            require(code < KINDS.size(), entry);
            Kind kind = KINDS.get(code);
            int count = in.getInt() + (kind == Kind.OLD_REMOVE ? 1 : 0);
            require(count >= kind.fewestValues && count <= in.remaining() / Long.BYTES, entry);
            long[] values = new long[count];
            in.asLongBuffer().get(values);
            in.position(in.position() + Long.BYTES * count);
            operations.add(new Operation(kind, values));
        }
        return operations;
    }

    private static void require(boolean wellFormed, Entry entry) throws IOException {
        if (!wellFormed) {
            throw new DamagedFilterException("record " + entry.number()
                    + " of the journal is damaged, or was written by a newer release of tamis-journal.");
        }
    }
}
