package io.tamis.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.JournaledFilter;
import io.tamis.journal.fixtures.Workers;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.UnifiedJedis;

/**
 * Three instances race for new keys through 20 kills or failovers, while a fourth keeps restarting and only reads. Each has
 * a client of its own. The property tamis.redis.server names another server's program.
 */
@Tag("large")
class EnduranceTest {
    private static final int WRITERS = 3;
    private static final long HALF_A_SECOND = MILLISECONDS.toNanos(500);
    private static final int FAULTS = Integer.getInteger("tamis.redis.faults", 20);
    private static final long MILLIS_PER_WRITE = Long.getLong("tamis.redis.pace", 1);

    /** Every so many faults, the reader is killed and not closed. */
    private static final int FAULTS_PER_CRASH = 10;

    private interface Fault {
        /** Returns when the instances can reach the new primary. */
        void inject(int round) throws IOException;
    }

    private final List<JournaledFilter> writers = new CopyOnWriteArrayList<>();
    private final Queue<String> errors = new ConcurrentLinkedQueue<>();
    private final Set<Long> newKeys = ConcurrentHashMap.newKeySet();
    private final AtomicLongArray lastWrites = new AtomicLongArray(WRITERS);

    /** Every key under this has been acknowledged. */
    private final AtomicLong acknowledged = new AtomicLong();

    private final AtomicInteger readerLives = new AtomicInteger();

    /** When each reader stopped. */
    private final Queue<Long> stops = new ConcurrentLinkedQueue<>();

    private volatile long lastProofOfAReader;
    private volatile boolean crashReader;
    private volatile boolean done;

    @TempDir
    Path folder;

    @Test
    void killsOfADefaultServer() throws Exception {
        try (RedisServer server = new RedisServer(folder)) {
            endure(
                    "kills",
                    server::client,
                    round -> {
                        server.kill();
                        server.start();
                    },
                    round -> {
                        if (round % 4 == 3) {
                            server.ask(Jedis::save); // as its default rules do now and then
                            pause(500);
                        }
                    });
        }
    }

    @Test
    void plannedFailovers() throws Exception {
        try (Sentinel sentinel = new Sentinel(folder)) {
            endure("failovers", sentinel::client, round -> sentinel.failOver(), round -> sentinel.awaitReplica());
        }
    }

    private static void pause(long millis) {
        LockSupport.parkNanos(MILLISECONDS.toNanos(millis));
    }

    private static JournaledFilter open(UnifiedJedis jedis) throws IOException {
        FilterSpec spec = FilterSpec.of(Math.max(20_000, 1_000_000 / MILLIS_PER_WRITE), 1e-7);
        return JournaledFilter.options().compactAfter(50_000).open(RedisJournal.of(jedis, "seen"), "bloom", spec);
    }

    private void endure(String what, Supplier<UnifiedJedis> clients, Fault fault, Fault before) throws Exception {
        Workers.inParallel(WRITERS + 2, index -> {
            try {
                if (index < WRITERS) {
                    write(index, clients);
                } else if (index == WRITERS) {
                    keepRestarting(clients);
                } else {
                    injectAll(what, fault, before);
                }
            } finally {
                done = true;
            }
            return index;
        });
        assertThat(errors).isEmpty();
    }

    private void write(int index, Supplier<UnifiedJedis> clients) throws IOException {
        try (UnifiedJedis jedis = clients.get();
                JournaledFilter filter = open(jedis)) {
            writers.add(filter);
            for (long key = 0; !done; pause(MILLIS_PER_WRITE)) {
                try {
                    if (filter.addIfAbsent(key) && !newKeys.add(key)) {
                        errors.add(key + " was new twice");
                    }
                    lastWrites.set(index, System.nanoTime());
                    key = acknowledged.accumulateAndGet(key + 1, Math::max);
                } catch (UncheckedIOException retried) {
                    check(filter, 100);
                }
                check(filter, 1);
            }
            check(filter, Long.MAX_VALUE);
        }
    }

    /** Looks up the latest keys. */
    private void check(JournaledFilter filter, long most) {
        long end = acknowledged.get();
        long[] keys = LongStream.range(Math.max(0, end - most), end).toArray();
        int absent = keys.length - filter.mightContainEach(keys, new boolean[keys.length]);
        if (absent > 0) {
            errors.add(absent + " of the keys under " + end + " were absent");
        }
    }

    private void keepRestarting(Supplier<UnifiedJedis> clients) {
        Random random = new Random(1);
        while (!done) {
            try (UnifiedJedis jedis = clients.get();
                    JournaledFilter filter = open(jedis)) {
                readerLives.incrementAndGet();
                check(filter, Long.MAX_VALUE);
                for (int step = 5 + random.nextInt(80); step > 0 && !crashReader; step--) {
                    check(filter, 500);
                    long began = System.nanoTime();
                    lastProofOfAReader = filter.mightContain(-1) ? lastProofOfAReader : began;
                    pause(100);
                }
                if (crashReader) {
                    jedis.close();
                    crashReader = false;
                }
                stops.add(System.nanoTime());
            } catch (IOException unreachable) {
                pause(100);
            }
        }
    }

    private void injectAll(String what, Fault fault, Fault before) throws IOException {
        Workers.await(() -> writers.size() == WRITERS);
        List<String> times = new ArrayList<>();
        for (int round = 1; round <= FAULTS; round++) {
            pause(1_000);
            before.inject(round);
            boolean crash = round % FAULTS_PER_CRASH == 0;
            crashReader = crash;
            Workers.await(() -> !crashReader);
            long began = System.nanoTime();
            fault.inject(round);
            long reachable = System.nanoTime();
            Workers.await(() -> isWholeSince(reachable + 2 * HALF_A_SECOND));
            double seconds = (System.nanoTime() - reachable) / 1e9;
            // The others may not have read that it left, or it may have left the healing before that could end.
            boolean stopped = crash
                    || stops.stream()
                            .anyMatch(stop -> stop - began > -HALF_A_SECOND && stop - reachable < 4 * HALF_A_SECOND);
            times.add(String.format(Locale.ROOT, "%.1f%s", seconds, stopped ? "*" : ""));
            if (seconds > (stopped ? 35 : 5)) {
                errors.add("fault " + round + " took " + seconds + " seconds to heal");
            }
        }
        System.out.println(what + ": " + acknowledged + " keys, " + readerLives
                + " readers. Seconds to heal, with * where" + " a reader was stopped meanwhile: " + times);
    }

    /** A healing takes two seconds at least, so nothing that was under way at the fault counts. */
    private boolean isWholeSince(long time) {
        return IntStream.range(0, WRITERS).allMatch(index -> lastWrites.get(index) - time > 0)
                && lastProofOfAReader - time > 0
                && writers.stream().allMatch(filter -> filter.failure().isEmpty());
    }
}
