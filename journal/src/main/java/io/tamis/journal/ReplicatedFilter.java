package io.tamis.journal;

import io.tamis.journal.Copy.Outcome;
import io.tamis.journal.Operation.Kind;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.gate.SharedFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** The contract of a filter, in terms of a {@link Replica}. Batches are kept whole, so that each takes one round trip. */
class ReplicatedFilter implements JournaledFilter, SharedFilter.Source {
    final Replica replica;
    final Writes writes;

    private final Freshness freshness;
    private final KeyHasher hasher;
    private final Replacements replacements;
    private final GateSupport gates;

    private ReplicatedFilter(Replica replica) {
        this.replica = replica;
        this.writes = new Writes(replica);
        this.freshness = replica.freshness;
        this.hasher = replica.copy().filter.hasher();
        this.replacements = new Replacements(replica);
        this.gates = new GateSupport(replica, writes, replacements);
    }

    /** Returns a filter with the capabilities of the replica's variant. */
    static JournaledFilter of(Replica replica) {
        MembershipFilter local = replica.copy().filter;
        ReplicatedFilter filter;
        if (local instanceof DeletableFilter) {
            filter = local instanceof ExpiringFilter ? new RemovingAndExpiring(replica) : new Removing(replica);
        } else {
            filter = local instanceof ExpiringFilter ? new Expiring(replica) : new ReplicatedFilter(replica);
        }
        replica.freshness.follow(filter.gates::settleOrRead);
        return filter;
    }

    @Override
    public boolean mightContainHash(long hash) {
        MembershipFilter trusted = freshness.trusted();
        return trusted != null ? trusted.mightContainHash(hash) : mightContainAfterReading(hash);
    }

    private boolean mightContainAfterReading(long hash) {
        return replica.copy().filter.mightContainHash(hash)
                || !readToEnd()
                || replica.copy().filter.mightContainHash(hash);
    }

    /** After a failure only writes and the background thread try again, so that lookups don't queue for timeouts. */
    private boolean readToEnd() {
        return freshness.needsRoundTrip()
                && replica.failure() == null
                && replica.exchange(null) == null
                && replica.copy().rulesKeysOut();
    }

    private int lookUp(int from, int to, boolean[] answers, ToIntFunction<FilterView> batch) {
        MembershipFilter trusted = freshness.trusted();
        if (trusted != null) {
            return batch.applyAsInt(trusted);
        }
        Copy copy = replica.copy();
        Journal.Position position = copy.position();
        int found = batch.applyAsInt(copy.filter);
        if (found == to - from) {
            return found;
        }
        if (readToEnd()) {
            Copy now = replica.copy();
            return now == copy && now.position().equals(position) ? found : batch.applyAsInt(now.filter);
        }
        Arrays.fill(answers, from, to, true);
        return to - from;
    }

    @Override
    public int mightContainHashes(long[] hashes, int from, int to, boolean[] answers) {
        return lookUp(from, to, answers, view -> view.mightContainHashes(hashes, from, to, answers));
    }

    @Override
    public int mightContainEach(long[] keys, int from, int to, boolean[] answers) {
        return lookUp(from, to, answers, view -> view.mightContainEach(keys, from, to, answers));
    }

    @Override
    public int mightContainEach(String[] keys, int from, int to, boolean[] answers) {
        return lookUp(from, to, answers, view -> view.mightContainEach(keys, from, to, answers));
    }

    @Override
    public int mightContainEach(byte[][] keys, int from, int to, boolean[] answers) {
        return lookUp(from, to, answers, view -> view.mightContainEach(keys, from, to, answers));
    }

    @Override
    public boolean tryAddHash(long hash) {
        return writes.perform(Kind.ADD, hash).count() == 1;
    }

    @Override
    public boolean addHashIfAbsent(long hash) {
        Outcome outcome = writes.perform(Kind.ADD_IF_ABSENT, hash);
        if (outcome.refusal() != null) {
            throw full(outcome);
        }
        return outcome.count() == 1;
    }

    @Override
    public void addHash(long hash) {
        addOwned(new long[] {hash});
    }

    @Override
    public void addHashes(long[] hashes, int from, int to) {
        Objects.checkFromToIndex(from, to, hashes.length);
        addOwned(Arrays.copyOfRange(hashes, from, to));
    }

    @Override
    public void addAll(long[] keys, int from, int to) {
        long[] hashes = roomFor(from, to, keys.length);
        hasher.hashEach(keys, from, to, hashes, 0);
        addOwned(hashes);
    }

    @Override
    public void addAll(String[] keys, int from, int to) {
        long[] hashes = roomFor(from, to, keys.length);
        hasher.hashEach(keys, from, to, hashes, 0);
        addOwned(hashes);
    }

    @Override
    public void addAll(byte[][] keys, int from, int to) {
        long[] hashes = roomFor(from, to, keys.length);
        hasher.hashEach(keys, from, to, hashes, 0);
        addOwned(hashes);
    }

    private static long[] roomFor(int from, int to, int length) {
        return new long[to - Objects.checkFromToIndex(from, to, length)];
    }

    private void addOwned(long[] hashes) {
        if (hashes.length > 0) {
            Outcome outcome = writes.perform(Kind.ADD, hashes);
            if (outcome.count() < hashes.length) {
                throw full(outcome);
            }
        }
    }

    private FilterFullException full(Outcome outcome) {
        FilterFullException refusal = outcome.refusal();
        if (refusal != null && refusal.accepted() == outcome.count()) {
            return refusal;
        }
        FilterFullException full = new FilterFullException(
                variant() + ": the filter is full. Replace it with one that is planned for more keys.",
                outcome.count());
        full.initCause(refusal);
        return full;
    }

    @Override
    public KeyHasher hasher() {
        return hasher;
    }

    @Override
    public String variant() {
        return replica.copy().filter.variant();
    }

    @Override
    public FilterProvider filterProvider() {
        return replica.copy().filter.filterProvider();
    }

    @Override
    public FilterSpec spec() {
        return replica.copy().filter.spec().withClock(replica.snapshots.spec.clock());
    }

    @Override
    public FilterStats stats() {
        Copy copy = replica.copy();
        FilterStats stats = copy.filter.stats();
        return copy.isOpen() ? FilterStats.of(stats.bits(), stats.keys(), stats.capacity(), 1, true) : stats;
    }

    @Override
    public void catchUp() {
        replica.catchUp();
    }

    @Override
    public Optional<RuntimeException> failure() {
        return Optional.ofNullable(replica.failure());
    }

    @Override
    public Instant now() {
        // A clock can be set back, but no record is older than the one before it.
        writes.finish(new Write(Kind.CLOCK_STEP, Write.ANY_EPOCH, replica.snapshots.clock.step()));
        return Instant.ofEpochMilli(replica.copy().position().time());
    }

    @Override
    public void replace(FilterView replacement, Instant since) throws IOException {
        replacements.replace(replacement, Objects.requireNonNull(since, "since"));
    }

    @Override
    public SharedFilter shared() {
        return gates;
    }

    @Override
    public FilterView freeze() {
        if (!replica.isClosed()) {
            catchUp();
        }
        if (!replica.copy().rulesKeysOut()) {
            throw replica.copy().lacksKeys();
        }
        try {
            close();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return replica.copy().filter.freeze();
    }

    @Override
    public void close() throws IOException {
        replica.close();
    }

    @Override
    public String toString() {
        return "JournaledFilter[" + variant() + " in " + replica.journal + "]";
    }

    private static class Removing extends ReplicatedFilter implements Deletable {
        Removing(Replica replica) {
            super(replica);
        }

        @Override
        public boolean removeHash(long hash) {
            return writes.perform(Kind.REMOVE, hash).count() == 1;
        }
    }

    private interface Forgetting extends ExpiringFilter {
        ExpiringFilter local();

        @Override
        default long windowAdds() {
            return local().windowAdds();
        }

        @Override
        default Optional<Duration> span() {
            return local().span();
        }
    }

    private static final class Expiring extends ReplicatedFilter implements Forgetting {
        Expiring(Replica replica) {
            super(replica);
        }

        @Override
        public ExpiringFilter local() {
            return (ExpiringFilter) replica.copy().filter;
        }
    }

    private static final class RemovingAndExpiring extends Removing implements Forgetting {
        RemovingAndExpiring(Replica replica) {
            super(replica);
        }

        @Override
        public ExpiringFilter local() {
            return (ExpiringFilter) replica.copy().filter;
        }
    }
}
