package io.tamis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tamis.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** What one command line did, run in this JVM. */
public record Run(int status, String out, String err) {
    public static Run tamis(Object... args) {
        return piping("", args);
    }

    public static Run piping(String input, Object... args) {
        return piping(new ByteArrayInputStream(input.getBytes(UTF_8)), args);
    }

    public static Run piping(InputStream input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Run run = run(input, out, args);
        return new Run(run.status, out.toString(UTF_8), run.err);
    }

    /** With a standard output that takes nothing. */
    public static Run onAFullDisk(String input, Object... args) {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), full, args);
    }

    /** Leaves the output in the stream. */
    public static Run run(InputStream input, OutputStream out, Object... args) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                new Console(input, out, err),
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Run(status, "", err.toString(UTF_8));
    }

    public Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** Checks for status 2, no result, and one line that says all of this. */
    public void failedSaying(String... phrases) {
        assertThat(status).as(out).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).startsWith("tamis: ").contains(phrases);
    }

    public List<String> lines() {
        return out.lines().toList();
    }

    public JsonNode json() throws IOException {
        return new ObjectMapper().readTree(succeeded().out);
    }
}
