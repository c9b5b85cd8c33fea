package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Named.named;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineFilesTest {
    private static final List<String> KEYS = List.of("alpha", "two words", "Zoë", "北京", "🙂", "a,b", "omega");
    private static final String CLEAN = String.join("\n", KEYS) + "\n";

    static Stream<Named<byte[]>> savedForms() throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(gzip(CLEAN.substring(0, 8).getBytes(UTF_8)));
        members.write(gzip(CLEAN.substring(8).getBytes(UTF_8)));
        return Stream.of(
                named("clean", CLEAN.getBytes(UTF_8)),
                named("marked", ("\uFEFF" + CLEAN).getBytes(UTF_8)),
                named("marked twice", ("\uFEFF" + CLEAN.replace("omega", "\uFEFFomega")).getBytes(UTF_8)),
                named("UTF-16LE", ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(UTF_16LE)),
                named("UTF-16BE", ("\uFEFF" + CLEAN).getBytes(UTF_16BE)),
                named("UTF-32", ("\uFEFF" + CLEAN).getBytes(Charset.forName("UTF-32LE"))),
                named("CRLF", CLEAN.replace("\n", "\r\n").getBytes(UTF_8)),
                named("CR", CLEAN.replace("\n", "\r").getBytes(UTF_8)),
                named("blank lines", ("\n" + CLEAN.replace("\n", "\n\n  \n")).getBytes(UTF_8)),
                named("spaces", CLEAN.replace("\n", " \t\n ").getBytes(UTF_8)),
                named("no-break spaces", CLEAN.replace("\n", "\u00a0\n\u3000").getBytes(UTF_8)),
                named("no final newline", CLEAN.strip().getBytes(UTF_8)),
                named("gzip", gzip(CLEAN.getBytes(UTF_8))),
                named("gzip of UTF-16", gzip(("\uFEFF" + CLEAN).getBytes(UTF_16LE))),
                named("gzip in two members", members.toByteArray()));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everySavedFormGivesTheSameKeysHoweverItArrives(byte[] file) throws IOException {
        assertThat(Reading.of(file)).isEqualTo(new Reading(KEYS, ""));
        assertThat(Reading.of(trickle(file))).isEqualTo(new Reading(KEYS, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void keysSurviveTheEdgesOfTheBuffer(String encoding) throws IOException {
        Random random = new Random(1);
        List<String> keys = new ArrayList<>();
        StringBuilder file = new StringBuilder();
        for (int i = 0; i < 60_000; i++) {
            keys.add(i + (i % 3 == 0 ? "🙂" : "x").repeat(random.nextInt(30)));
            file.append(keys.get(i)).append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
        }
        assertThat(Reading.of(file.toString().getBytes(encoding)).keys()).isEqualTo(keys);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void aWideEncodingWithoutAMarkMustBeNamed(String encoding) throws IOException {
        assertThatIOException()
                .isThrownBy(() -> Reading.of(trickle(CLEAN.getBytes(encoding))))
                .withMessageContaining("--encoding UTF-16");
        assertThat(Reading.of(CLEAN.getBytes(encoding), "--encoding", encoding)).isEqualTo(new Reading(KEYS, ""));
    }

    @Test
    void oneBadByteInUtf8NamesItsLine() {
        byte[] file = "Zoë\nse?or\n".getBytes(UTF_8);
        file[7] = (byte) 0xF1;
        assertThatIOException()
                .isThrownBy(() -> Reading.of(file))
                .withMessageContainingAll("line 2", "not valid UTF-8", "mend this line");
    }

    @Test
    void whatFollowsAGzipMemberMustBeAWholeMember() throws IOException {
        byte[] member = gzip(CLEAN.getBytes(UTF_8));
        for (byte[] rest : List.of("more\n".getBytes(UTF_8), Arrays.copyOf(member, 5))) {
            InputStream file = new SequenceInputStream(trickle(member), trickle(rest));
            assertThatIOException().isThrownBy(() -> Reading.of(file)).withMessageContaining("damaged");
        }
    }

    @Test
    void exactKeepsSpaces() throws IOException {
        assertThat(Reading.of(" a \r\n\n \nb", "--exact").keys()).containsExactly(" a ", " ", "b");
    }

    @Test
    void hashLinesAreKeysWithANoteUnlessDeclaredComments() throws IOException {
        Reading plain = Reading.of("a\n# list\n#tag\n");
        assertThat(plain.keys()).containsExactly("a", "# list", "#tag");
        assertThat(plain.notes()).contains("2 keys", "line 2", "--comment '#'");
        assertThat(Reading.of("a\n # list\nb#\n", "--comment", "#")).isEqualTo(new Reading(List.of("a", "b#"), ""));
    }

    @Test
    void separateAccentsAreKeptWithANoteOrJoinedOnRequest() throws IOException {
        assertThat(Reading.of("Zoe\u0308").keys()).containsExactly("Zoe\u0308");
        assertThat(Reading.of("Zoe\u0308").notes()).contains("--nfc");
        assertThat(Reading.of("Zoe\u0308", "--nfc")).isEqualTo(new Reading(List.of("Zo\u00eb"), ""));
    }

    @Test
    void foreignBytesNameTheirLineAndTheCure() throws IOException {
        byte[] latin = "a\r\nb\r\nZoë\r\n".getBytes(ISO_8859_1);
        assertThatIOException().isThrownBy(() -> Reading.of(latin)).withMessageContainingAll("line 3", "--encoding");
        assertThat(Reading.of(latin, "--encoding", "windows-1252").keys()).containsExactly("a", "b", "Zoë");
        assertThatIOException()
                .isThrownBy(() -> Reading.of(latin, "--encoding", "US-ASCII"))
                .withMessageContainingAll("line 3", "US-ASCII");
    }

    @Test
    void binaryFilesAreNamedAsSuch() throws IOException {
        ByteArrayOutputStream workbook = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(workbook)) {
            zip.putNextEntry(new ZipEntry("xl/workbook.xml"));
        }
        byte[] noise = new byte[5000];
        new Random(1).nextBytes(noise);
        assertThatIOException()
                .isThrownBy(() -> Reading.of(workbook.toByteArray()))
                .withMessageContainingAll("zip", "spreadsheet");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream bzip2 = new BZip2CompressorOutputStream(packed)) {
            bzip2.write(CLEAN.getBytes(UTF_8));
        }
        assertThatIOException()
                .isThrownBy(() -> Reading.of(packed.toByteArray(), "--encoding", "windows-1252"))
                .withMessageContaining("bzip2");
        assertThatIOException().isThrownBy(() -> Reading.of(noise)).withMessageContaining("binary file");
        assertThatIOException().isThrownBy(() -> Reading.of("a\nb\0\nc")).withMessageContainingAll("line 2", "NUL");
    }

    @Test
    void aGzipFileThatIsCutShortIsRefused() throws IOException {
        byte[] whole = gzip(CLEAN.getBytes(UTF_8));
        assertThatIOException()
                .isThrownBy(() -> Reading.of(Arrays.copyOf(whole, whole.length - 4)))
                .withMessageContaining("cut short");
    }

    @Test
    void aLineMayTake64MebibytesAndAnEndlessOneIsRefused() throws IOException {
        byte[] file = new byte[2 + (64 << 20) + 2];
        Arrays.fill(file, (byte) 'x');
        file[1] = '\n';
        file[file.length - 2] = '\r';
        file[file.length - 1] = '\n';
        assertThat(Reading.of(file, "--lines").keys())
                .extracting(String::length)
                .containsExactly(1, 64 << 20);
        file[file.length - 2] = 'x';
        assertThatIOException().isThrownBy(() -> Reading.of(file)).withMessageContaining("line 2");
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                Arrays.fill(buffer, offset, offset + length, (byte) 'x');
                return length;
            }
        };
        assertThatIOException().isThrownBy(() -> Reading.of(endless)).withMessageContaining("64 MiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-0", "+7", "007", "9223372036854775807", "-9223372036854775808"})
    void numbersAreReadAsJavaReadsThem(String text) throws IOException {
        assertThat(number(text)).isEqualTo(Long.parseLong(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9223372036854775808",
                "-9223372036854775809",
                "99999999999999999999",
                "1.5",
                "9007199254740993.0",
                "-",
                "id",
                "٤٢"
            })
    void whatIsNoLongIsRefused(String text) {
        assertThatIOException().isThrownBy(() -> number(text)).withMessageContainingAll("line 1", text);
    }

    @Test
    void aWholeNumberMayHaveDecimals() throws IOException {
        assertThat(number("-1001.0")).isEqualTo(-1001);
    }

    private static long number(String text) throws IOException {
        try (KeyReader keys = Reading.open(trickle(text.getBytes(UTF_8)), OutputStream.nullOutputStream())) {
            assertThat(keys.next()).isTrue();
            return keys.number(Long.SIZE);
        }
    }

    /** A pipe at its slowest: one byte a read, and never more in sight. */
    private static InputStream trickle(byte[] bytes) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, 1));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
