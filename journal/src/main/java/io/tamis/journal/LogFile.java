package io.tamis.journal;

import static io.tamis.journal.Longs.wrap;
import static io.tamis.journal.internal.Store.MAX_RECORD_BYTES;

import io.tamis.journal.internal.Store.Entry;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file of the log, and frames the records that go into one. Numbers are little-endian.
 *
 * <pre>
 * | length: 4 bytes | number: 8 | time: 8 | check of the header: 4 | data: length | check of the data: 4 |
 * </pre>
 *
 * Each check is the CRC-32C of the journal's term and then the bytes, so a file of another journal fails it. The
 * header has its own, so that a damaged length is not mistaken for a record that a crash cut short.
 */
final class LogFile implements Closeable {
    private static final int CHECK_BYTES = Integer.BYTES;
    private static final int FIELD_BYTES = Integer.BYTES + 2 * Long.BYTES;
    private static final int HEADER_BYTES = FIELD_BYTES + CHECK_BYTES;

    private final Path path;
    private final long term;
    private final long length;
    private final DataInputStream in;
    private long offset;
    private long number;

    /** Reads from an offset, at which the record after {@code number} starts. */
    LogFile(Path path, long term, long offset, long number) throws IOException {
        this.path = path;
        this.term = term;
        this.length = Files.size(path);
        this.offset = offset;
        this.number = number;
        FileInputStream file = new FileInputStream(path.toFile());
        this.in = new DataInputStream(new BufferedInputStream(file, 1 << 16));
        in.skipNBytes(Math.min(offset, length));
    }

    static byte[] frame(long term, Entry entry) {
        int size = entry.data().remaining();
        byte[] bytes = new byte[HEADER_BYTES + size + CHECK_BYTES];
        ByteBuffer out = wrap(bytes);
        out.putInt(size).putLong(entry.number()).putLong(entry.time());
        out.putInt(check(term, out, 0, FIELD_BYTES));
        out.put(entry.data().duplicate());
        out.putInt(check(term, out, HEADER_BYTES, size));
        return bytes;
    }

    /** Returns where the last whole record ended. */
    long offset() {
        return offset;
    }

    /** Returns the next record, or null at the end of the file or at a last record that is torn. */
    @Nullable
    Entry next() throws IOException {
        long left = length - offset;
        if (left < HEADER_BYTES) {
            return null;
        }
        ByteBuffer header = wrap(in.readNBytes(HEADER_BYTES));
        if (!isHeader(header, 0)) {
            if (left > MAX_RECORD_BYTES || holdsHeader(wrap(in.readAllBytes()))) {
                throw damaged();
            }
            return null;
        }
        int size = header.getInt();
        if (header.getLong() != number + 1 || size < 0 || size > MAX_RECORD_BYTES) {
            throw damaged();
        }
        long whole = (long) HEADER_BYTES + size + CHECK_BYTES;
        if (whole > left) {
            return null;
        }
        byte[] bytes = new byte[size + CHECK_BYTES];
        in.readFully(bytes);
        ByteBuffer data = wrap(bytes);
        if (data.getInt(size) != check(term, data, 0, size)) {
            if (whole < left) {
                throw damaged();
            }
            return null;
        }
        offset += whole;
        return new Entry(++number, header.getLong(), data.limit(size));
    }

    /** After a power cut the last record may hold anything, but no later record follows it. */
    private boolean holdsHeader(ByteBuffer rest) {
        for (int at = 0; at + HEADER_BYTES <= rest.limit(); at++) {
            long ahead = rest.getLong(at + Integer.BYTES) - number;
            if (ahead > 0 && ahead < MAX_RECORD_BYTES && isHeader(rest, at)) {
                return true;
            }
        }
        return false;
    }

    private boolean isHeader(ByteBuffer bytes, int at) {
        return bytes.getInt(at + FIELD_BYTES) == check(term, bytes, at, FIELD_BYTES);
    }

    IOException damaged() {
        return FolderHead.damaged(path, "record " + (number + 1) + ", at byte " + offset + ", is damaged or missing");
    }

    private static int check(long term, ByteBuffer bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(wrap(new byte[Long.BYTES]).putLong(0, term));
        crc.update(bytes.slice(offset, length));
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
