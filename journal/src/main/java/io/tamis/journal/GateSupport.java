package io.tamis.journal;

import io.tamis.journal.Journal.Position;
import io.tamis.journal.Operation.Kind;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.gate.SharedFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * What a gate, and a save, need of a journaled filter.
 *
 * <p>A gate logs a key before it commits it to the store. So a rebuild must have, besides what its scan finds and what
 * is logged during the scan, the keys whose commits were under way on other instances when the scan began. To find
 * them, a gate logs an <i>announce</i> before each commit and a <i>settle</i> after it, and a rebuild takes the keys
 * that were announced in the last minute and not yet settled. A commit that takes half a minute or more announces its
 * key again when it ends, since a rebuild may have overlooked it.
 */
final class GateSupport implements SharedFilter {
    private static final Duration LOOK_BACK = Duration.ofMinutes(1);
    private static final Duration SLOW_COMMIT = LOOK_BACK.dividedBy(2);

    private final Replica replica;
    private final Writes writes;
    private final Replacements replacements;

    /** Keys whose commits have ended. They are logged in the background, and cost their callers no round trip. */
    private LongStream.Builder settled = LongStream.builder();

    GateSupport(Replica replica, Writes writes, Replacements replacements) {
        this.replica = replica;
        this.writes = writes;
        this.replacements = replacements;
    }

    @Override
    public Runnable add(long hash) {
        long began = replica.snapshots.clock.millis();
        announce(hash);
        if (!replica.journal.isShared()) {
            return () -> {}; // the only gate waits for its own commits
        }
        return () -> {
            if (replica.snapshots.clock.millis() - began >= SLOW_COMMIT.toMillis()) {
                // The first announce stays unsettled. A rebuild may not see it, and would settle another gate's
                // instead.
                announce(hash);
            }
            settle(hash);
        };
    }

    private void announce(long hash) {
        writes.finish(new Write(Kind.ANNOUNCE, Write.ANY_EPOCH, hash));
    }

    private synchronized void settle(long hash) {
        settled.add(hash);
    }

    private synchronized long[] takeSettled() {
        long[] hashes = settled.build().limit(Write.PIECE).toArray();
        settled = LongStream.builder();
        return hashes;
    }

    /** Visits the journal. A key that is not settled after all only takes one more entry in the next rebuild. */
    void settleOrRead() {
        long[] hashes = takeSettled();
        replica.exchange(hashes.length == 0 ? null : new Write(Kind.SETTLE, Write.ANY_EPOCH, hashes));
    }

    @Override
    public long epoch() {
        return replica.copy().position().epoch();
    }

    @Override
    public void remove(long hash, long epoch) {
        // A failure is left to failure() and the log: the deletion has happened, and the key is only a false positive.
        replica.exchange(new Write(Kind.REMOVE, epoch, hash));
    }

    @Override
    public boolean isOpen() {
        return replica.copy().isOpen();
    }

    @Override
    public boolean isFailing() {
        return replica.failure() != null;
    }

    /** The copy may be all that is left of a lost journal, so it can still be saved. */
    @Override
    public void withCopy(Saver saver) throws IOException {
        RuntimeException failure = replica.isClosed() ? null : replica.exchange(null);
        if (failure != null && !(failure instanceof JournalLostException)) {
            throw new IOException("the filter was not saved, since it may lack keys. " + failure.getMessage(), failure);
        }
        replica.alone(() -> {
            if (!replica.copy().rulesKeysOut()) {
                throw replica.copy().lacksKeys();
            }
            saver.save(replica.copy().filter);
        });
    }

    @Override
    public Rebuild beginRebuild() {
        settleOrRead();
        replica.catchUp();
        Position from = replica.copy().position();
        long[] committing = replica.journal.isShared() ? unsettled(from) : new long[0];
        return new Rebuild() {
            @Override
            public void forEachCommitting(LongConsumer hashes) {
                LongStream.of(committing).forEach(hashes);
            }

            @Override
            public void install(FilterView replacement) {
                try {
                    replacements.install(replacement, from);
                } catch (IOException cause) {
                    throw new UncheckedIOException(cause.getMessage(), cause);
                }
            }
        };
    }

    private long[] unsettled(Position until) {
        Instant since = replica.snapshots.clock.instant().minus(LOOK_BACK);
        Map<Long, Integer> commits = new HashMap<>();
        try {
            replacements.walk(since, entry -> {
                if (entry.number() <= until.number() && !Replacements.isBefore(entry.time(), since)) {
                    Operation.decode(entry).forEach(operation -> count(operation, commits));
                }
                return entry.number() < until.number();
            });
        } catch (IOException cause) {
            throw new UncheckedIOException(cause.getMessage(), cause);
        }
        return commits.keySet().stream().mapToLong(Long::longValue).toArray();
    }

    private static void count(Operation operation, Map<Long, Integer> commits) {
        for (long hash : operation.hashes) {
            if (operation.kind == Kind.ANNOUNCE) {
                commits.merge(hash, 1, Integer::sum);
            } else if (operation.kind == Kind.SETTLE) {
                commits.computeIfPresent(hash, (key, count) -> count == 1 ? null : count - 1);
            }
        }
    }
}
