package io.tamis.journal;

import java.nio.LongBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The commits of gates that were announced and not yet settled. Each is known by its writer and that writer's number. */
final class Commits {
    /** Stands for all writers of format version 1, whose commits had no identity. */
    private static final long OLD_WRITER = 0;

    /** For each writer, the hashes by their commits' numbers. */
    private final Map<Long, Map<Long, Long>> writers = new TreeMap<>();

    /** No snapshot comes between the records of format version 1, so this needs no saving. */
    private long lastOldCommit;

    // Since this object was made. Any thread may read them.
    private final AtomicLong announced = new AtomicLong();
    private final AtomicLong settled = new AtomicLong();

    /** Returns a count of the commits that are under way now, and of those that begin later. */
    LongSupplier countFromNow() {
        long earlier = settled.get();
        return () -> announced.get() - earlier;
    }

    void announce(long writer, long commit, long hash) {
        if (writers.computeIfAbsent(writer, first -> new TreeMap<>()).put(commit, hash) == null) {
            announced.incrementAndGet();
        }
    }

    void settle(long writer, long commit) {
        writers.computeIfPresent(writer, (id, open) -> {
            if (open.remove(commit) != null) {
                settled.incrementAndGet();
            }
            return open.isEmpty() ? null : open;
        });
    }

    void announceOld(long hash) {
        announce(OLD_WRITER, ++lastOldCommit, hash);
    }

    void settleOld(long hash) {
        of(OLD_WRITER).entrySet().stream()
                .filter(commit -> commit.getValue() == hash)
                .findFirst()
                .ifPresent(commit -> settle(OLD_WRITER, commit.getKey()));
    }

    void forgetOld() {
        writers.remove(OLD_WRITER);
    }

    void addAll(Commits others) {
        others.writers.forEach((writer, open) -> addAll(writer, open));
    }

    void addAll(long writer, Map<Long, Long> open) {
        open.forEach((commit, hash) -> announce(writer, commit, hash));
    }

    Map<Long, Long> of(long writer) {
        return writers.getOrDefault(writer, Map.of());
    }

    /** Returns one hash for each commit. */
    List<Long> hashes() {
        return writers.values().stream().flatMap(open -> open.values().stream()).toList();
    }

    void writeTo(Longs out) {
        out.put(writers.size());
        writers.forEach((writer, open) -> out.put(writer).putMap(open));
    }

    Commits readFrom(LongBuffer in) {
        for (long left = in.get(); left > 0; left--) {
            addAll(in.get(), Longs.map(in));
        }
        return this;
    }
}
