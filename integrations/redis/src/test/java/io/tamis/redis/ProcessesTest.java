package io.tamis.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.journal.JournaledFilter;
import io.tamis.journal.fixtures.Workers;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

/** Three processes share three filters through one server, while they are killed and restarted. */
@Tag("large")
@Timeout(600)
class ProcessesTest {
    private static final int PROCESSES = 3;
    private static final List<String> VARIANTS = List.of("pattern", "cuckoo", "window");
    private static final FilterSpec SPEC = FilterSpec.of(100_000, 1e-3);

    /** So few keys that the window forgets none, and every key may be new only once. */
    private static final int KEYS = 15_000;

    @TempDir
    Path folder;

    private static JournaledFilter open(UnifiedJedis jedis, String variant) throws IOException {
        FilterSpec spec = variant.equals("window") ? SPEC.withOption("span", "1h") : SPEC;
        return JournaledFilter.options().compactAfter(2_000).open(RedisJournal.of(jedis, variant), variant, spec);
    }

    /**
     * Offers keys to all filters, and prints each result. A counter in Redis tells it of the last key that any process has had
     * acknowledged, which it looks up and races the others past. Once told to stop, it prints a digest of its answers.
     */
    public static final class Instance {
        public static void main(String[] arguments) throws Exception {
            try (RedisClient jedis = RedisClient.create(HostAndPort.from(arguments[0]))) {
                Map<String, JournaledFilter> filters = new TreeMap<>();
                for (String variant : VARIANTS) {
                    filters.put(variant, open(jedis, variant));
                }
                while (!jedis.exists("stop")) {
                    String acknowledged = jedis.get("acknowledged");
                    long key = acknowledged == null ? 0 : (Long.parseLong(acknowledged) + 1) % KEYS;
                    filters.forEach((variant, filter) -> {
                        if (key > 0 && !filter.mightContain(key - 1)) {
                            System.out.println("absent " + variant + " " + (key - 1));
                        }
                        System.out.println((filter.addIfAbsent(key) ? "new " : "old ") + variant + " " + key);
                    });
                    jedis.set("acknowledged", "" + key);
                }
                jedis.incr("stopped");
                while (Integer.parseInt(jedis.get("stopped")) < PROCESSES) {
                    Thread.sleep(5);
                }
                filters.forEach((variant, filter) -> System.out.println("answers " + variant + " " + digest(filter)));
            }
        }
    }

    private static int digest(JournaledFilter filter) {
        boolean[] answers = new boolean[500_000];
        filter.mightContainEach(LongStream.range(0, answers.length).toArray(), answers);
        return Arrays.hashCode(answers);
    }

    @Test
    void manyKillsLoseNoKeyAndMakeNoneNewTwice() throws Exception {
        share(30);
    }

    private record Life(Process process, Path output) {}

    private Life start(RedisServer server, List<Life> all) throws IOException {
        Path output = folder.resolve("life" + all.size());
        Life life = new Life(
                new ProcessBuilder(Workers.java(Instance.class, server.address))
                        .redirectOutput(output.toFile())
                        .redirectError(folder.resolve("errors" + all.size()).toFile())
                        .start(),
                output);
        all.add(life);
        return life;
    }

    private static void awaitWork(List<Life> running) {
        Workers.await(
                () -> running.stream().allMatch(life -> life.output.toFile().length() > 500));
        assertThat(running).allMatch(life -> life.process.isAlive());
    }

    private void share(int kills) throws Exception {
        List<Life> all = new ArrayList<>();
        try (RedisServer server = new RedisServer(folder);
                RedisClient jedis = server.client()) {
            try {
                List<Life> running = new ArrayList<>();
                while (running.size() < PROCESSES) {
                    running.add(start(server, all));
                }
                Random random = new Random(1);
                for (int kill = 0; kill < kills; kill++) {
                    awaitWork(running);
                    Thread.sleep(random.nextInt(100));
                    running.remove(random.nextInt(PROCESSES))
                            .process
                            .destroyForcibly()
                            .waitFor();
                    running.add(start(server, all));
                }
                awaitWork(running);
                jedis.set("stop", "now");
                for (Life life : running) {
                    assertThat(life.process.waitFor()).isZero();
                }
            } finally {
                all.forEach(life -> life.process.destroyForcibly());
            }
            List<String> lines = new ArrayList<>();
            for (Life life : all) {
                lines.addAll(Workers.wholeLines(life.output));
            }
            check(lines, jedis);
        }
    }

    private static void check(List<String> lines, UnifiedJedis jedis) throws IOException {
        assertThat(lines).noneMatch(line -> line.startsWith("absent"));
        for (String variant : VARIANTS) {
            List<Long> newKeys = values(lines, "new " + variant);
            List<Long> oldKeys = values(lines, "old " + variant);
            System.out.println(
                    variant + ": " + newKeys.size() + " keys were new, and " + oldKeys.size() + " offers lost");
            assertThat(newKeys).isNotEmpty().doesNotHaveDuplicates();
            try (JournaledFilter filter = open(jedis, variant)) {
                assertThat(newKeys).allMatch(filter::mightContain);
                assertThat(oldKeys).isNotEmpty().allMatch(filter::mightContain);
                assertThat(values(lines, "answers " + variant))
                        .hasSize(PROCESSES)
                        .containsOnly((long) digest(filter));
            }
        }
    }

    private static List<Long> values(List<String> lines, String prefix) {
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> Long.valueOf(line.substring(prefix.length() + 1)))
                .toList();
    }
}
