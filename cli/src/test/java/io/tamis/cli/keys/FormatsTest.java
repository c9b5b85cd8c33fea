package io.tamis.cli.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tamis.cli.Forked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    private static final String HOSTS = """
            # A list
            127.0.0.1 localhost localhost.localdomain
            255.255.255.255\tbroadcasthost
            ::1     ip6-localhost ip6-loopback
            fe80::1%lo0 LocalHost
            0.0.0.0 0.0.0.0

              0.0.0.0 \t a.test   b.test\t# two
            0.0.0.0 c.test#ads
            :: localhost.test
            d.test
            """;

    @Test
    void aHostsFileGivesEveryNameButThoseOfThisMachine() throws IOException {
        assertThat(Reading.of(HOSTS, "--format", "hosts"))
                .isEqualTo(new Reading(List.of("a.test", "b.test", "c.test", "localhost.test", "d.test"), ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"||a.test^", "a.test b.test", "<html>"})
    void whatIsNoHostsEntryIsRefused(String line) {
        assertThatIOException()
                .isThrownBy(() -> Reading.of("0.0.0.0 x.test\n" + line, "--format", "hosts"))
                .withMessageContainingAll("line 2", line);
    }

    @Test
    void hostNamesAreThoseThatAResolverSees() throws IOException {
        assertThat(Reading.of("0.0.0.0 dot.test. localhost.\n:: müller.test\n", "--format", "hosts")
                        .keys())
                .containsExactly("dot.test", "müller.test", "xn--mller-kva.test");
        assertThatIOException()
                .isThrownBy(() -> Reading.of("0.0.0.0 faß.test\n", "--format", "hosts"))
                .withMessageContainingAll("line 1", "punycode");
    }

    static Stream<Arguments> otherFormats() {
        String hash = "0123456789ABCDEF".repeat(2);
        return Stream.of(
                arguments(HOSTS, "--format hosts"),
                arguments("# licence\n".repeat(500) + "10.0.0.1\ta.test\n10.0.0.2\tb.test\n", "--format hosts"),
                arguments("0.0.0.0\ta.test\n0.0.0.0\tb.test\n", "--format hosts"),
                arguments("{\"id\":1}\n", "--format jsonl"),
                arguments("{\"id\":1,\"n\":1}\n{\"id\":2,\"n\":2}\n", "--format jsonl"),
                arguments("[\n  \"a\",\n  \"b\"\n]\n", "JSON"),
                arguments("! Title\n||a.test^\n@@||b.test^\n", "wildcards"),
                arguments("Title of the list\n" + "||a.test^\n".repeat(300), "wildcards"),
                arguments(hash + ":12\r\n" + hash + ":3\r\n", "--delimiter :"),
                arguments(hash + "  notes.txt\n", "--delimiter whitespace"),
                arguments("{\\rtf1\\ansi\nalpha\\\n}", "plain text"),
                arguments("<!DOCTYPE html>\n<p>Not found</p>\n", "plain text"),
                arguments("\"a\"\n\"b\"\n", "--column 1"),
                arguments("17.0\n18.0\n", "--type long"),
                arguments("3.91E+16\n4.2E+16\n", "digits are lost"));
    }

    @ParameterizedTest
    @MethodSource("otherFormats")
    void anotherFormatStopsTheCommandUnlessItsLinesAreWanted(String file, String cure) throws IOException {
        assertThatIOException().isThrownBy(() -> Reading.of(file)).withMessageContainingAll(cure, "--lines");
        assertThat(Reading.of(file, "--lines").keys())
                .contains(file.lines().findFirst().orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user:1\nuser:2\n",
                "10.0.0.1:80\n10.0.0.2:80\n",
                "<1@a.test>\n<2@a.test>\n",
                "{5f1c}\n{6a2d}\n",
                "Ann Lee\nBob Ray\n",
                "070701\n070702\n",
                "1.0\n",
                "1.0\n1.1\n1.2\n",
                "a\n{\"b\":1}\nc\n"
            })
    void keysThatOnlyResembleAnotherFormatAreTaken(String file) throws IOException {
        assertThat(Reading.of(file).keys()).isEqualTo(file.lines().toList());
    }

    @Test
    void aColumnIsNoExcuseForAnotherFormat() throws IOException {
        for (String column : List.of("id", "1")) {
            assertThatIOException()
                    .isThrownBy(() -> Reading.of("{\"id\":1}\n", "--column", column))
                    .withMessageContaining("--format jsonl");
        }
        String floats = "id,name\n17.0,a\n18.0,b\n";
        assertThatIOException()
                .isThrownBy(() -> Reading.of(floats, "--column", "id"))
                .withMessageContainingAll("'17.0'", "--type long", "--exact");
        assertThat(Reading.of(floats, "--column", "id", "--exact").keys()).containsExactly("17.0", "18.0");
    }

    @Test
    void aPointerLeadsToANestedField() throws IOException {
        String file = "{\"url\":\"no\",\"m\":{\"url\":\"a\",\"t\":[\"x\",\"y\"]},\"a/b\":1}\n{\"m\":null}\n";
        assertThat(Reading.of(file, "--format", "jsonl", "--column", "/m/url").keys())
                .containsExactly("a");
        assertThat(Reading.of(file, "--format=jsonl", "--column=/m/t/1", "--column=a/b")
                        .keys())
                .containsExactly("y\t1");
        assertThatIOException()
                .isThrownBy(() -> Reading.of(file, "--format=jsonl", "--column=url", "--column=/m/uri"))
                .withMessageContaining("no field '/m/uri'");
    }

    @Test
    void keysOfSeveralFieldsStayApartWhateverTheyHold() throws IOException {
        String file = """
                {"a":"x\\ty","b":"z"}
                {"a":"x","b":"y\\tz"}
                {"a":"x\\u0000ty","b":"z"}
                {"a":"xy","b":"z"}
                {"a":"x","b":"yz"}
                """;
        assertThat(Reading.of(file, "--format=jsonl", "--column=a", "--column=b")
                        .keys())
                .hasSize(5)
                .doesNotHaveDuplicates();
    }

    @Test
    void aJsonLineMayHoldAWholeBookButNotEndlessNesting() throws IOException {
        assertThat(jsonIds("{\"text\":\"" + "x".repeat(1_200_000) + "\",\"id\":\"a\"}")
                        .keys())
                .containsExactly("a");
        assertThatIOException()
                .isThrownBy(() -> jsonIds("{\"id\":1,\"n\":" + "[".repeat(1000) + "]".repeat(1000) + "}"))
                .withMessageContaining("more than 1,000 deep");
    }

    @Test
    void fieldNamesTakeConstantMemory(@TempDir Path folder) throws Exception {
        Process build = Forked.withHeap(
                "32m",
                "build",
                "--keys",
                "-",
                "--format",
                "jsonl",
                "--column",
                "id",
                "--out",
                folder.resolve("filter"));
        for (int i = 0; i < 1000; i++) {
            Forked.type(build, "{\"id\":\"a\",\"" + i + "x".repeat(40_000) + "\":1}\n");
        }
        build.getOutputStream().close();
        assertThat(build.getErrorStream()).isEmpty();
        assertThat(build.waitFor()).isZero();
    }

    @Test
    void whitespaceSplitsAtAnyRunOfBlanks() throws IOException {
        assertThat(Reading.of(
                                "  pid \t name\n 1   \"init\n\n22\tsh  \n",
                                "--delimiter",
                                "whitespace",
                                "--column",
                                "name")
                        .keys())
                .containsExactly("\"init", "sh");
    }

    @Test
    void jsonLinesGiveOneFieldAsItIsWritten() throws IOException {
        Reading reading = jsonIds("""
                {"id":"Zo\\u00eb \\"Z\\"","n":1}

                {"inner":{"id":"no"},"list":[{"id":"no"}], "id" : 123456789012345678901234567890}
                {"id":null}
                {"n":NaN}
                {"id":NaN}
                {"id":1.50}
                """);
        assertThat(reading.keys()).containsExactly("Zoë \"Z\"", "123456789012345678901234567890", "1.50");
        assertThat(reading.notes()).contains("3 rows", "line 4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":\"b\"",
                "{\"id\":\"b\"}{\"id\":\"c\"}",
                "[{\"id\":\"b\"}]",
                "{\"id\":[\"b\"]}",
                "{\"id\":\"b\",\"id\":\"c\"}",
                "b"
            })
    void aJsonLineWithoutOneClearKeyIsRefused(String line) {
        assertThatIOException()
                .isThrownBy(() -> jsonIds("{\"id\":\"a\"}\n" + line))
                .withMessageContaining("line 2");
    }

    @Test
    void aFieldThatNoLineHasIsRefusedWithThoseThatAre() {
        assertThatIOException()
                .isThrownBy(() -> jsonIds("{\"ID\":1}\n{\"n\":2}\n"))
                .withMessageContainingAll("no field 'id'", "'ID', 'n'");
    }

    private static Reading jsonIds(String text) throws IOException {
        return Reading.of(text, "--format", "jsonl", "--column", "id");
    }

    @Test
    void caseIsFoldedAlikeInEveryLocale() throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(Reading.of("TITLE\nTITLE É\nStraße\nSTRAẞE\nΟΔΟΣ\nοδοσ\n", "--ignore-case")
                            .keys())
                    .containsExactly("title", "title é", "strasse", "strasse", "οδος", "οδος");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void notesCountTheKeysThatLookLikeAMistake() throws IOException {
        Reading reading =
                Reading.of("fine\n4.2E+15\n4E+15\nlong.example\u200b\n\u200eb\nx\u0007\nc # d\n\"e\"\nZoÃ«\n");
        assertThat(reading.keys()).hasSize(9);
        assertThat(reading.notes())
                .hasLineCount(5)
                .contains("2 keys (first on line 2, '4.2E+15') with a spreadsheet")
                .contains("3 keys (first on line 4, 'long.example<U+200B>') with an invisible")
                .contains("a comment", "quotes", "signs of a wrong encoding");
        assertThat(Reading.of("a.test/#top\n👩\u200d💻\nC++11\n5\"\nSÃO\n").notes())
                .isEmpty();
    }

    @Test
    void severalFilesAreEachReadByTheirOwnHeader(@TempDir Path folder) throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "id,n\na,1");
        assertThat(Reading.of("n;id\n2;b\n", "--keys", first.toString(), "--keys", "-", "--column", "id")
                        .keys())
                .containsExactly("a", "b");
    }
}
