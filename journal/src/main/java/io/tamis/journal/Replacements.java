package io.tamis.journal;

import io.tamis.journal.Calls.Patience;
import io.tamis.journal.Copy.State;
import io.tamis.journal.internal.Store;
import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.FilterView;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Installs filters that were built elsewhere. Each instance then {@linkplain CarryOver carries over} the adds since. */
final class Replacements {
    private static final long POLL = TimeUnit.MILLISECONDS.toNanos(100);
    private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE);

    private final Replica replica;
    private final Calls calls;
    private final Store store;

    Replacements(Replica replica, Calls calls) {
        this.replica = replica;
        this.calls = calls;
        this.store = replica.store;
    }

    void replace(FilterView replacement, Instant since) throws IOException {
        requireCompatible(replacement);
        Place now = place();
        long time = since.isBefore(Instant.EPOCH) ? 0 : since.isAfter(LATEST) ? Long.MAX_VALUE : since.toEpochMilli();
        if (time > now.state.ledger().lastPin()) {
            throw new IllegalArgumentException(
                    store + ": the filter was not replaced, because " + since + " is later than"
                            + " any time that now() has given. Another clock can't tell which adds the replacement may lack.");
        }
        Position from = store.placeBefore(time).orElseThrow(this::trimmed);
        install(replacement, from, replacement.stats().keys() > 0);
    }

    void clear() throws IOException {
        Position from = place().position;
        install(replica.snapshots.emptyLike(replica.copy().filter), from, false);
    }

    private record Place(Position position, State state) {}

    private Place place() {
        replica.requireOpen();
        return calls.betweenRounds(
                Patience.LONG,
                () -> new Place(replica.copy().position(), replica.copy().state()));
    }

    /**
     * Installs the filter for all instances, with the adds that follow the position.
     *
     * @param ready whether it has every key that the gates' store held at that position
     */
    void install(FilterView replacement, Position from, boolean ready) throws IOException {
        long deadline = replica.deadline();
        while (!tryToInstall(replacement, from, ready)) {
            if (replica.scheduler.nanoTime() - deadline >= 0) {
                throw new IOException(
                        store + ": the filter was not replaced, because another snapshot is being stored.");
            }
            calls.waiting(() -> replica.scheduler.sleep(POLL));
        }
        calls.catchUp(Patience.LONG);
        if (replica.copy().status().open()) {
            throw replica.copy().lacksKeys();
        }
    }

    private boolean tryToInstall(FilterView replacement, Position from, boolean ready) throws IOException {
        Place now = place();
        if (now.position.term() != from.term()) {
            throw trimmed();
        }
        requireCompatible(replacement);
        State state = now.state.startingAt(
                Math.max(now.state.time(), replica.snapshots.clock.millis()),
                Status.fresh(replica.scheduler.newId(), ready));
        Store.Result result = store.replace(from, now.position.number(), replica.snapshots.of(replacement, state));
        if (result == Store.Result.OUTDATED) {
            throw trimmed();
        }
        return result == Store.Result.STORED;
    }

    private void requireCompatible(FilterView replacement) {
        FilterView present = replica.copy().filter;
        String reason;
        if (replacement instanceof JournaledFilter) {
            reason = "it is a journaled filter itself. Pass its freeze(), or a saved copy.";
        } else if (!replacement.variant().equals(present.variant())) {
            reason = "it is a " + replacement.variant() + " filter. For another variant, use another journal.";
        } else if (!replacement.hasher().keyForm().fits(present.hasher().keyForm())) {
            reason = "its keys have the form \"" + replacement.hasher().keyForm() + "\", and not \""
                    + present.hasher().keyForm() + "\". Build it from this filter's spec().";
        } else if (!replacement.hasher().equals(present.hasher())) {
            reason = "it has another hasher, and the log holds only hashes. Build it from this filter's spec().";
        } else if (replacement.sharesEntries() && !present.sharesEntries()) {
            reason = "its keys may share entries, so it would refuse every remove. Fill it with add, and call"
                    + " assumeDistinct() on a builder of over two million keys.";
        } else {
            return;
        }
        throw new IllegalArgumentException(present.variant() + ": cannot install the replacement: " + reason);
    }

    private IllegalStateException trimmed() {
        return new IllegalStateException(
                store + ": the filter was not replaced, because the log no longer holds all adds"
                        + " since its build began. Build it again. A gate's rebuild keeps the log, and so does now() for an hour,"
                        + " unless the server restarts or fails over. To reach back further, open every instance with keepLog.");
    }
}
