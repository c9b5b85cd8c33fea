package io.tamis.journal;

import static io.tamis.journal.JournalContract.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.internal.Store.Position;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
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
        return (Link) replicaOf(filter).store;
    }

    static Replica replicaOf(JournaledFilter filter) {
        return ((ReplicatedFilter) filter).replica;
    }

    static Copy copyIn(JournaledFilter filter) {
        return replicaOf(filter).copy();
    }

    /** Returns an empty copy that belongs to no instance. */
    Copy copyAt(Position position, String variant) {
        Link link = link();
        Snapshots snapshots =
                new Snapshots(link, variant, SPEC, JournaledFilter.options().scheduler(link.threads));
        return new Copy(Filters.create(variant, SPEC), snapshots.blank(), position, 0, snapshots.clock);
    }

    static void close(JournaledFilter filter) {
        try {
            filter.close();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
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

    /** Returns how long the filter rules nothing out, until it is whole or in doubt. */
    double secondsToHeal(JournaledFilter filter) {
        return time(() -> {
            do {
                assertThat(filter.mightContain(-1)).isTrue();
                pass(0.25);
            } while (filter.failure().isPresent() && !(filter.failure().get() instanceof JournalLostException));
        });
    }

    void restart() {
        server.restartFrom(server.dump());
    }
}
