package io.tamis.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tamis.journal.fixtures.Workers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;

/** A server of the test's own, on a free loopback port. Without its program, the test is skipped. */
final class RedisServer implements AutoCloseable {
    private static final String PROGRAM = System.getProperty("tamis.redis.server", "redis-server");

    /** The tests cause many failures on purpose. The field keeps the logger, and so its level, alive. */
    private static final Logger LOGGER = Logger.getLogger("io.tamis");

    private static int nextPort = 20_000 + (int) (ProcessHandle.current().pid() % 120) * 100;

    static {
        LOGGER.setLevel(Level.OFF);
    }

    final HostAndPort address;

    private final Path folder;
    private final List<String> command;
    private Process process;

    /** Starts a server whose other settings are the defaults. */
    RedisServer(Path folder, String... settings) throws IOException {
        this(folder, List.of(PROGRAM), settings);
    }

    private RedisServer(Path folder, List<String> program, String... settings) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.address = new HostAndPort("127.0.0.1", freePort());
        this.command = new ArrayList<>(program);
        command.addAll(List.of("--bind", address.getHost(), "--port", "" + address.getPort(), "--dir", "" + folder));
        command.addAll(List.of(settings));
        start();
    }

    static RedisServer sentinel(Path folder, String configuration) throws IOException {
        Path file = Files.writeString(Files.createDirectories(folder).resolve("sentinel.conf"), configuration);
        return new RedisServer(folder, List.of(PROGRAM.replaceFirst("-server$", "-sentinel"), file.toString()));
    }

    /** Takes it from below the range that the system gives to clients, one of which could get it while a server restarts. */
    static synchronized int freePort() {
        while (true) {
            nextPort = nextPort + 1 < 32_000 ? nextPort + 1 : 20_000;
            try (ServerSocket socket = new ServerSocket(nextPort, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // The next one, then.
            }
        }
    }

    /** Starts the server, from its last dump if it has one. */
    void start() throws IOException {
        Path log = folder.resolve("server.log");
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException missing) {
            String reason = "Skipped, because this test needs " + command.get(0) + ": " + missing.getMessage();
            System.err.println(reason);
            assumeTrue(false, reason);
        }
        Workers.await(() -> !process.isAlive() || answers());
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
    }

    private boolean answers() {
        try {
            return ask(Jedis::info).contains("process_id:" + process.pid() + "\r")
                    && ask(Jedis::ping).equals("PONG");
        } catch (JedisException starting) {
            return false;
        }
    }

    <T> T ask(Function<Jedis, T> question) {
        try (Jedis admin = new Jedis(address)) {
            return question.apply(admin);
        }
    }

    /** Becomes a replica, and waits until it has the primary's data. */
    void follow(RedisServer primary) {
        primary.ask(admin -> admin.configSet("repl-diskless-sync-delay", "0"));
        ask(admin -> admin.replicaof(primary.address.getHost(), primary.address.getPort()));
        Workers.await(this::isReplica);
    }

    boolean isReplica() {
        try {
            return ask(admin -> admin.info("replication")).contains("master_link_status:up");
        } catch (JedisConnectionException closedByASentinel) {
            return false;
        }
    }

    RedisClient client() {
        return RedisClient.create(address);
    }

    /** As kill -9 does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
