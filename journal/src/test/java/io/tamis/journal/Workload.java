package io.tamis.journal;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.spi.FilterFullException;
import io.tamis.spi.Filters;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** The calls that the processes of a {@link Simulation} make, and the checks of their answers. */
abstract class Workload {
    final Simulation simulation;
    final Model model;

    /** The writes of each key. */
    final Map<Long, Long> writes = new HashMap<>();

    /** How many answers were "absent" or "new". Without them, a history would prove nothing. */
    int absences;

    /** How many answers were wrong within the limit. */
    int excuses;

    Workload(Simulation simulation) {
        this.simulation = simulation;
        this.model = simulation.model;
    }

    abstract String variant();

    abstract void write(Actor actor) throws IOException, InterruptedException;

    void opened(Actor actor) {}

    void endCalls() {}

    boolean hasRecovered(Actor actor) {
        return true;
    }

    final void call(Actor actor) {
        try {
            if (model.isFull() || simulation.oneIn(3)) {
                checkAll(actor, 0);
            } else {
                write(actor);
            }
        } catch (IOException | UncheckedIOException | FilterFullException refused) {
            // Any write may fail.
        } catch (IllegalStateException refused) {
            if (!actor.stopped
                    && !String.valueOf(refused.getMessage()).matches(".*(no longer holds|within a scan).*")) {
                throw refused;
            }
        } catch (InterruptedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    final long newWrite(long key) {
        long write = model.newWrite();
        writes.merge(key, write, (one, other) -> one | other);
        return write;
    }

    /** Looks up every key that was written, and one more. Even within the limit, none of the given writes may be missed. */
    void checkAll(Actor actor, long inAnyCase) {
        long before = model.acknowledged;
        long[] keys = LongStream.concat(writes.keySet().stream().mapToLong(key -> key), LongStream.of(-1))
                .toArray();
        boolean[] answers = new boolean[keys.length];
        int single = simulation.oneIn(3) ? simulation.below(keys.length) : -1;
        if (single >= 0) {
            answers[single] = actor.filter.mightContain(keys[single]);
        } else {
            actor.filter.mightContainEach(keys, answers);
        }
        for (int i = 0; i < keys.length; i++) {
            if (!answers[i] && (single < 0 || single == i)) {
                checkAbsent(actor, keys[i], before, inAnyCase);
            }
        }
    }

    final void checkAbsent(Actor actor, long key, long before, long inAnyCase) {
        long missed = writes.getOrDefault(key, 0L) & before & ~model.accepted;
        check(actor, key, missed != 0, (missed & (owed(actor) | inAnyCase)) != 0);
    }

    final long owed(Actor actor) {
        model.used(actor, actor.position().term());
        return model.owedIn(actor.position().term());
    }

    final void check(Actor actor, long key, boolean wrong, boolean promised) {
        absences++;
        excuses += wrong ? 1 : 0;
        if (wrong && promised && !actor.stopped) {
            simulation.fail("instance " + simulation.actors.indexOf(actor) + " missed the key " + key);
        }
    }

    /** Does what the message of a doubt says, and now and then does it without one. */
    final boolean mayCure(Actor actor) throws IOException {
        boolean lost = actor.filter.failure().orElse(null) instanceof JournalLostException;
        if (!simulation.oneIn(lost ? 2 : 10)) {
            return false;
        }
        if (lost && simulation.oneIn(2)) {
            model.accepting(simulation.oneIn(3) ? actor.filter::clear : actor.filter::acceptLoss);
            return true;
        }
        long term = actor.position().term();
        Instant since = actor.filter.now();
        MembershipFilter replacement = Filters.create(variant(), actor.filter.spec());
        writes.keySet().forEach(key -> replacement.addAll(new long[] {key, key}));
        simulation.mayWait(1, SECONDS.toNanos(4));
        try {
            actor.filter.replace(replacement, since);
        } catch (IllegalArgumentException voided) {
            if (actor.position().term() == term) {
                throw voided;
            }
        }
        return true;
    }

    /** Adds each key twice and removes it at most once, so a remove that is applied twice shows as a missed key. */
    static final class Copies extends Workload {
        private long removed;

        Copies(Simulation simulation) {
            super(simulation);
        }

        @Override
        String variant() {
            return "cuckoo";
        }

        @Override
        void write(Actor actor) throws IOException {
            if (mayCure(actor)) {
                return;
            }
            long removable = Long.highestOneBit(model.acknowledged & ~removed);
            if (removable != 0 && simulation.oneIn(2)) {
                removed |= removable;
                retrying(() -> ((JournaledFilter.Deletable) actor.filter).remove(removable));
                return;
            }
            long key = model.started() + 1; // the bit of its write
            long write = newWrite(key);
            actor.filter.addAll(new long[] {key, key});
            if (!actor.stopped) {
                model.acknowledge(actor, write);
            }
        }
    }

    /** Offers a few keys to all instances, of which one at most may be told that a key is new. */
    static final class NewKeys extends Workload {
        private final Set<List<Object>> offered = new HashSet<>();

        NewKeys(Simulation simulation) {
            super(simulation);
        }

        @Override
        String variant() {
            return "bloom";
        }

        @Override
        void write(Actor actor) throws IOException {
            long key = simulation.below(12);
            if (mayCure(actor) || !offered.add(List.of(actor, key))) {
                return;
            }
            long write = newWrite(key);
            int missedHealings = actor.missedHealings;
            retrying(() -> {
                if (actor.filter.addIfAbsent(key) && !actor.stopped) {
                    // The answer may be from before a healing that this instance was late for.
                    if (missedHealings == actor.missedHealings && (write & model.accepted) == 0) {
                        checkAbsent(actor, key, model.acknowledged, 0);
                    }
                    model.acknowledge(actor, write);
                }
            });
        }
    }

    final void retrying(Runnable call) {
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                call.run();
                return;
            } catch (UnknownOutcomeException unknown) {
                simulation.mayWait(1, SECONDS.toNanos(4));
            }
        }
        call.run();
    }
}
