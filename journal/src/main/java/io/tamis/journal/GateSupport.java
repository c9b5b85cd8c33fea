package io.tamis.journal;

import io.tamis.journal.Calls.Patience;
import io.tamis.journal.Operation.Kind;
import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.gate.Scheduler;
import io.tamis.spi.internal.gate.SharedFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a gate, and a save, need of a journaled filter. Whatever ends here, such as a commit or a rebuild, is only noted in
 * the {@link Membership}, and reaches the log with the next record.
 */
final class GateSupport implements SharedFilter {
    private final Replica replica;
    private final Freshness freshness;
    private final Membership membership;
    private final Writes writes;
    private final Replacements replacements;
    private final Compactions compactions;

    GateSupport(Replica replica, Writes writes, Replacements replacements, Compactions compactions) {
        this.replica = replica;
        this.freshness = replica.freshness;
        this.membership = replica.membership;
        this.writes = writes;
        this.replacements = replacements;
        this.compactions = compactions;
    }

    @Override
    public KeyHasher hasher() {
        return replica.copy().hasher;
    }

    @Override
    public boolean mightContain(KeyHasher hasher, long hash) {
        Copy copy = freshness.trusted();
        if (copy == null && freshness.needsRoundTrip() && rulesOut(replica.copy(), hasher, hash)) {
            copy = replica.prove();
        }
        return copy == null || !rulesOut(copy, hasher, hash);
    }

    private boolean rulesOut(Copy copy, KeyHasher hasher, long hash) {
        return answersFor(copy, hasher) && !copy.mightContain(hash);
    }

    private boolean answersFor(Copy copy, KeyHasher hasher) {
        return copy.hashesLike(hasher) && membership.trusts(copy.status());
    }

    @Override
    public void mightContainEach(KeyHasher hasher, long[] hashes, int count, boolean[] answers) {
        Copy copy = freshness.trusted();
        if (copy == null && freshness.needsRoundTrip() && ask(replica.copy(), hasher, hashes, count, answers) < count) {
            copy = replica.prove();
        }
        ask(copy, hasher, hashes, count, answers);
    }

    private int ask(@Nullable Copy copy, KeyHasher hasher, long[] hashes, int count, boolean[] answers) {
        if (copy == null || !answersFor(copy, hasher)) {
            Arrays.fill(answers, 0, count, true);
            return count;
        }
        return copy.mightContainEach(
                0, count, answers, view -> view.mightContainHashes(hashes, 0, count, answers), i -> hashes[i]);
    }

    @Override
    public boolean distrustIfAbsent(KeyHasher hasher, long hash) {
        Copy copy = replica.prove();
        if (copy == null || !rulesOut(copy, hasher, hash)) {
            return false;
        }
        membership.distrust(copy.status());
        compactions.startTicking();
        return true;
    }

    @Override
    public Runnable add(ToLongFunction<KeyHasher> key) {
        compactions.startTicking();
        long commit = membership.beginCommit(key);
        try {
            announce(key, commit);
        } catch (RuntimeException | Error failure) {
            membership.endCommit(commit);
            throw failure;
        }
        return () -> membership.endCommit(commit);
    }

    private void announce(ToLongFunction<KeyHasher> key, long commit) {
        KeyHasher hasher = hasher();
        Write write = new Write(hasher, Write.ANY_EPOCH, Kind.ANNOUNCE, key.applyAsLong(hasher), commit);
        try {
            writes.perform(write, Patience.BRIEF);
        } catch (JournalLostException createdAnewWithAnotherHasher) {
            announce(key, commit);
        }
    }

    @Override
    public long epoch() {
        return replica.copy().status().epoch();
    }

    @Override
    public void remove(ToLongFunction<KeyHasher> key, long epoch) {
        Copy copy = replica.copy();
        if (!(copy.filter instanceof DeletableFilter) || !isReady()) {
            return;
        }
        try {
            writes.perform(new Write(copy.hasher, epoch, Kind.REMOVE, key.applyAsLong(copy.hasher)), Patience.BRIEF);
        } catch (UncheckedIOException | IllegalStateException reportedByFailure) {
            // The deletion has happened, and the key is only a false positive.
        }
    }

    @Override
    public boolean isReady() {
        Copy copy = replica.copy();
        return membership.trusts(copy.status()) && copy.rulesKeysOut();
    }

    @Override
    public boolean isOpen() {
        return replica.copy().status().open();
    }

    @Override
    public boolean isFailing() {
        return replica.isBlind()
                || replica.health.writeFailure() != null
                || replica.copy().status().inDoubt();
    }

    @Override
    public boolean isClosed() {
        return replica.isClosed();
    }

    @Override
    public Scheduler scheduler() {
        return replica.scheduler;
    }

    @Override
    public void withCopy(Saver saver) throws IOException {
        compactions.lend(saver);
    }

    @Override
    public Rebuild beginRebuild() {
        Turn turn = new Turn();
        turn.ask(new Write(null, Write.ANY_EPOCH, Kind.BEGIN_REBUILD, Ledger.IN_ANY_CASE), Patience.LONG);
        return turn;
    }

    @Override
    public @Nullable Rebuild tryBeginRebuild(long epoch) {
        if (replica.isBlind() || replica.copy().ledger.hasRebuilder() || epoch != epoch()) {
            return null;
        }
        Turn turn = new Turn();
        if (turn.ask(new Write(null, epoch, Kind.BEGIN_REBUILD, Ledger.IF_NOBODY_DOES), Patience.BRIEF)) {
            return turn;
        }
        turn.close();
        return null;
    }

    private final class Turn implements Rebuild {
        private final AtomicBoolean closed = new AtomicBoolean();
        private Position from = Position.NOWHERE;
        private LongSupplier overlapping = () -> 0;

        /** Tells whether the turn was granted. */
        boolean ask(Write begin, Patience patience) {
            compactions.startTicking();
            membership.rebuilds.incrementAndGet();
            try {
                Outcome outcome = writes.perform(begin, patience);
                from = begin.position;
                overlapping = replica.copy().ledger.commits.countFromNow();
                return outcome.count() == 1;
            } catch (RuntimeException | Error failure) {
                close();
                throw failure;
            }
        }

        @Override
        public FilterSpec spec() {
            return replica.spec();
        }

        @Override
        public long overlappingAdds() {
            return overlapping.getAsLong();
        }

        @Override
        public void install(MembershipFilter replacement) {
            try {
                replacements.install(replacement, from, true);
            } catch (IOException cause) {
                throw new UncheckedIOException(cause.getMessage(), cause);
            }
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                membership.rebuilds.decrementAndGet();
            }
        }
    }
}
