package io.tamis.cli.filters;

import static io.tamis.cli.Run.piping;
import static io.tamis.cli.Run.tamis;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.cli.Forked;
import io.tamis.cli.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DedupeCommandTest {
    @TempDir
    Path folder;

    @Test
    void itPrintsWhatASetWouldAsItGrows() {
        List<String> lines = new Random(1)
                .ints(300_000, 0, 200_000)
                .mapToObj(i -> "line, " + i)
                .toList();
        assertThat(piping(String.join("\n", lines), "dedupe").succeeded().lines())
                .isEqualTo(List.copyOf(new LinkedHashSet<>(lines)));
    }

    @Test
    void rowsArePrintedAsTheyWere() {
        Run run = piping("id;n\r\nA;\"1\r\n2\"\r\na;3\r\nb;4", "dedupe", "--column", "id", "--ignore-case", "--json");
        assertThat(run.out()).isEqualTo("id;n\r\nA;\"1\r\n2\"\r\nb;4\r\n");
        assertThat(run.err()).contains("\"newKeys\" : 2", "\"repeatedKeys\" : 1");
    }

    @Test
    void wholeLinesAreComparedAndPrintedAsBytes() {
        String kept = "at 5%\rdone\nat 6%\rdone\ncaf\u00e9\ncaf\u00e8\n x\nx\r\n\n" + "\0".repeat(99) + "\n{\"a\":1}\n";
        String repeats = "x\n x\r\n\ncaf\u00e9\nat 5%\rdone";
        for (Object[] command : new Object[][] {{"dedupe"}, {"dedupe", "--ignore-case"}}) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Run.run(new ByteArrayInputStream((kept + repeats).getBytes(ISO_8859_1)), out, command)
                    .succeeded();
            assertThat(out.toString(ISO_8859_1)).isEqualTo(kept);
        }
    }

    @Test
    void aReleasedStateGoesOnTrimmingAndOneOfWholeLinesDoesNot() throws IOException {
        Path trimmed = folder.resolve("trimmed");
        // Version 0.1.0 saved it after the lines " a" and "b", with --fpr 1e-6.
        try (InputStream saved = new GZIPInputStream(getClass().getResourceAsStream("state-0.1.0.tamis.gz"))) {
            Files.copy(saved, trimmed);
        }
        assertThat(piping(" a\n\u00a0a\n b\n c\nc\n", "dedupe", "--state", trimmed)
                        .out())
                .isEqualTo(" c\n");

        Path whole = folder.resolve("whole");
        piping(" a\n", "dedupe", "--state", whole).succeeded();
        assertThat(piping(" a\na\n", "dedupe", "--state", whole).out()).isEqualTo("a\n");
        assertThat(piping(" a\n", "query", whole).out()).isEqualTo(" a\n");
    }

    @Test
    void whatHasNoKeyIsPrintedInItsPlace() {
        String top = "Orders\nn,id\n1,a\n2,\n";
        assertThat(piping(top + "3,a\n4, \n5\n,\n6,b\n7,", "dedupe", "--column", "id")
                        .out())
                .isEqualTo(top + "4, \n5\n,\n6,b\n7,\n");
        assertThat(piping("a,b\nx,1\ny,1\nx,1\nx,\nx,\n", "dedupe", "--column", "a", "--column", "b")
                        .out())
                .isEqualTo("a,b\nx,1\ny,1\nx,\nx,\n");
        assertThat(piping("7\n\n07\n8\n", "dedupe", "--type", "long").out()).isEqualTo("7\n\n8\n");
        String hosts = "# mine\n127.0.0.1 localhost\n0.0.0.0 a\n";
        assertThat(piping(hosts + "0.0.0.0 a\n", "dedupe", "--format", "hosts").out())
                .isEqualTo(hosts);
        String objects = "{\"id\":1}\n" + "{\"id\":null}\n{}\n".repeat(20_000);
        assertThat(piping(objects + "{\"id\":1}\n", "dedupe", "--format=jsonl", "--column=id")
                        .out()
                        .equals(objects))
                .isTrue();
    }

    @Test
    void aStateWithALooseTargetMustBeAcceptedOnce() {
        Path state = folder.resolve("state");
        piping("a\n", "build", "--keys", "-", "--count", "1000", "--fast-hash", "--out", state)
                .succeeded();
        piping("b\n", "dedupe", "--state", state).failedSaying("1% of the new lines", "--fpr 0.01");
        assertThat(piping("a\nb\n", "dedupe", "--state", state, "--fpr", "1%").out())
                .isEqualTo("b\n");
        assertThat(piping("b\nc\n", "dedupe", "--state", state).out()).isEqualTo("c\n");
    }

    @Test
    void aRunThatFailsRemembersNothing() {
        Path state = folder.resolve("state");
        Run run = piping("id\n" + Keys.range(0, 9000) + "\"open\n", "dedupe", "--column", "id", "--state", state);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isNotEmpty();
        assertThat(state).doesNotExist();
    }

    @Test
    @Timeout(120)
    @DisabledOnOs(OS.WINDOWS)
    void afterABrokenPipeNothingSinceTheLastSaveIsRemembered() throws Exception {
        Path state = folder.resolve("state");
        Process dedupe = Forked.tamis("dedupe", "--state", state);
        Forked.type(dedupe, "a\nb\n");
        assertThat(dedupe.inputReader().readLine()).isEqualTo("a");
        dedupe.getInputStream().close();
        Forked.type(dedupe, "c\n");
        assertThat(dedupe.waitFor()).isZero();
        assertThat(piping("b\nc\n", "dedupe", "--state", state).out()).isEqualTo("b\nc\n");
    }

    @Test
    void theStateRemembersKeysAndOptions() {
        Path state = folder.resolve("state");
        assertThat(piping("A\nB\n", "dedupe", "--state", state, "--ignore-case").out())
                .isEqualTo("A\nB\n");
        assertThat(piping("b\nC\n", "dedupe", "--state", state)).isEqualTo(new Run(0, "C\n", ""));
        piping("d\n", "dedupe", "--state", state, "--window", "1h").failedSaying("--window");
        assertThat(folder.toFile().list()).containsExactly("state");
    }

    @Test
    void aStateFileNeverReplacesAnotherFile() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "mine");
        piping("a\n", "dedupe", "--state", notes).failedSaying("--state", "not a filter");
        assertThat(notes).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 100, 1000})
    void aWindowHoldsItsKeysAndForgetsWithinTwoWindows(int window) {
        int[] keys = new Random(window).ints(20_000, 0, 3 * window).toArray();
        String table = IntStream.range(0, keys.length)
                .mapToObj(i -> keys[i] + "," + i + "\n")
                .collect(joining());
        Set<String> printed = Set.copyOf(piping(table, "dedupe", "--column", "1", "--window", window)
                .succeeded()
                .lines());

        int[] lastSeen = new int[3 * window];
        Arrays.fill(lastSeen, -1_000_000);
        for (int i = 0; i < keys.length; i++) {
            int age = i - lastSeen[keys[i]];
            if (age <= window || age > 2 * window) {
                assertThat(printed.contains(keys[i] + "," + i))
                        .as("age %d", age)
                        .isEqualTo(age > window);
            }
            lastSeen[keys[i]] = i;
        }
    }

    @Test
    void aWindowOfTimeForgetsBetweenRuns() throws InterruptedException {
        for (String window : List.of("1h", "20ms")) {
            Object[] command = {"dedupe", "--window", window, "--count", "100", "--state", folder.resolve(window)};
            piping("a\n", command).succeeded();
            Thread.sleep(50);
            assertThat(piping("a\n", command).succeeded().out()).isEqualTo(window.equals("1h") ? "" : "a\n");
        }
        tamis("dedupe", "--window", "10m").failedSaying("10min", "10M");
    }

    @Test
    void aBurstBeyondThePlanStopsTheCommandRatherThanLoseLines() {
        Run run = piping(Keys.range(0, 20_000), "dedupe", "--window", "1h", "--count", "1000");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--count");
        assertThat(Keys.range(0, 20_000)).startsWith(run.out());
    }

    @Test
    void linesThatCouldNotBePrintedAreNotRemembered() {
        Path state = folder.resolve("state");
        Run.onAFullDisk("a\n", "dedupe", "--state", state).failedSaying("No space left");
        assertThat(piping("a\n", "dedupe", "--state", state).out()).isEqualTo("a\n");
    }

    @Test
    @Timeout(120)
    @DisabledOnOs(OS.WINDOWS)
    void itAnswersAtOnceAndSavesWhenKilled() throws Exception {
        Path state = folder.resolve("state");
        Process dedupe = Forked.tamis("dedupe", "--state", state);
        Forked.type(dedupe, "a\n");
        assertThat(dedupe.inputReader().readLine()).isEqualTo("a");
        dedupe.toHandle().destroy();
        assertThat(dedupe.waitFor()).isNotZero();
        assertThat(piping("a\nb\n", "dedupe", "--state", state).out()).isEqualTo("b\n");
    }
}
