package io.tamis.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.NewerFormatException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * The file that says which files of a folder are the journal. Renaming a new one over it is the one step that makes a
 * snapshot count. docs/journal-format.md has the layout.
 *
 * @param position where the snapshot stands
 * @param sealed the number of a record that is known to be on the disk. A log that ends before it is damaged
 * @param segments the files of the log, oldest first. The last was begun with the snapshot, and shares its serial number
 */
record FolderHead(int version, Position position, long oldEpoch, long replacedAt, long sealed, List<Segment> segments) {
    static final String NAME = "head";
    static final int VERSION = 2;

    private static final byte[] MAGIC = "TAMISJNL".getBytes(US_ASCII);
    private static final int FIXED_BYTES = MAGIC.length + Integer.BYTES + 6 * Long.BYTES + Integer.BYTES;
    private static final int SEGMENT_BYTES = 3 * Long.BYTES;
    private static final int MAX_BYTES = 64 << 20;

    /** A file of the log, with the number and the time of the record before its first. */
    record Segment(long serial, long number, long time) {
        String logName() {
            return "log-" + serial;
        }

        String snapshotName() {
            return "snapshot-" + serial + ".tamis";
        }
    }

    Segment newest() {
        return segments.get(segments.size() - 1);
    }

    Position startOf(Segment segment) {
        return new Position(position.term(), segment.number, segment.time);
    }

    Set<String> names() {
        Set<String> names = new HashSet<>(Set.of(newest().snapshotName()));
        segments.forEach(segment -> names.add(segment.logName()));
        return names;
    }

    static FolderHead first(Position start) {
        return new FolderHead(VERSION, start, 0, 0, 0, List.of(new Segment(1, start.number(), start.time())));
    }

    /** Returns the head of a new snapshot, with the segments from the oldest one on, and a new one at the log's end. */
    FolderHead next(Position snapshot, long replaced, Segment oldest, Position end) {
        List<Segment> kept = new ArrayList<>(segments.subList(segments.indexOf(oldest), segments.size()));
        kept.add(new Segment(newest().serial + 1, end.number(), end.time()));
        return new FolderHead(VERSION, snapshot, oldEpoch, replaced, sealed, kept);
    }

    FolderHead sealedAt(long number) {
        return new FolderHead(VERSION, position, oldEpoch, replacedAt, number, segments);
    }

    byte[] toBytes() {
        byte[] bytes = new byte[FIXED_BYTES + SEGMENT_BYTES * segments.size()];
        ByteBuffer out = Longs.wrap(bytes);
        out.put(MAGIC).putInt(VERSION).putLong(position.term()).putLong(oldEpoch);
        out.putLong(position.number())
                .putLong(position.time())
                .putLong(replacedAt)
                .putLong(sealed);
        for (Segment segment : segments) {
            out.putLong(segment.serial).putLong(segment.number).putLong(segment.time);
        }
        out.putInt(check(bytes));
        return bytes;
    }

    static FolderHead read(Path file) throws IOException {
        long size = Files.size(file);
        if (size < FIXED_BYTES || size > MAX_BYTES) {
            throw damaged(file, "it is not the head of a journal");
        }
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer in = Longs.wrap(bytes);
        if (!Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                || in.getInt(in.limit() - Integer.BYTES) != check(bytes)) {
            throw damaged(file, "it is damaged, or is not the head of a journal");
        }
        int version = in.position(MAGIC.length).getInt();
        if (version > VERSION) {
            throw new NewerFormatException(file + ": the journal has format version " + version
                    + ", and this release reads up to " + VERSION + ". Upgrade io.tamis:tamis-journal.");
        }
        long term = in.getLong();
        long oldEpoch = in.getLong();
        Position position = new Position(term, in.getLong(), in.getLong());
        long replacedAt = in.getLong();
        long sealed = version == 1 ? 0 : in.getLong();
        List<Segment> segments = new ArrayList<>();
        while (in.remaining() > SEGMENT_BYTES) {
            segments.add(new Segment(in.getLong(), in.getLong(), in.getLong()));
        }
        if (segments.isEmpty() || segments.get(0).number > position.number()) {
            throw damaged(file, "it names no log for its snapshot");
        }
        return new FolderHead(version, position, oldEpoch, replacedAt, sealed, segments);
    }

    static IOException damaged(Path file, String what) {
        return new DamagedFilterException(
                file + ": " + what + ". Keys would be lost, so the journal is refused. Restore its folder"
                        + " from a backup, or delete the folder and add the keys again.");
    }

    private static int check(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, bytes.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
