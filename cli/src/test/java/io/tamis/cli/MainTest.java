package io.tamis.cli;

import static io.tamis.cli.Run.tamis;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Command;

class MainTest {
    static Stream<String> commands() {
        return Arrays.stream(TamisCommand.COMMANDS)
                .map(command -> command.getAnnotation(Command.class).name());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpWithAnExample(String command) {
        Run help = tamis(command, "--help").succeeded();
        assertThat(help.out()).containsPattern("(?s)Example.*tamis " + command);
        assertThat(help.err()).isEmpty();
    }

    @Test
    void theVersionIsThatOfTheBuild() {
        assertThat(tamis("--version").succeeded().out()).containsPattern("^tamis \\d+\\.\\d+");
    }

    @Test
    void completionKnowsCommandsAndOptions() {
        assertThat(tamis("completion").succeeded().out()).contains("complete -F", "_picocli_tamis_merge", "--dry-run");
    }

    @Test
    void theRehearsalForTheArchiveRunsThrough(@TempDir Path folder) {
        Rehearsal.main(new String[] {folder.toString()});
        assertThat(folder.resolve("filter")).isNotEmptyFile();
    }

    @Test
    void misuseGetsOneLine() {
        tamis("biuld").failedSaying("unknown command 'biuld'", "build");
        tamis("query", "f", "--absnt").failedSaying("Did you mean --absent");
        tamis("build", "--keys", "-").failedSaying("--out", "tamis build --help");
        tamis("build", "--out", "f", "--fpr", "5").failedSaying("--fpr", "ambiguous");
        tamis("inspect", "no such.tamis").failedSaying("no such.tamis: no such file");
        tamis("inspect", "a", "b").failedSaying("unexpected argument", "tamis inspect --help");
    }

    @Test
    void helpAndRemoveAreUnderstoodAsPeopleTypeThem() {
        assertThat(tamis("help")).isEqualTo(tamis("--help").succeeded());
        assertThat(tamis("help", "build")).isEqualTo(tamis("build", "--help").succeeded());
        assertThat(tamis("plan", "--count", "1M", "--fpr", "1%", "--need", "remove"))
                .isEqualTo(tamis("plan", "--count", "1M", "--fpr", "1%", "--need", "delete")
                        .succeeded());
    }

    @Test
    void runningOutOfMemoryGetsOneLine() {
        InputStream greedy = new InputStream() {
            @Override
            public int read() {
                throw new OutOfMemoryError("Java heap space");
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return read();
            }
        };
        Run.piping(greedy, "build", "--keys", "-", "--out", "-").failedSaying("out of memory", "JAVA_OPTS=-Xmx");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aClosedPipeEndsQuietly() throws Exception {
        Process dedupe = Forked.tamis("dedupe");
        dedupe.getInputStream().close();
        Forked.type(dedupe, "a\n");
        assertThat(dedupe.getErrorStream()).isEmpty();
        assertThat(dedupe.waitFor()).isZero();
    }

    @Test
    void aFullDiskIsAFailure() {
        Run.onAFullDisk("", "completion").failedSaying("standard output", "No space left");
    }

    /** GNU's dd leaves the pipe that it shares with the command non-blocking, as Node does. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aNonBlockingPipeThatFillsGetsEveryLine(@TempDir Path folder) throws Exception {
        List<String> lines =
                IntStream.range(0, 50_000).mapToObj(i -> "x".repeat(40) + i).toList();
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", "dd oflag=nonblock count=0 2>&-; exec \"$@\"", "sh"));
        command.addAll(Forked.command("256m", "dedupe", "--keys", Files.write(folder.resolve("lines"), lines)));
        Process dedupe = new ProcessBuilder(command).start();
        assertThat(dedupe.inputReader().lines().count()).isEqualTo(lines.size());
        assertThat(dedupe.waitFor()).isZero();
    }
}
