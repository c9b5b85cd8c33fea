package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TablesTest {
    private static final List<String> NAMES = List.of("Zoë", "Lee, \"B\"; Jr", "Al");
    private static final String TABLE = """
            id,name,city
            1,Zoë,Köln
            2,"Lee, ""B""; Jr",
            3,Al,Rome
            """;

    static Stream<String> savedForms() {
        return Stream.of(
                TABLE,
                "\uFEFF" + TABLE.replace("\n", "\r\n"),
                TABLE.replace("\n", "\r").strip(),
                TABLE.replaceAll(",(?! )", ";"),
                TABLE.replaceAll(",(?! )", "\t"),
                TABLE.replaceAll(",(?! )", " , "),
                TABLE.replace("name", " NAME "),
                TABLE.replace("\n", ",\n") + ",,,\n\n  \n",
                "People\n\n" + TABLE.replace("city\n", "city\n,,\n"),
                "People,,\n,,\n" + TABLE,
                "Name\n" + TABLE,
                "sep=|\n" + TABLE.replaceAll(",(?! )", "|"));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everySavedFormGivesTheSameKeysByName(String table) throws IOException {
        assertThat(Reading.of(table, "--column", "name").keys()).isEqualTo(NAMES);
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everySavedFormGivesTheSameKeysByNumber(String table) throws IOException {
        assertThat(Reading.of(table, "--column", "2", "--header").keys()).isEqualTo(NAMES);
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void severalColumnsMakeOneKey(String table) throws IOException {
        assertThat(Reading.of(table, "--column", "city", "--column", "1").keys())
                .containsExactly("Köln\t1", "\t2", "Rome\t3");
    }

    @Test
    void aNumberWithoutHeaderKeepsTheFirstRow() throws IOException {
        assertThat(Reading.of("中国\t12\r北京\t7\r", "--column", "1").keys()).containsExactly("中国", "北京");
    }

    @Test
    void aNumberWithoutHeaderNotesThatTheFirstRowIsAKey() throws IOException {
        assertThat(Reading.of(TABLE, "--column", "3").notes()).contains("'city' is a key", "--header");
        assertThat(Reading.of(TABLE, "--column", "2", "--header").notes()).isEmpty();
    }

    @Test
    void aHeaderWithAnUnnamedIndexCostsNoKey() throws IOException {
        assertThat(Reading.of(",name\n0,a\n1,b\n", "--column", "2", "--header").keys())
                .containsExactly("a", "b");
    }

    @Test
    void decimalCommasDoNotPassForTheDelimiter() throws IOException {
        assertThat(Reading.of("a;1,5\nb;2,5\n", "--column", "2").keys()).containsExactly("1,5", "2,5");
    }

    @Test
    void aTableWithoutAColumnListsItsColumns() throws IOException {
        assertThatIOException()
                .isThrownBy(() -> Reading.of("People\n\n" + TABLE))
                .withMessageContainingAll("1 'id', 2 'name', 3 'city'", "--column", "--lines");
        assertThat(Reading.of("a,b\nc,d\n", "--lines").keys()).containsExactly("a,b", "c,d");
    }

    @Test
    void anUnknownColumnListsTheKnownOnes() {
        for (String column : List.of("url", "4", "0", "Al")) {
            assertThatIOException()
                    .isThrownBy(() -> Reading.of(TABLE, "--column", column))
                    .withMessageContainingAll("no column '" + column + "'", "2 'name'");
        }
    }

    @Test
    void aNameThatTwoColumnsBearIsRefused() {
        assertThatIOException()
                .isThrownBy(() -> Reading.of("id,id\n1,2\n", "--column", "id"))
                .withMessageContaining("columns 1 and 2");
    }

    @Test
    void aStrayQuoteNeverSwallowsRowsSilently() throws IOException {
        String unclosed = "key\tn\na\t1\n\"b\t2\nc\t3\n";
        assertThatIOException()
                .isThrownBy(() -> Reading.of(unclosed, "--column", "key"))
                .withMessageContainingAll("line 3", "--no-quotes");
        assertThat(Reading.of(unclosed, "--column", "key", "--no-quotes").keys())
                .containsExactly("a", "\"b", "c");
        assertThatIOException()
                .isThrownBy(() -> Reading.of("key,n\na,1\n\n\"b\" c,2\nd,3\n", "--column", "key"))
                .withMessageContainingAll("line 4", "--no-quotes");
        assertThat(Reading.of("key,n\na,\"1\nb,2\"\n", "--column", "key").notes())
                .contains("line break", "line 2");
    }

    @Test
    void rowsThatGiveNoKeyAreCounted() throws IOException {
        Reading reading = Reading.of("Export\n\nid,name\n1,a\n2,\n3\n4,b,c\n5,d\n", "--column", "name");
        assertThat(reading.keys()).containsExactly("a", "b", "d");
        assertThat(reading.notes())
                .contains("1 row above", "2 rows (first on line 5) with nothing", "line 7) with more fields");
    }

    @Test
    void emptyCellsBetweenTabsKeepTheirPlaces() throws IOException {
        assertThat(Reading.of("a\tb\tc\n\t\t\"x\"\n\"1\"\t\ty\n", "--column", "c")
                        .keys())
                .containsExactly("x", "y");
    }

    @Test
    void foreignBytesDeepInATableNameTheirLine() {
        byte[] table = ("key,n\n" + "a,1\n".repeat(500) + "?,1\n").getBytes(UTF_8);
        table[table.length - 4] = (byte) 0xE9;
        assertThatIOException()
                .isThrownBy(() -> Reading.of(table, "--column", "key"))
                .withMessageContainingAll("line 502", "--encoding");
    }

    @Test
    void aCsvFileOfOneColumnNeedsNoOptionAndLosesNothing(@TempDir Path folder) throws IOException {
        String file = Files.writeString(folder.resolve("one.CSV"), "\"url\"\n\"a,b\"\nc\n")
                .toString();
        assertThat(Reading.of("", "--keys", file).keys()).containsExactly("url", "a,b", "c");
        assertThat(Reading.of("", "--keys", file).notes()).contains("--header");
        assertThat(Reading.of("", "--keys", file, "--header").keys()).containsExactly("a,b", "c");
        assertThat(Reading.of("", "--keys", file, "--column", "URL").keys()).containsExactly("a,b", "c");
    }

    @Test
    void aHeaderIsFoundBelowManyComments() throws IOException {
        assertThat(Reading.of("# licence\n".repeat(500) + TABLE, "--column", "name", "--comment", "#")
                        .keys())
                .isEqualTo(NAMES);
        assertThatIOException()
                .isThrownBy(() -> Reading.of("\n".repeat(300_000) + TABLE, "--column", "name"))
                .withMessageContaining("no table has begun");
    }

    @Test
    void exactKeepsTheSpacesOfACell() throws IOException {
        assertThat(Reading.of("id,name\n1, a \n2,\" b \"\n", "--column", "name", "--exact")
                        .keys())
                .containsExactly(" a ", " b ");
    }

    @Test
    void aHostsFileSplitsAtSpaces() throws IOException {
        String hosts = "# hosts\n0.0.0.0 a.example\n0.0.0.0 b.example\n";
        assertThat(Reading.of(hosts, "--delimiter", "space", "--column", "2", "--comment", "#")
                        .keys())
                .containsExactly("a.example", "b.example");
    }

    @Test
    void theAdviceForQuotesThatAreNotDoubledWorks() throws IOException {
        String table = "\"sum\",\"name\"\n\"a\",\"x\"\n\"b\",\"my \"old\" file\"\n\"c\",\"y\"\n";
        assertThatIOException()
                .isThrownBy(() -> Reading.of(table, "--column", "sum"))
                .withMessageContainingAll("line 3", "--loose-quotes")
                .withMessageNotContaining("--no-quotes");
        assertThat(Reading.of(table, "--column", "sum", "--loose-quotes"))
                .isEqualTo(new Reading(List.of("a", "b", "c"), ""));
        assertThatIOException()
                .isThrownBy(() -> Reading.of(table.replace("x", "5\" disk"), "--column", "sum", "--loose-quotes"))
                .withMessageContaining("line 2");
    }

    @Test
    void aCountAboveAWordListIsItsHeader() throws IOException {
        assertThat(Reading.of("3\nan\nox/S\nyak/S\n", "--delimiter", "/", "--column", "1", "--header"))
                .isEqualTo(new Reading(List.of("an", "ox", "yak"), ""));
    }
}
