package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.run.Crew;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Seeds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The one JMH benchmark. Its set-up fills the filters, and each iteration is a round of lookups. A turn is far shorter
 * than a JMH iteration can be, so turns are timed from within and handed back in a file.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and then calls fill.
public class HeatBenchmark {
    private static final long WATCH_MILLIS = 200;

    /** The folder of the {@link Handover}. */
    @Param("")
    public String folder;

    /** The process that started this fork. */
    @Param("0")
    public long host;

    private final Crew crew = new Crew();
    private Handover handover;
    private List<Entrant> entrants;
    private Lookups lookups;
    private int round;

    @org.openjdk.jmh.annotations.Setup(Level.Trial)
    public void fill() throws IOException {
        handover = new Handover(Path.of(folder));
        Thread watch = new Thread(this::endWithHost, "host watch");
        watch.setDaemon(true);
        watch.start();

        Order order = handover.readOrder();
        long seed = Seeds.derive(order.seed(), order.number());
        Keys keys = order.fromFile()
                ? handover.readKeys().withCount(order.keys())
                : Keys.generated(order.keys(), seed, order.keyBytes());
        entrants = order.parts().stream().map(Entrant::new).toList();
        LaneLoader shared = new LaneLoader("", order.plugins());
        entrants.parallelStream()
                .forEach(entrant -> entrant.open(() -> {
                    Recipe recipe = entrant.recipe();
                    boolean mixed = order.mixed() && recipe.provider();
                    return (mixed ? shared : new LaneLoader(recipe.build(), order.plugins())).open(recipe, seed);
                }));

        Blocks blocks = new Blocks(keys, seed, order.number());
        Random random = new Random(seed);
        new Fills(entrants, blocks, crew, random).run(order.buildsInPairs());
        lookups = new Lookups(entrants, blocks, order.presentShare(), crew, random);
        lookups.warmUp(order.mixed());
        System.gc(); // Or the collector would move the tables and the keys during a turn.
    }

    @Benchmark
    public void round() {
        lookups.round(round++);
    }

    @TearDown(Level.Trial)
    public void report() throws IOException {
        lookups.check();
        crew.close();
        handover.writeOutcomes(entrants.stream().map(Entrant::outcome).toList());
    }

    /** A host that is killed can't end its fork, nor delete its copy of the user's keys. */
    private void endWithHost() {
        while (ProcessHandle.current()
                .parent()
                .filter(parent -> parent.pid() == host)
                .isPresent()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS));
        }
        try {
            handover.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
