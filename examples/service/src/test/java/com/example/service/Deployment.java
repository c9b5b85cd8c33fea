package com.example.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.h2.tools.Server;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A database, a Redis with default settings and three instances of the service, all on loopback. */
final class Deployment implements AutoCloseable {
    static final int INSTANCES = 3;

    /** The status is 0 if the instance did not answer. */
    record Reply(int status, String body) {}

    final JdbcTemplate sql;

    private final Path folder;
    private final Server database;
    private final int redisPort = freePort();
    private final int[] ports = {freePort(), freePort(), freePort()};
    private final Process[] instances = new Process[INSTANCES];
    private Process redis;

    /** The logs go into the folder. */
    Deployment(Path folder) throws SQLException, IOException {
        this.folder = folder;
        System.setProperty("h2.bindAddress", "127.0.0.1");
        sql = new JdbcTemplate(new SingleConnectionDataSource("jdbc:h2:mem:users", "sa", "", true));
        sql.execute("runscript from 'classpath:schema.sql'");
        database = Server.createTcpServer("-tcpPort", "" + freePort()).start();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    void startRedis() throws IOException {
        redis = start("redis", List.of("redis-server", "--bind", "127.0.0.1", "--port", "" + redisPort));
    }

    void killRedis() throws InterruptedException {
        redis.destroyForcibly().waitFor();
    }

    void tellRedis(String command) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", redisPort)) {
            socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readNBytes(3), UTF_8)).isEqualTo("+OK");
        }
    }

    void startInstance(int number) throws IOException {
        instances[number] = start(
                "instance-" + number,
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Application.class.getName(),
                        "--server.address=127.0.0.1",
                        "--server.port=" + ports[number],
                        "--spring.data.redis.host=127.0.0.1",
                        "--spring.data.redis.port=" + redisPort,
                        "--spring.datasource.username=sa",
                        "--spring.datasource.url=jdbc:h2:tcp://127.0.0.1:" + database.getPort() + "/mem:users"));
    }

    void killInstance(int number) throws InterruptedException {
        instances[number].destroyForcibly().waitFor();
    }

    private Process start(String name, List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(folder.resolve(name + ".log").toFile()))
                .start();
    }

    Reply send(int instance, String method, String path) {
        try {
            HttpURLConnection http = (HttpURLConnection) URI.create("http://127.0.0.1:" + ports[instance] + path)
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            http.setRequestMethod(method);
            int status = http.getResponseCode();
            try (var body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                return new Reply(status, body == null ? "" : new String(body.readAllBytes(), UTF_8));
            }
        } catch (IOException down) {
            return new Reply(0, "");
        }
    }

    @Override
    public void close() {
        List<Process> processes = new ArrayList<>(Arrays.asList(instances));
        processes.add(redis);
        processes.stream().filter(process -> process != null).forEach(Process::destroyForcibly);
        database.stop();
    }
}
