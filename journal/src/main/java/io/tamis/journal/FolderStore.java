package io.tamis.journal;

import io.tamis.journal.FolderHead.Segment;
import io.tamis.journal.internal.Store;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files of a {@link FileJournal}. Its {@link FolderHead} says which of them count. */
final class FolderStore implements Store {
    /** Where in a file the record after {@code number} starts. */
    private record Cursor(Segment segment, long number, long offset) {}

    private final Folder folder;
    private final boolean sync;

    /** Both are null until the journal has been created. */
    private @Nullable FolderHead head;

    private @Nullable LogWriter log;

    private Position end = Position.NOWHERE;

    /** Where the last page ended, so that reading on need not search. */
    private @Nullable Cursor cursor;

    /** Set when it is no longer known what the disk holds. Opening the journal again finds that out. */
    private @Nullable Exception failure;

    private boolean closed;

    private FolderStore(Folder folder, boolean sync) {
        this.folder = folder;
        this.sync = sync;
    }

    static FolderStore open(Path path, boolean sync) throws IOException {
        FolderStore store = new FolderStore(Folder.lock(path), sync);
        try {
            store.recover();
            return store;
        } catch (IOException | RuntimeException failure) {
            store.failure = failure;
            try (store) {
                throw failure;
            }
        }
    }

    private synchronized void recover() throws IOException {
        Path headFile = folder.resolve(FolderHead.NAME);
        if (Files.notExists(headFile)) {
            requireUnused(headFile);
            folder.deleteUnfinished();
            return;
        }
        FolderHead found = FolderHead.read(headFile);
        for (String name : found.names()) {
            if (Files.notExists(folder.resolve(name))) {
                throw FolderHead.damaged(folder.resolve(name), "the file is missing");
            }
        }
        List<Segment> segments = found.segments();
        long wholeBytes = 0;
        for (int i = 0; i < segments.size(); i++) {
            long mustReach = i + 1 < segments.size() ? segments.get(i + 1).number() : found.sealed();
            wholeBytes = verify(found, segments.get(i), mustReach);
        }
        setAside(found.newest().logName(), wholeBytes);
        log = new LogWriter(folder.resolve(found.newest().logName()), wholeBytes);
        // A killed process may have left a record or a rename unsynced, and lookups are about to rely on them.
        log.sync();
        folder.sync();
        head = found;
        if (found.version() < FolderHead.VERSION || found.sealed() < end.number()) {
            seal(); // its version keeps older releases away from the records that follow
        }
        folder.deletePartsBut(found.names());
        folder.deleteUnfinished();
    }

    /** Without a head, the folder may hold only what a crash during its creation leaves. */
    private void requireUnused(Path headFile) throws IOException {
        Segment first = new Segment(1, 0, 0);
        for (String name : folder.parts()) {
            boolean emptyLog = name.equals(first.logName()) && Files.size(folder.resolve(name)) == 0;
            if (!emptyLog && !name.equals(first.snapshotName())) {
                throw FolderHead.damaged(headFile, "the file is missing");
            }
        }
    }

    /** Returns where the file's last whole record ends. */
    private long verify(FolderHead of, Segment segment, long mustReach) throws IOException {
        end = of.startOf(segment);
        try (LogFile file = reader(new Cursor(segment, segment.number(), 0))) {
            for (Entry entry = file.next(); entry != null; entry = file.next()) {
                end = end.after(entry);
            }
            if (end.number() < mustReach) {
                throw file.damaged();
            }
            return file.offset();
        }
    }

    /** What looks like an unfinished write might be damage, so its bytes are kept. */
    private void setAside(String logName, long from) throws IOException {
        Path file = folder.resolve(logName);
        long bytes = Files.size(file) - from;
        if (bytes == 0) {
            return;
        }
        int serial = 1;
        while (Files.exists(folder.resolve("dropped-" + serial))) {
            serial++;
        }
        folder.write("dropped-" + serial, out -> {
            try (InputStream in = new FileInputStream(file.toFile())) {
                in.skipNBytes(from);
                in.transferTo(out);
            }
        });
        Replica.LOG.log(
                Level.WARNING,
                "{0}: moved an incomplete last record of {1} bytes to dropped-{2}.",
                file,
                bytes,
                serial);
    }

    private LogFile reader(Cursor from) throws IOException {
        return new LogFile(folder.resolve(from.segment.logName()), end.term(), from.offset, from.number);
    }

    @Override
    public synchronized Optional<Snapshot> snapshot() throws IOException {
        FolderHead present = head();
        Path file = folder.resolve(present.newest().snapshotName());
        return Optional.of(new Snapshot(
                present.position(),
                present.replacedAt(),
                present.oldEpoch(),
                file.toString(),
                Files.size(file),
                new FileInputStream(file.toFile())));
    }

    @Override
    public synchronized Optional<Position> placeBefore(long time) throws IOException {
        Position place = head().startOf(lastSegment(segment -> segment.time() < time));
        if (place.number() > 0 && place.time() >= time) {
            return Optional.empty();
        }
        while (place.number() < end.number()) {
            for (Entry entry : entriesAfter(place.number(), MAX_RECORD_BYTES)) {
                if (entry.time() >= time) {
                    return Optional.of(place);
                }
                place = place.after(entry);
            }
        }
        return Optional.of(place);
    }

    /** Returns the last segment that passes the test, or else the first of all. */
    private Segment lastSegment(Predicate<Segment> test) throws IOException {
        List<Segment> segments = head().segments();
        return segments.stream().filter(test).reduce(segments.get(0), (earlier, later) -> later);
    }

    @Override
    public synchronized Page read(Position after, int maxBytes) throws IOException {
        requireUsable();
        if (head == null || after.term() != end.term()) {
            return page(Reach.UNKNOWN, List.of());
        }
        if (after.number() < head.segments().get(0).number()) {
            return page(Reach.TRIMMED, List.of());
        }
        List<Entry> entries = after.number() == end.number() ? List.of() : entriesAfter(after.number(), maxBytes);
        return page(after.number() + entries.size() == end.number() ? Reach.END : Reach.MORE, entries);
    }

    private Page page(Reach reach, List<Entry> entries) {
        return new Page(reach, entries, end, 0, end.time(), log == null ? 0 : log.length());
    }

    /** Returns at least one record, all from one file. */
    private List<Entry> entriesAfter(long number, int maxBytes) throws IOException {
        Segment segment = lastSegment(candidate -> candidate.number() <= number);
        Cursor from = cursor != null && cursor.number == number && cursor.segment.equals(segment)
                ? cursor
                : new Cursor(segment, segment.number(), 0);
        List<Entry> entries = new ArrayList<>();
        try (LogFile file = reader(from)) {
            long pageStart = from.offset;
            for (Entry entry; file.offset() - pageStart <= maxBytes && (entry = file.next()) != null; ) {
                if (entry.number() > number) {
                    entries.add(entry);
                } else {
                    pageStart = file.offset();
                }
            }
            if (entries.isEmpty()) {
                throw file.damaged();
            }
            cursor = new Cursor(segment, number + entries.size(), file.offset());
        }
        return entries;
    }

    /** There is one writer, and only a replacement can come between its records. */
    @Override
    public synchronized Page append(Position after, int maxBytes, long time, byte[] data) throws IOException {
        if (!after.equals(end)) {
            return read(after, maxBytes);
        }
        requireUsable();
        Entry entry = new Entry(end.number() + 1, Math.max(end.time(), time), ByteBuffer.wrap(data));
        try {
            Objects.requireNonNull(log).append(LogFile.frame(end.term(), entry), sync);
        } catch (UnknownOutcomeException unknown) {
            failure = unknown;
            throw unknown;
        }
        end = end.after(entry);
        return page(Reach.END, List.of(entry));
    }

    @Override
    public synchronized Result begin(Position start, Content content) throws IOException {
        requireUsable();
        install(FolderHead.first(start), content, start, new byte[0]);
        return Result.STORED;
    }

    @Override
    public synchronized Result compact(Position at, long keepFrom, Content content) throws IOException {
        FolderHead old = head();
        if (at.number() <= old.position().number() || at.number() < old.replacedAt()) {
            return Result.OUTDATED;
        }
        Segment oldest =
                lastSegment(segment -> segment.number() <= old.position().number() && segment.time() < keepFrom);
        install(old.next(at, old.replacedAt(), oldest, end), content, end, new byte[0]);
        return Result.STORED;
    }

    @Override
    public synchronized Result replace(Position from, long seen, Content content) throws IOException {
        FolderHead old = head();
        Segment oldest = old.segments().get(0);
        if (from.number() < oldest.number()) {
            return Result.OUTDATED;
        }
        if (seen < old.replacedAt()) {
            return Result.BUSY;
        }
        Entry mark = new Entry(end.number() + 1, end.time(), ByteBuffer.allocate(0));
        install(old.next(from, mark.number(), oldest, end), content, end.after(mark), LogFile.frame(end.term(), mark));
        return Result.STORED;
    }

    /** Writes a snapshot and begins a log file. Until the head is replaced, a crash leaves the journal as it was. */
    private void install(FolderHead next, Content content, Position newEnd, byte[] records) throws IOException {
        Segment segment = next.newest();
        try {
            if (log != null) {
                log.sync();
            }
            folder.write(segment.snapshotName(), content::writeTo);
            folder.write(segment.logName(), out -> out.write(records));
            writeHead(next.sealedAt(newEnd.number()));
        } catch (IOException | RuntimeException cause) {
            if (failure == null) {
                folder.deletePartsBut(head == null ? Set.of() : head.names());
            }
            throw cause;
        }
        end = newEnd;
        try (LogWriter unused = log) {
            log = new LogWriter(folder.resolve(segment.logName()), records.length);
        } catch (IOException cause) {
            failure = cause;
            throw cause;
        }
        folder.deletePartsBut(next.names());
    }

    private void writeHead(FolderHead next) throws IOException {
        try {
            folder.write(FolderHead.NAME, out -> out.write(next.toBytes()));
        } catch (IOException cause) {
            // If the new head is in place, it is unknown which of the two a power cut would leave.
            failure = cause;
            Path file = folder.resolve(FolderHead.NAME);
            if (Objects.equals(head, Files.exists(file) ? FolderHead.read(file) : null)) {
                failure = null;
            }
            throw cause;
        }
        head = next;
    }

    /** Records that the log is whole up to its present end, so that damage there is not taken for an unfinished write. */
    private void seal() throws IOException {
        Objects.requireNonNull(log).sync();
        writeHead(Objects.requireNonNull(head).sealedAt(end.number()));
    }

    private FolderHead head() throws IOException {
        requireUsable();
        return Objects.requireNonNull(head, "the journal has not been created");
    }

    private void requireUsable() throws IOException {
        if (closed) {
            throw new IOException(this + " was closed. Open it again with FileJournal.open.");
        }
        if (failure != null) {
            throw new IOException(this + " must be closed and opened again, after: " + failure.getMessage(), failure);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (folder;
                LogWriter unused = log) {
            if (head != null && failure == null && head.sealed() < end.number()) {
                seal();
            }
        }
    }

    @Override
    public String toString() {
        return "the journal in " + folder;
    }
}
