package io.tamis.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import io.tamis.journal.JournaledFilter;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.KeyHasher;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Skipped without redis-server. The time limit is under the minute for which Lettuce would hold a command. */
@Timeout(50)
class SpringJournalTest {
    private static final FilterSpec SPEC = FilterSpec.of(1000, 1e-6).withHasher(KeyHasher.fast());

    private final Set<String> store = ConcurrentHashMap.newKeySet();
    private Process server;
    private LettuceConnectionFactory lettuce;
    private JedisConnectionFactory jedis;

    @BeforeEach
    void startRedis(@TempDir Path folder) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try {
            server = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
                    .directory(folder.toFile())
                    .start();
        } catch (IOException missing) {
            abort("no redis-server: " + missing.getMessage());
        }
        BufferedReader log = server.inputReader(UTF_8);
        assertThat(log.lines().anyMatch(line -> line.contains("Ready to accept")))
                .isTrue();
        lettuce = new LettuceConnectionFactory("127.0.0.1", port);
        lettuce.afterPropertiesSet();
        jedis = new JedisConnectionFactory(new RedisStandaloneConfiguration("127.0.0.1", port));
        jedis.afterPropertiesSet();
    }

    @AfterEach
    void stopRedis() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
        if (jedis != null) {
            lettuce.destroy();
            jedis.destroy();
        }
    }

    private static JournaledFilter open(RedisConnectionFactory redis) throws IOException {
        return JournaledFilter.open(SpringJournal.of(redis, "users"), "cuckoo", SPEC);
    }

    private FilterGate<String, String> gate(JournaledFilter filter) {
        return FilterGate.of(
                filter, KeyEncoder.strings(), name -> Optional.of(name).filter(store::contains));
    }

    @Test
    void gatesOnLettuceAndOnJedisShareOneFilter() throws Exception {
        store.add("ada");
        try (JournaledFilter first = open(lettuce);
                JournaledFilter second = open(jedis)) {
            FilterGate<String, String> onLettuce = gate(first);
            FilterGate<String, String> onJedis = gate(second);
            assertThat(onJedis.get("ada")).isPresent();

            onLettuce.rebuild(store::forEach);
            onJedis.add("bob", () -> store.add("bob"));
            onLettuce.add("eve", () -> store.add("eve"));
            onJedis.remove("ada", () -> store.remove("ada"));

            assertThat(onLettuce.get("bob")).isPresent();
            assertThat(onJedis.get("eve")).isPresent();
            first.catchUp();
            assertThat(onLettuce.get("ada")).isEmpty();
            assertThat(onLettuce.stats().lookupsSaved()).isOne();
        }
        SpringJournal.of(lettuce, "users").durable().delete();
        try (var connection = jedis.getConnection()) {
            assertThat(connection.serverCommands().dbSize()).isZero();
        }
    }

    @Test
    void commandDoesNotWaitForLettuceToReconnect() throws InterruptedException {
        SpringClient client = new SpringClient(lettuce);
        assertThat(client.setting(new byte[0], "appendonly")).isEqualTo("no");
        assertThat(new SpringClient(jedis).setting(new byte[0], "appendonly")).isEqualTo("no");
        server.destroyForcibly().waitFor();

        // The first command may be the one that finds the connection broken.
        assertThatThrownBy(() -> client.setting(new byte[0], "appendonly")).isInstanceOf(RuntimeException.class);
        assertThatThrownBy(() -> client.setting(new byte[0], "appendonly")).isInstanceOf(QueryTimeoutException.class);
    }
}
