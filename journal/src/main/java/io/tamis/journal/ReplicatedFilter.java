package io.tamis.journal;

import io.tamis.journal.Calls.Patience;
import io.tamis.journal.Operation.Kind;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.gate.SharedFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;

/** The contract of a filter, in terms of a {@link Replica}. Batches are kept whole, so that each takes one round trip. */
class ReplicatedFilter implements JournaledFilter, SharedFilter.Source {
    final Replica replica;
    final Writes writes;

    private final Freshness freshness;
    private final KeyHasher hasher;
    private final Calls calls;
    private final Replacements replacements;
    private final GateSupport gates;

    private ReplicatedFilter(Replica replica, JournalOptions options) {
        this.replica = replica;
        this.freshness = replica.freshness;
        this.hasher = replica.hasher();
        this.calls = new Calls(replica);
        Compactions compactions = new Compactions(replica, calls, options);
        this.writes = new Writes(replica, calls, compactions);
        this.replacements = new Replacements(replica, calls);
        this.gates = new GateSupport(replica, writes, replacements, compactions);
        if (replica.shared) {
            compactions.startTicking();
        }
    }

    /** Returns a filter with the capabilities of the replica's variant. */
    static JournaledFilter of(Replica replica, JournalOptions options) {
        boolean expires = replica.copy().filter instanceof ExpiringFilter;
        if (replica.copy().filter instanceof DeletableFilter) {
            return expires ? new RemovingAndExpiring(replica, options) : new Removing(replica, options);
        }
        return expires ? new Expiring(replica, options) : new ReplicatedFilter(replica, options);
    }

    @Override
    public boolean mightContainHash(long hash) {
        Copy copy = freshness.trusted();
        if (copy == null && freshness.needsRoundTrip() && !replica.copy().mightContain(hash)) {
            copy = replica.prove();
        }
        return copy == null || copy.foreign || copy.mightContain(hash);
    }

    private int lookUp(int from, int to, boolean[] answers, ToIntFunction<FilterView> batch, IntToLongFunction hash) {
        Copy trusted = freshness.trusted();
        Copy copy = trusted != null ? trusted : replica.copy();
        long changes = copy.changes();
        int found = copy.mightContainEach(from, to, answers, batch, hash);
        if (found == to - from) {
            return found;
        }
        Copy proven = trusted == null && freshness.needsRoundTrip() ? replica.prove() : trusted;
        if (proven == null || proven.foreign) {
            Arrays.fill(answers, from, to, true);
            return to - from;
        }
        boolean answersHold = proven == trusted || (proven == copy && copy.changes() == changes);
        return answersHold ? found : proven.mightContainEach(from, to, answers, batch, hash);
    }

    @Override
    public int mightContainHashes(long[] hashes, int from, int to, boolean[] answers) {
        return lookUp(from, to, answers, view -> view.mightContainHashes(hashes, from, to, answers), i -> hashes[i]);
    }

    @Override
    public int mightContainEach(long[] keys, int from, int to, boolean[] answers) {
        return lookUp(
                from, to, answers, view -> view.mightContainEach(keys, from, to, answers), i -> hasher.hash(keys[i]));
    }

    @Override
    public int mightContainEach(String[] keys, int from, int to, boolean[] answers) {
        return lookUp(
                from, to, answers, view -> view.mightContainEach(keys, from, to, answers), i -> hasher.hash(keys[i]));
    }

    @Override
    public int mightContainEach(byte[][] keys, int from, int to, boolean[] answers) {
        return lookUp(
                from, to, answers, view -> view.mightContainEach(keys, from, to, answers), i -> hasher.hash(keys[i]));
    }

    @Override
    public boolean tryAddHash(long hash) {
        return writes.add(hash).count() == 1;
    }

    @Override
    public boolean addHashIfAbsent(long hash) {
        return writes.addIfAbsent(hash);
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
        Outcome outcome = hashes.length == 0 ? Outcome.NO : writes.add(hashes);
        if (outcome.refusal() instanceof FilterFullException refusal) {
            FilterFullException full = new FilterFullException(String.valueOf(refusal.getMessage()), outcome.count());
            full.initCause(refusal);
            throw full;
        }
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
        return replica.spec();
    }

    @Override
    public boolean sharesEntries() {
        return replica.copy().filter.sharesEntries();
    }

    @Override
    public FilterStats stats() {
        return replica.copy().stats();
    }

    @Override
    public void catchUp() {
        calls.catchUp(Patience.BRIEF);
        loss().ifPresent(lost -> {
            throw lost;
        });
    }

    @Override
    public Optional<RuntimeException> failure() {
        return replica.health.failure().or(this::loss);
    }

    private Optional<JournalLostException> loss() {
        return replica.copy().loss(replica.store);
    }

    @Override
    public void acceptLoss() {
        writes.perform(new Write(hasher, Write.ANY_EPOCH, Kind.ACCEPT_LOSS), Patience.LONG);
    }

    @Override
    public Instant now() {
        Write pin = new Write(hasher, Write.ANY_EPOCH, Kind.PIN);
        writes.perform(pin, Patience.LONG);
        return Instant.ofEpochMilli(pin.position.time());
    }

    @Override
    public void replace(FilterView replacement, Instant since) throws IOException {
        replacements.replace(replacement, Objects.requireNonNull(since, "since"));
    }

    @Override
    public void clear() {
        try {
            replacements.clear();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause.getMessage(), cause);
        }
    }

    @Override
    public SharedFilter shared() {
        return gates;
    }

    @Override
    public FilterView freeze() {
        if (!replica.isClosed()) {
            calls.catchUp(Patience.BRIEF);
        }
        Copy copy = replica.copy();
        copy.requireComplete(replica.store);
        try {
            close();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return copy.filter.freeze();
    }

    @Override
    public void close() throws IOException {
        replica.close();
    }

    @Override
    public String toString() {
        return "JournaledFilter[" + variant() + " in " + replica.store + "]";
    }

    private static class Removing extends ReplicatedFilter implements Deletable {
        Removing(Replica replica, JournalOptions options) {
            super(replica, options);
        }

        @Override
        public boolean removeHash(long hash) {
            return writes.remove(hash);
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
        Expiring(Replica replica, JournalOptions options) {
            super(replica, options);
        }

        @Override
        public ExpiringFilter local() {
            return (ExpiringFilter) replica.copy().filter;
        }
    }

    private static final class RemovingAndExpiring extends Removing implements Forgetting {
        RemovingAndExpiring(Replica replica, JournalOptions options) {
            super(replica, options);
        }

        @Override
        public ExpiringFilter local() {
            return (ExpiringFilter) replica.copy().filter;
        }
    }
}
