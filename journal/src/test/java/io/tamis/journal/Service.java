package io.tamis.journal;

import static io.tamis.journal.JournalContract.SPEC;

import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;

/** The instances of a service and their server, in a {@link Clockwork}'s time. */
final class Service {
    static {
        Logs.silence();
    }

    final Clockwork clockwork = new Clockwork(1);
    final MemoryServer server = new MemoryServer(clockwork);

    /** Connects a new process. */
    Link link() {
        return new Link(clockwork, server);
    }

    static Link linkOf(JournaledFilter filter) {
        return (Link) ((ReplicatedFilter) filter).replica.store;
    }

    JournaledFilter open(String variant) {
        return open(JournaledFilter.options(), variant, SPEC);
    }

    JournaledFilter.Deletable openCuckoo() {
        return (JournaledFilter.Deletable) open("cuckoo");
    }

    JournaledFilter open(JournalOptions options, String variant, FilterSpec spec) {
        return open(link(), options, variant, spec);
    }

    static JournaledFilter open(Link link, JournalOptions options, String variant, FilterSpec spec) {
        try {
            return options.scheduler(link.threads).open(link, variant, spec);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    void pass(double seconds) {
        clockwork.runFor((long) (seconds * 1e9));
    }

    /** Moves only the server's clock. */
    void advance(Duration time) {
        server.clockAhead += time.toMillis();
    }

    /** Returns how many seconds the work took. */
    double time(Runnable work) {
        long began = clockwork.now();
        work.run();
        return (clockwork.now() - began) / 1e9;
    }

    void restart() {
        server.restartFrom(server.dump());
    }
}
