package io.tamis.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Opens a page in headless Chromium, from a server on loopback that notes every request. */
final class Chromium {
    /** The page's lines once it has loaded, what it wrote to the console, and the paths that it asked for. */
    record Visit(List<String> lines, List<String> console, Set<String> requests) {}

    private Chromium() {}

    /** Runs {@code inspect.html} on the folder's report. */
    static Visit inspect(Path folder) throws IOException, InterruptedException {
        try (InputStream in = Chromium.class.getResourceAsStream("inspect.html")) {
            Files.write(folder.resolve("inspect.html"), in.readAllBytes());
        }
        return visit(folder, "inspect.html");
    }

    /** Skips the test if there is no browser, and otherwise gives its path. */
    static String assumeInstalled() {
        Optional<String> browser = find();
        if (browser.isEmpty()) {
            System.err.println("Skipping a browser test: no Chromium on PATH, and CHROMIUM is not set.");
        }
        assumeTrue(browser.isPresent(), "no Chromium on PATH, and CHROMIUM is not set");
        return browser.get();
    }

    static Visit visit(Path folder, String page) throws IOException, InterruptedException {
        String browser = assumeInstalled();
        Set<String> requests = ConcurrentHashMap.newKeySet();
        HttpServer server = serve(folder, requests);
        try {
            Path dom = folder.resolve("dom.txt");
            Path log = folder.resolve("log.txt");
            String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/" + page;
            Process process = new ProcessBuilder(command(browser, folder.resolve("profile"), url))
                    .redirectOutput(dom.toFile())
                    .redirectError(log.toFile())
                    .start();
            try {
                assertThat(process.waitFor(3, TimeUnit.MINUTES))
                        .as("Chromium ended")
                        .isTrue();
            } finally {
                process.destroyForcibly();
            }
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
            List<String> console = Files.readAllLines(log).stream()
                    .filter(line -> line.contains(":CONSOLE"))
                    .toList();
            return new Visit(Files.readAllLines(dom), console, requests);
        } finally {
            server.stop(0);
        }
    }

    @SuppressWarnings("AddressSelection") // a literal has one address
    private static HttpServer serve(Path folder, Set<String> requests) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            requests.add(path);
            byte[] body =
                    path.matches("/\\w+\\.html") ? Files.readAllBytes(folder.resolve(path.substring(1))) : new byte[1];
            exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
            exchange.sendResponseHeaders(200, body.length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
            }
        });
        server.start();
        return server;
    }

    private static List<String> command(String browser, Path profile, String url) {
        List<String> command = new ArrayList<>(List.of(
                browser,
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-ipc-flooding-protection", // a test changes the address faster than any reader
                "--enable-logging=stderr",
                "--user-data-dir=" + profile,
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add(url);
        return command;
    }

    private static Optional<String> find() {
        return Optional.ofNullable(System.getenv("CHROMIUM"))
                .or(() -> Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                                .map(name -> new File(folder, name)))
                        .filter(File::canExecute)
                        .map(File::getPath)
                        .findFirst());
    }
}
