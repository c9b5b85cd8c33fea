package io.tamis.cli.filters;

import static io.tamis.cli.Run.piping;
import static io.tamis.cli.Run.tamis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.cli.Main;
import io.tamis.cli.Run;
import io.tamis.cli.console.Console;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.internal.table.Clocks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class QueryCommandTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void buildAFilterWithNoFalsePositives() {
        file = folder.resolve("keys.tamis");
        piping(Keys.range(0, 6000), "build", "--keys", "-", "--fpr", "1e-12", "--out", file)
                .succeeded();
    }

    @Test
    void keysComeOutInTheirOrderWithTheExitCodesOfGrep() {
        String longKey = "x".repeat(1 << 20) + "\n";
        String keys = Keys.range(3000, 9000) + longKey + Keys.range(0, 10);

        assertThat(piping(keys, "query", file)).isEqualTo(new Run(0, Keys.range(3000, 6000) + Keys.range(0, 10), ""));
        assertThat(piping(keys, "query", file, "--absent")).isEqualTo(new Run(0, Keys.range(6000, 9000) + longKey, ""));
        assertThat(piping("other\n", "query", file)).isEqualTo(new Run(1, "", ""));
    }

    @Test
    void countsStandInForKeys() throws IOException {
        String keys = Keys.range(5990, 6005);
        assertThat(piping(keys, "query", file, "--count-only").lines()).containsExactly("10");
        assertThat(piping(keys, "query", file, "--count-only", "--absent").lines())
                .containsExactly("5");
        assertThat(piping(keys, "query", file, "--json").json())
                .hasToString("{\"keys\":15,\"present\":10,\"absent\":5}");

        Run none = piping("", "query", file, "--count-only");
        assertThat(none.status()).isEqualTo(1);
        assertThat(none.lines()).containsExactly("0");
    }

    @Test
    void eachTypedKeyIsAnsweredBeforeTheNextIsAwaited() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> shownWhenAsked = new ArrayList<>();
        InputStream typist = new InputStream() {
            @Override
            public int read() {
                throw new AssertionError("keys are read in blocks");
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                int typed = shownWhenAsked.size();
                shownWhenAsked.add(out.toString(UTF_8));
                byte[] line = Keys.range(typed, typed + 1).getBytes(UTF_8);
                System.arraycopy(line, 0, buffer, offset, line.length);
                return typed < 2 ? line.length : -1;
            }
        };

        Main.run(new Console(typist, out, OutputStream.nullOutputStream()), "query", file.toString());

        assertThat(shownWhenAsked).containsExactly("", Keys.range(0, 1), Keys.range(0, 2));
    }

    @Test
    void anotherFormatGetsNoAnswer() {
        piping("17.0\n18.0\n", "query", file, "--absent").failedSaying("--lines");
    }

    @Test
    void aDamagedFileAnswersNothing() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);

        piping(Keys.range(0, 10), "query", file).failedSaying("damaged");
        tamis("inspect", file).failedSaying("damaged");
        tamis("merge", file, "--dry-run").failedSaying("damaged");
    }

    @Test
    void aFilterMayComeFromAPipe() throws IOException {
        Path keys = Files.writeString(folder.resolve("keys.txt"), Keys.range(5999, 6001));
        InputStream filter = new ByteArrayInputStream(Files.readAllBytes(file));
        assertThat(piping(filter, "query", "-", "--keys", keys).out()).isEqualTo(Keys.range(5999, 6000));
        tamis("query", "-").failedSaying("both");
    }

    @Test
    void aKeyGivenAsAnArgumentIsShownTheWay() {
        tamis("query", file, "hello").failedSaying("'hello'", "--keys FILE", "pipe");
    }

    @Test
    void aWindowGetsANoteOnceItHasExpired() throws IOException {
        saveAWindowOfAnHour(Instant.now());
        assertThat(piping("other\n", "query", file)).isEqualTo(new Run(1, "", ""));

        saveAWindowOfAnHour(Instant.now().minus(Duration.ofHours(3)));
        Run late = piping("key\n", "query", file);
        assertThat(late.status()).isEqualTo(1);
        assertThat(List.of(late.err(), tamis("inspect", file).err())).allMatch(note -> note.contains("expired"));
    }

    private void saveAWindowOfAnHour(Instant added) throws IOException {
        FilterSpec spec = FilterSpec.of(10, 1e-12).withOption("span", "1h").withClock((Clocks.TimeOfDay) () -> added);
        MembershipFilter window = Filters.create("window", spec);
        window.add("key");
        FilterFiles.writer().keyType("string").save(window, file);
    }

    @Test
    void aFilterFileIsNotTakenForKeys() {
        tamis("query", file, "--keys", file).failedSaying("is a filter file");
    }

    @Test
    void aFileFromJavaWithoutAKeyTypeNeedsTheOption() throws IOException {
        MembershipFilter filter = Filters.create("bloom", FilterSpec.of(10, 1e-12));
        filter.add(42L);
        FilterFiles.save(filter, file);

        piping("42\n", "query", file).failedSaying("records no key type", "--type");
        assertThat(piping("42\n", "query", file, "--type", "long")).isEqualTo(new Run(0, "42\n", ""));

        FilterFiles.writer().keyType("uuid").save(filter, file);
        piping("42\n", "query", file).failedSaying("'uuid'", "--type");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFilterThatIsOverwrittenStopsTheQueryButOneThatIsRenamedOverDoesNot() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Path other = Files.write(folder.resolve("other"), new byte[whole.length]);
        Path copy = Files.write(folder.resolve("copy"), whole);
        assertThat(queryAfter(copy, () -> Files.move(other, copy, REPLACE_EXISTING))
                        .out())
                .isEqualTo(Keys.range(0, 10));

        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        queryAfter(file, () -> Files.write(file, new byte[whole.length])).failedSaying("changed while");
    }

    private static Run queryAfter(Path filter, IORunnable change) {
        InputStream first = new InputStream() {
            @Override
            public int read() throws IOException {
                change.run();
                return -1;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return read();
            }
        };
        return piping(
                new SequenceInputStream(
                        first, new ByteArrayInputStream(Keys.range(0, 10).getBytes(UTF_8))),
                "query",
                filter);
    }
}
