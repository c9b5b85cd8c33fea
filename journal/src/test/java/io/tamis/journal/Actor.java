package io.tamis.journal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tamis.journal.Model.Board;
import io.tamis.journal.Model.Report;
import io.tamis.spi.FilterGate;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A process in a {@link Simulation}. Its requests get lost, delayed and repeated, and the {@link Model} sees them all. */
final class Actor extends Link {
    /** Without a stack trace, which would take most of a history's time. */
    private static final class Outage extends IOException {
        private static final long serialVersionUID = 1;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    JournaledFilter filter;
    FilterGate<Long, Long> gate;
    boolean stopped;
    long cutUntil;

    // What the model knows of it.
    long acknowledged;
    long lastHealing;
    int missedHealings;

    private final Simulation simulation;
    private final Model model;

    /** When each of the others had last logged a record, as far as this one has certainly read. */
    private final Map<Actor, Long> heard = new HashMap<>();

    private long lastRecordTerm;
    private long lastRecordTime;
    private Position lastRead = Position.NOWHERE;
    private Board board;

    Actor(Simulation simulation, MemoryServer server) {
        super(simulation.clockwork, server);
        this.simulation = simulation;
        this.model = simulation.model;
        this.duringUpload = () -> simulation.mayWait(4, SECONDS.toNanos(2));
    }

    Position position() {
        return ((ReplicatedFilter) filter).replica.copy().position();
    }

    @Override
    <T> T send(Step step, Request<T> request) throws IOException {
        clockwork.countStep();
        MemoryServer to = server;
        // These two run beside the process's rounds. During any other request, its threads could only wait for that.
        boolean beside = step == Step.COMPACT || step == Step.REPLACE;
        boolean repeatable = !beside && step != Step.BEGIN;
        if (!beside) {
            threads.pause();
        }
        try {
            simulation.mayWait(40, MILLISECONDS.toNanos(700));
            if (fault == Fault.DOWN || clockwork.now() < cutUntil || !simulation.isUp(to)) {
                throw new Outage();
            }
            boolean lost = simulation.losesPacket();
            if (repeatable && (lost ? simulation.oneIn(2) : simulation.losesPacket())) {
                simulation.later(SECONDS.toNanos(3), () -> arriveLate(request, to));
            }
            if (lost) {
                throw new Outage();
            }
            T reply = request.runOn(to);
            simulation.mayWait(40, MILLISECONDS.toNanos(700));
            if (fault == Fault.DOWN || simulation.losesPacket()) {
                throw new Outage();
            }
            return reply;
        } finally {
            if (!beside) {
                threads.resume();
            }
        }
    }

    private static void arriveLate(Request<?> request, MemoryServer to) {
        try {
            request.runOn(to);
        } catch (IOException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public Page read(Position after, int maxBytes) throws IOException {
        lastRead = after;
        return super.read(after, maxBytes);
    }

    @Override
    public Page append(Position after, int maxBytes, long time, byte[] data) throws IOException {
        Map<Actor, Long> earlier = new HashMap<>();
        Page reply = send(Step.APPEND, to -> {
            long end = to.read(after, 0).end().number();
            Page page = to.append(after, maxBytes, time, data);
            if (page.end().number() > end) {
                simulation.actors.stream()
                        .filter(other -> other.lastRecordTerm == after.term())
                        .forEach(other -> earlier.put(other, other.lastRecordTime));
                lastRecordTerm = after.term();
                lastRecordTime = clockwork.now();
            }
            return page;
        });
        if (reply.reach() == Reach.END && reply.healing() == 0) {
            earlier.forEach((other, at) -> heard.merge(other, at, Math::max));
        }
        return reply;
    }

    /** A post follows a read from the position of the poster's own copy. */
    @Override
    public Optional<List<byte[]>> post(long term, long id, byte[] message) throws IOException {
        Report report = new Report(
                lastRead.term(), acknowledged | simulation.usable(model.seenAt(lastRead)), new HashMap<>(heard));
        lastHealing = term;
        Board[] read = new Board[1];
        Optional<List<byte[]>> posts = send(Step.POST, to -> {
            Optional<List<byte[]>> all = to.post(term, id, message);
            if (all.isPresent()) {
                Board present = model.report(this, term, to.healingSince, report);
                read[0] = read[0] == null ? present : read[0];
            }
            return all;
        });
        board = read[0];
        return posts;
    }

    @Override
    public Result begin(Position start, Content content) throws IOException {
        return send(Step.BEGIN, to -> {
            duringUpload.run();
            Result result = to.begin(start, content);
            if (result == Result.STORED) {
                // A journal that is created on two servers knows on neither of the instances on the other.
                model.split |= start.number() == 0 && model.terms > 0;
                model.begin(this, start.term(), board);
            }
            return result;
        });
    }
}
