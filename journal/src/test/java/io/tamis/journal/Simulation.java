package io.tamis.journal;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * One history, made from a seed: a few processes run a {@link Workload} on the real code, while servers, links and processes
 * fail in any order. Then all faults end, and the processes must recover by themselves.
 */
final class Simulation {
    private static final int MOST_ACTORS = 4;
    private static final int MOST_CALLS_AT_ONCE = 3;
    private static final int RECOVERY_SECONDS = 600;

    final Clockwork clockwork;
    final List<Actor> actors = new ArrayList<>();
    final Model model;
    final Workload workload;

    /** Whether the instances would create the journal with different hashers. */
    private final boolean mixesHashers;

    private final SplittableRandom random;
    private final Clockwork.Threads world;
    private final Map<MemoryServer, Long> downUntil = new HashMap<>();
    private final int packetsPerLoss;
    private final boolean stopsActors;
    private final JournalOptions options;

    private MemoryServer primary;
    private MemoryServer oldPrimary;
    private MemoryServer.Data dump = new MemoryServer.Data();
    private int eventsLeft;
    private int calls;
    private boolean calm;
    private String violation;

    Simulation(long seed) {
        this.clockwork = new Clockwork(seed);
        this.random = clockwork.random;
        this.world = clockwork.new Threads();
        this.model = new Model(clockwork, actors);
        this.primary = newServer();
        this.oldPrimary = primary;
        this.packetsPerLoss = oneIn(2) ? Integer.MAX_VALUE : 10 + random.nextInt(100);
        this.stopsActors = !oneIn(3);
        this.mixesHashers = oneIn(4);
        this.options = JournaledFilter.options().compactAfter(oneIn(2) ? 1 << 20 : 150 + random.nextInt(600));
        this.eventsLeft = 30 + random.nextInt(50);
        this.workload = switch (random.nextInt(4)) {
            case 0 -> new Workload.Copies(this);
            case 1 -> new Workload.NewKeys(this);
            default -> new GateWorkload(this);
        };
    }

    /** Returns what went wrong, or null. */
    String run() {
        try {
            for (int i = 2 + random.nextInt(2); i > 0; i--) {
                world.execute(this::start);
            }
            world.schedule(this::nextEvent, SECONDS.toNanos(oneIn(10) ? 0 : 6));
            while (eventsLeft > 0) {
                clockwork.runFor(SECONDS.toNanos(1));
            }
            recover();
        } catch (Clockwork.Endless endless) {
            fail("it does not end");
        }
        return violation;
    }

    void fail(String what) {
        violation = violation != null ? violation : what + ", after " + clockwork.now() / 1_000_000 + " ms";
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Lets others run, with this chance and for at most that long. */
    void mayWait(int chances, long longest) {
        if (!calm && oneIn(chances)) {
            clockwork.runFor(random.nextLong(longest));
        }
    }

    void later(long longest, Runnable task) {
        world.schedule(task, random.nextLong(longest));
    }

    boolean losesPacket() {
        return !calm && oneIn(packetsPerLoss);
    }

    boolean isUp(MemoryServer server) {
        return clockwork.now() >= downUntil.getOrDefault(server, 0L);
    }

    /** A journal with another hasher can't use the hashes of the commits that an instance has seen. */
    long usable(long seen) {
        return mixesHashers && workload instanceof GateWorkload ? 0 : seen;
    }

    private MemoryServer newServer() {
        MemoryServer server = new MemoryServer(clockwork);
        server.pageRecords = oneIn(3) ? 2 : 100;
        return server;
    }

    /** Mostly within the time that a healing waits. */
    private long someTime() {
        return MILLISECONDS.toNanos(1 + random.nextInt(oneIn(2) ? 1_500 : oneIn(3) ? 60_000 : 12_000));
    }

    private List<Actor> running() {
        return actors.stream().filter(actor -> !actor.stopped).toList();
    }

    /** The next event is scheduled first, so that it overlaps this one if that has to wait. */
    private void nextEvent() {
        if (--eventsLeft > 0) {
            later(MILLISECONDS.toNanos(oneIn(10) ? 15_000 : 500), this::nextEvent);
        }
        List<Actor> running = running();
        if (running.isEmpty()) {
            start();
            return;
        }
        Actor actor = running.get(below(running.size()));
        if (oneIn(4)) {
            injectFault(actor);
        } else if (actor.filter != null && !actor.threads.isPaused() && calls < MOST_CALLS_AT_ONCE) {
            calls++;
            workload.call(actor);
            calls--;
        }
    }

    private void injectFault(Actor actor) {
        switch (below(16)) {
            case 0, 1, 2 -> dump = primary.dump();
            case 3, 4 -> restart(oneIn(5) ? oldPrimary : primary);
            case 5 -> primary.flush();
            case 6, 7 -> failOver();
            case 8 -> actor.cutUntil = clockwork.now() + someTime();
            case 9 -> {
                actor.threads.pause();
                world.schedule(actor.threads::resume, someTime());
            }
            case 10 -> primary.clockAhead += random.nextLong(-HOURS.toMillis(2), HOURS.toMillis(2)) >> below(12);
            case 11, 12 -> stop(actor);
            case 13, 14 -> start();
            default -> {
                if (oneIn(4) && model.terms > 0) {
                    primary.evict();
                } else {
                    model.mayDoubt = true; // it may find a write there that was never acknowledged
                    route(actor, oldPrimary, 1);
                    route(actor, null, someTime());
                }
            }
        }
    }

    private void restart(MemoryServer server) {
        server.restartFrom(oneIn(4) ? server.dump() : dump);
        downUntil.put(server, clockwork.now() + someTime() / 8);
    }

    /** The old primary goes on for a while, and each process learns of the new one in its own time. */
    private void failOver() {
        MemoryServer old = primary;
        oldPrimary = old;
        primary = newServer();
        primary.restartFrom(oneIn(2) ? old.dump() : dump);
        world.schedule(() -> downUntil.put(old, Long.MAX_VALUE), 2 * someTime());
        running().forEach(actor -> route(actor, null, someTime()));
    }

    /** @param server null for the one that is the primary by then */
    private void route(Actor actor, MemoryServer server, long delay) {
        world.schedule(() -> actor.server = server != null && !calm ? server : primary, delay);
    }

    private void start() {
        if (running().size() == MOST_ACTORS) {
            return;
        }
        Actor actor = new Actor(this, calm || !oneIn(6) ? primary : oldPrimary);
        route(actor, null, someTime());
        actor.threads.lateness = MILLISECONDS.toNanos(oneIn(8) ? 0 : 200 + below(500));
        actors.add(actor);
        FilterSpec spec =
                FilterSpec.of(200, 1e-6).withHasher(mixesHashers && oneIn(2) ? KeyHasher.xxh64() : KeyHasher.fast());
        try {
            actor.filter = options.scheduler(actor.threads).open(actor, workload.variant(), spec);
            workload.opened(actor);
        } catch (IOException unreachable) {
            actor.stopped = true;
        }
    }

    private void stop(Actor actor) {
        if (!stopsActors) {
            return;
        }
        actor.stopped = true;
        if (actor.filter != null && !actor.threads.isPaused() && oneIn(2)) {
            try {
                actor.filter.close();
            } catch (IOException impossible) {
                throw new AssertionError(impossible);
            }
        }
        actor.crash();
    }

    private void recover() {
        calm = true;
        downUntil.remove(primary);
        for (Actor actor : actors) {
            actor.server = primary;
            actor.cutUntil = 0;
        }
        workload.endCalls();
        if (running().isEmpty()) {
            start();
        }
        for (int second = 0; !running().stream().allMatch(this::hasRecovered); second++) {
            if (second == RECOVERY_SECONDS) {
                fail("an instance does not recover");
                return;
            }
            clockwork.runFor(SECONDS.toNanos(1));
        }
        long witnessed =
                running().stream().mapToLong(actor -> actor.acknowledged).reduce(0, (a, b) -> a | b);
        for (Actor actor : running()) {
            workload.checkAll(actor, witnessed & ~model.accepted);
            if (((ReplicatedFilter) actor.filter).replica.copy().status().inDoubt()
                    && !model.mayDoubt
                    && !model.split) {
                fail("the journal is in doubt, although every instance reported in time");
            }
        }
    }

    private boolean hasRecovered(Actor actor) {
        return !actor.threads.isPaused()
                && actor.filter.failure().stream().allMatch(JournalLostException.class::isInstance)
                && primary.read(actor.position(), 0).healing() == 0
                && primary.read(actor.position(), Integer.MAX_VALUE).end().term()
                        == actor.position().term()
                && workload.hasRecovered(actor);
    }
}
