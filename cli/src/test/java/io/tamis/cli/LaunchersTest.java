package io.tamis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The shell scripts, in a small checkout whose Maven and Java are scripts that tell how they were called. */
@DisabledOnOs(OS.WINDOWS)
class LaunchersTest {
    private static final String INSTALLED_SCRIPT = "cli/src/main/dist/bin/tamis";

    /** It writes an archive when asked to, and starts with no other. */
    private static final String JAVA = """
            #!/bin/sh
            for option; do case $option in -XX:SharedArchiveFile=*) archive=${option#*=} ;; esac; done
            case "$*" in
              *-Xshare:dump*) echo whole >"$archive"; exit ;;
              *Rehearsal*) echo rehearsal >>"$0.log"; exit ;;
              *--dry-run*) [ -z "$archive" ] || grep -q whole "$archive"; exit ;;
            esac
            printf '%s\\n' "pid $$" "$@"; cat; exit 7
            """;

    private static final String USES_ARCHIVE = "-XX:SharedArchiveFile=";

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    private Path checkout;
    private Path link;

    @BeforeEach
    void makeACheckout() throws IOException {
        checkout = folder.toRealPath().resolve("my checkout");
        for (String script : List.of("tamis", INSTALLED_SCRIPT)) {
            write(checkout.resolve(script), Files.readString(Path.of("..", script)));
        }
        write(checkout.resolve("pom.xml"), "");
        write(checkout.resolve("cli/pom.xml"), "");
        write(checkout.resolve("mvnw"), "cat; echo chatter; echo built >>builds; mkdir -p cli/target/quick/lib");
        write(folder.resolve("jdk/bin/java"), JAVA);
        environment.put("JAVA_HOME", folder.resolve("jdk").toString());
        environment.put("JAVA_OPTS", "-Xmx1g -Da=*");
        environment.put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            }
        }
        link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/tamis"));
    }

    @Test
    void javaGetsTheArgumentsTheInputAndTheProcess() throws Exception {
        Process tamis = start(link, "query", "a b", "*", "");
        Run run = finish(tamis);

        assertThat(run.status()).isEqualTo(7);
        assertThat(run.lines())
                .startsWith("pid " + tamis.pid())
                .containsSubsequence("-XX:MaxRAMPercentage=75", "-Xmx1g", "-Da=*")
                .endsWith(checkout + "/cli/target/quick/lib/*", Main.class.getName(), "query", "a b", "*", "", "key");
        assertThat(run.out()).doesNotContain("chatter", "vector");
        assertThat(finish(start(link, "compare")).lines()).contains("--add-modules=jdk.incubator.vector");
    }

    @Test
    void itBuildsOnceUntilASourceChanges() throws Exception {
        Process first = start(link);
        Process second = start(link);
        finish(first);
        finish(second);
        assertThat(finish(start(link)).err()).isEmpty();
        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);

        write(checkout.resolve("cli/src/main/New.java"), "");
        Files.setLastModifiedTime(checkout.resolve("cli/target/quick/lib/built"), FileTime.fromMillis(1000));
        finish(start(link));
        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(2);
    }

    @Test
    void aFailedBuildShowsItsLogAndRunsNothing() throws Exception {
        write(checkout.resolve("mvnw"), "echo cannot compile; exit 1");
        Run run = finish(start(link));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("cannot compile", "the build failed");
    }

    @Test
    void theInstalledScriptFindsItsJarsThroughALink() throws Exception {
        Path installed = Files.createSymbolicLink(folder.resolve("installed"), checkout.resolve(INSTALLED_SCRIPT));
        assertThat(finish(start(installed)).lines()).contains(checkout + "/cli/src/main/dist/lib/*");
    }

    @Test
    void aJvmThatCannotStartIsAFailureAndNotAnAnswer() throws Exception {
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JAVA_OPTS", "-Xmx1k");
        Run run = finish(start(link, "query", "filter"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("heap", "Java could not start");
    }

    @Test
    void anArchiveIsMadeOnceAndAgainWhenItNoLongerFits() throws Exception {
        Run without = runInstalled();
        assertThat(without.out()).doesNotContain(USES_ARCHIVE);
        assertThat(runInstalled().out()).contains(USES_ARCHIVE + folder.resolve("cache/tamis"));
        assertThat(folder.resolve("jdk/bin/java.log")).hasContent("rehearsal");

        File[] archives = folder.resolve("cache/tamis").toFile().listFiles();
        assertThat(archives).hasSize(1);
        Files.writeString(archives[0].toPath(), "stale");
        assertThat(runInstalled()).isEqualTo(without);
        assertThat(runInstalled().out()).contains(USES_ARCHIVE);
    }

    @Test
    void aCacheThatOthersCanWriteToOrThatCannotBeWrittenIsNotUsed() throws Exception {
        Run without = runInstalled();
        for (String name : List.of("cache", "cache/tamis")) {
            Files.setPosixFilePermissions(folder.resolve(name), PosixFilePermissions.fromString("rwxrwx---"));
            assertThat(runInstalled()).isEqualTo(without);
            Files.setPosixFilePermissions(folder.resolve(name), PosixFilePermissions.fromString("rwx------"));
        }
        environment.put("XDG_CACHE_HOME", checkout.resolve("pom.xml").toString());
        assertThat(runInstalled()).isEqualTo(without);
    }

    private Run runInstalled() throws Exception {
        Run run = finish(start(checkout.resolve(INSTALLED_SCRIPT), "query"));
        return new Run(run.status(), run.out().replaceFirst("pid \\d+", ""), run.err());
    }

    private Process start(Path script, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", script.toString()));
        command.addAll(List.of(args));
        Path input = Files.createTempFile(folder, "input", "");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(new File("/"))
                .redirectInput(Files.writeString(input, "key\n").toFile());
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static Run finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }
}
