package io.tamis.journal;

import io.tamis.journal.internal.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A shared store in memory that can lose its data as a server does. It passes the same contract as the one in Redis. */
final class MemoryServer implements Store.Shared {
    private static final long FIRST_MILLIS = 1_800_000_000_000L;

    /** What a dump or a replica holds. */
    static final class Data {
        private List<Entry> log = new ArrayList<>();
        private Map<Long, byte[]> posts = new TreeMap<>();
        private Position start = Position.NOWHERE;
        private Position snapshotAt = Position.NOWHERE;
        private byte[] snapshot = {};
        private long healing;
        private long replacedAt;
        private long backlog;
        private long skew;
        private boolean damaged;

        private Data copy() {
            Data copy = new Data();
            copy.log = new ArrayList<>(log);
            copy.posts = new TreeMap<>(posts);
            copy.start = start;
            copy.snapshotAt = snapshotAt;
            copy.snapshot = snapshot;
            copy.healing = healing;
            copy.replacedAt = replacedAt;
            copy.backlog = backlog;
            copy.skew = skew;
            copy.damaged = damaged;
            return copy;
        }
    }

    long clockAhead;
    int pageRecords = 4096;

    /** When the present healing began, by the clockwork. */
    long healingSince;

    private final Clockwork clockwork;
    private Data data = new Data();

    /** Whether the data comes from another process, and no step has noticed that yet. */
    private boolean restarted;

    MemoryServer(Clockwork clockwork) {
        this.clockwork = clockwork;
    }

    synchronized Data dump() {
        return data().copy();
    }

    synchronized void restartFrom(Data dump) {
        restoreUnnoticed(dump);
        restarted = data.start.term() != 0 || data.healing != 0;
    }

    /** Loses writes as a service would that was wrongly declared durable. */
    synchronized void restoreUnnoticed(Data dump) {
        data = dump.copy();
    }

    synchronized void flush() {
        restartFrom(new Data());
    }

    /** Loses a part of the journal. */
    synchronized void evict() {
        flush();
        data.damaged = true;
        restarted = true;
    }

    synchronized byte[] snapshotBytes() {
        return data.snapshot;
    }

    synchronized int records() {
        return data.log.size();
    }

    private Data data() {
        if (restarted) {
            restarted = false;
            heal();
        }
        return data;
    }

    private void heal() {
        data.healing = clockwork.random.nextLong(1, Long.MAX_VALUE);
        data.posts.clear();
        healingSince = clockwork.now();
    }

    private Position end() {
        List<Entry> log = data().log;
        return log.isEmpty() ? data.start : data.start.after(log.get(log.size() - 1));
    }

    private long clock() {
        return FIRST_MILLIS + TimeUnit.NANOSECONDS.toMillis(clockwork.now()) + clockAhead + data.skew;
    }

    private long now() {
        return Math.max(clock(), end().time() + (data.log.isEmpty() ? 1 : 0));
    }

    private Entry add(byte[] bytes) {
        Entry entry = new Entry(end().number() + 1, now(), ByteBuffer.wrap(bytes));
        data.skew += entry.time() - clock();
        data.log.add(entry);
        data.backlog += bytes.length;
        return entry;
    }

    private Page page(Reach reach, List<Entry> entries) {
        return new Page(reach, entries, end(), data.healing, now(), data.backlog);
    }

    @Override
    public synchronized Page read(Position after, int maxBytes) {
        Position end = end();
        if (end.term() == 0 || after.term() != end.term() || after.number() > end.number()) {
            return page(data.damaged ? Reach.DAMAGED : Reach.UNKNOWN, List.of());
        }
        int from = (int) (after.number() - data.start.number());
        if (from < 0) {
            return page(Reach.TRIMMED, List.of());
        }
        if (after.time()
                != (from == 0 ? data.start.time() : data.log.get(from - 1).time())) {
            return page(Reach.UNKNOWN, List.of());
        }
        List<Entry> entries = new ArrayList<>();
        long bytes = 0;
        for (Entry entry : data.log.subList(from, data.log.size())) {
            bytes += entry.data().remaining();
            if (bytes > maxBytes || entries.size() == pageRecords) {
                return page(Reach.MORE, entries);
            }
            entries.add(entry);
        }
        return page(Reach.END, entries);
    }

    @Override
    public synchronized Page append(Position after, int maxBytes, long time, byte[] bytes) {
        Page page = read(after, maxBytes);
        if (page.reach() != Reach.END || page.healing() != 0 || after.number() < data.replacedAt) {
            return page;
        }
        for (Entry entry : page.entries()) {
            if (entry.data().remaining() >= WRITER_BYTES
                    && entry.data().slice(0, WRITER_BYTES).equals(ByteBuffer.wrap(bytes, 0, WRITER_BYTES))) {
                return page;
            }
        }
        page.entries().add(add(bytes));
        return page(Reach.END, page.entries());
    }

    @Override
    public synchronized Optional<Snapshot> snapshot() {
        if (end().term() == 0) {
            return Optional.empty();
        }
        byte[] bytes = data.snapshot;
        return Optional.of(new Snapshot(
                data.snapshotAt, data.replacedAt, 0, "the snapshot", bytes.length, new ByteArrayInputStream(bytes)));
    }

    @Override
    public synchronized Optional<Position> placeBefore(long time) {
        Position place = data().start;
        if (place.term() == 0 || (place.number() > 0 && place.time() >= time)) {
            return Optional.empty();
        }
        for (Entry entry : data.log) {
            place = entry.time() < time ? place.after(entry) : place;
        }
        return Optional.of(place);
    }

    @Override
    public Result begin(Position start, Content content) throws IOException {
        return upload(start, content, () -> start.term() == data().healing ? Result.STORED : Result.OUTDATED, () -> {
            data = new Data();
            data.start = start;
        });
    }

    @Override
    public Result compact(Position at, long keepFrom, Content content) throws IOException {
        Supplier<Result> verdict =
                () -> goesOn(at) && at.number() >= data.replacedAt && at.number() > data.snapshotAt.number()
                        ? Result.STORED
                        : Result.OUTDATED;
        return upload(at, content, verdict, () -> {
            while (data.log.get(0).number() <= data.snapshotAt.number()
                    && data.log.get(0).time() < keepFrom) {
                data.start = data.start.after(data.log.remove(0));
            }
            data.backlog = 0;
        });
    }

    @Override
    public Result replace(Position from, long seen, Content content) throws IOException {
        Supplier<Result> verdict = () -> {
            if (!goesOn(from) || from.number() < data.start.number()) {
                return Result.OUTDATED;
            }
            return seen < data.replacedAt ? Result.BUSY : Result.STORED;
        };
        return upload(
                from, content, verdict, () -> data.replacedAt = add(new byte[0]).number());
    }

    private boolean goesOn(Position at) {
        return data().healing == 0 && at.term() == data.start.term();
    }

    /** Others may use the server while the content is written. */
    private Result upload(Position at, Content content, Supplier<Result> verdict, Runnable commit) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        content.writeTo(out);
        synchronized (this) {
            Result result = verdict.get();
            if (result == Result.STORED) {
                commit.run();
                data.snapshot = out.toByteArray();
                data.snapshotAt = at;
            }
            return result;
        }
    }

    @Override
    public synchronized void doubt(long term) {
        if (term == (data().healing != 0 ? data.healing : data.start.term())) {
            heal();
        }
    }

    @Override
    public synchronized Optional<List<byte[]>> post(long term, long id, byte[] message) {
        if (term != data().healing) {
            return Optional.empty();
        }
        data.posts.put(id, message);
        return Optional.of(List.copyOf(data.posts.values()));
    }

    @Override
    public void close() {}
}
