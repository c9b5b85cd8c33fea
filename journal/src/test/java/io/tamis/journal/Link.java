package io.tamis.journal;

import io.tamis.journal.internal.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One process's connection to a {@link MemoryServer}, which a test can break, watch, or lead to another server. */
class Link implements Store.Shared, Journal {
    enum Step {
        READ,
        APPEND,
        SNAPSHOT,
        PLACE,
        BEGIN,
        COMPACT,
        REPLACE,
        DOUBT,
        POST
    }

    enum Fault {
        NONE,
        DOWN,
        /** The link goes down before the next append arrives. */
        LOSES_REQUEST,
        /** The next append arrives, and the link goes down before its reply. */
        LOSES_REPLY,
        /** Every append arrives twice, as from a client that retries by itself. */
        REPEATS,
        /** Reads work. */
        REFUSES_WRITES
    }

    interface Request<T> {
        T runOn(MemoryServer server) throws IOException;
    }

    final Clockwork clockwork;
    final Clockwork.Threads threads;

    volatile MemoryServer server;
    volatile Fault fault = Fault.NONE;
    volatile Consumer<Step> before = step -> {};
    volatile Runnable duringUpload = () -> {};

    Link(Clockwork clockwork, MemoryServer server) {
        this.clockwork = clockwork;
        this.threads = clockwork.new Threads();
        this.server = server;
    }

    <T> T send(Step step, Request<T> request) throws IOException {
        clockwork.countStep();
        before.accept(step);
        Fault present = fault == Fault.DOWN || step == Step.APPEND ? fault : Fault.NONE;
        if (present == Fault.NONE) {
            return request.runOn(server);
        }
        if (present == Fault.REFUSES_WRITES) {
            throw new IOException("out of memory");
        }
        if (present == Fault.LOSES_REPLY || present == Fault.REPEATS) {
            request.runOn(server);
        }
        if (present == Fault.REPEATS) {
            return request.runOn(server);
        }
        fault = Fault.DOWN;
        throw new IOException("the link is down");
    }

    /** Stops the process for good, with no word to anybody. */
    void crash() {
        fault = Fault.DOWN;
        threads.pause();
    }

    private Content slowly(Content content) {
        return new Content() {
            @Override
            public long bytes() {
                return content.bytes();
            }

            @Override
            public void writeTo(OutputStream out) throws IOException {
                duringUpload.run();
                content.writeTo(out);
            }
        };
    }

    @Override
    public Page read(Position after, int maxBytes) throws IOException {
        return send(Step.READ, to -> to.read(after, maxBytes));
    }

    @Override
    public Page append(Position after, int maxBytes, long time, byte[] data) throws IOException {
        return send(Step.APPEND, to -> to.append(after, maxBytes, time, data));
    }

    @Override
    public Optional<Snapshot> snapshot() throws IOException {
        return send(Step.SNAPSHOT, MemoryServer::snapshot);
    }

    @Override
    public Optional<Position> placeBefore(long time) throws IOException {
        return send(Step.PLACE, to -> to.placeBefore(time));
    }

    @Override
    public Result begin(Position start, Content content) throws IOException {
        return send(Step.BEGIN, to -> to.begin(start, slowly(content)));
    }

    @Override
    public Result compact(Position at, long keepFrom, Content content) throws IOException {
        return send(Step.COMPACT, to -> to.compact(at, keepFrom, slowly(content)));
    }

    @Override
    public Result replace(Position from, long seen, Content content) throws IOException {
        return send(Step.REPLACE, to -> to.replace(from, seen, slowly(content)));
    }

    @Override
    public void doubt(long term) throws IOException {
        send(Step.DOUBT, to -> {
            to.doubt(term);
            return term;
        });
    }

    @Override
    public Optional<List<byte[]>> post(long term, long id, byte[] message) throws IOException {
        return send(Step.POST, to -> to.post(term, id, message));
    }

    @Override
    public Store store() {
        return this;
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return "the journal in memory";
    }
}
