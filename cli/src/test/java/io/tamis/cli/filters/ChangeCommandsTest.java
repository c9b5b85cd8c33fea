package io.tamis.cli.filters;

import static io.tamis.cli.Run.piping;
import static io.tamis.cli.Run.tamis;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tamis.cli.Forked;
import io.tamis.cli.Run;
import io.tamis.cli.console.Console;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.KeyForm;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeCommandsTest {
    private static final Run NOTHING_SELECTED = new Run(1, "", "");

    @TempDir
    Path folder;

    static List<String> liveVariants() {
        return Keys.variantsThatAre(MembershipFilter.class);
    }

    static List<String> deletableVariants() {
        return Keys.variantsThatAre(DeletableFilter.class);
    }

    private Path build(String keys, Object... options) {
        Path file = folder.resolve("filter");
        Stream<Object> always = Stream.of("build", "--keys", "-", "--out", file, "--fast-hash");
        piping(keys, Stream.concat(always, Stream.of(options)).toArray()).succeeded();
        return file;
    }

    @ParameterizedTest
    @MethodSource("liveVariants")
    void addFillsTheHeadroomAndCountsTheNewKeys(String variant) throws IOException {
        Path file = build(Keys.range(0, 1000), "--variant", variant, "--headroom", "50%", "--fpr", "1e-6");

        JsonNode added = piping(Keys.range(900, 1200) + "clé-1100", "add", file, "--json")
                .json();

        assertThat(added.get("keysRead").asLong()).isEqualTo(301);
        assertThat(added.get("newKeys").asLong()).isEqualTo(200);
        assertThat(piping(Keys.range(0, 1200), "query", file, "--absent")).isEqualTo(NOTHING_SELECTED);
        assertThat(folder.toFile().list()).containsExactly("filter");
    }

    /** At 10%, many a new key is a false positive, and would share an entry if it were skipped. */
    @ParameterizedTest
    @MethodSource("deletableVariants")
    void daysOfAddsAndRemovesLoseNoKeyAndKeepTheSize(String variant) throws IOException {
        Path file = build(Keys.range(0, 2000), "--variant", variant, "--headroom", "25%", "--fpr", "10%");
        long size = Files.size(file);
        for (int from = 0; from < 4000; from += 400) {
            assertThat(piping(Keys.range(from + 2000, from + 2400).repeat(2), "add", file)
                            .succeeded()
                            .err())
                    .isEmpty();
            assertThat(piping(Keys.range(from, from + 400).repeat(2), "remove", file)
                            .succeeded()
                            .out())
                    .contains("400 keys removed, 0 not found");
        }
        assertThat(piping(Keys.range(4000, 6000), "query", file, "--absent")).isEqualTo(NOTHING_SELECTED);
        assertThat(piping(Keys.range(0, 4000), "query", file).lines()).hasSizeLessThan(600);
        assertThat(file).hasSize(size);
    }

    @Test
    void anAddOverTheTargetChangesNothingUnlessForced() throws IOException {
        Path file = build(Keys.range(0, 1000));
        byte[] before = Files.readAllBytes(file);
        piping(Keys.range(1000, 1500), "add", file).failedSaying("target of 1%", "--headroom", "--force");
        piping(Keys.range(1000, 1500), "add", file, "--force", "--dry-run").succeeded();
        assertThat(file).hasBinaryContent(before);

        assertThat(piping(Keys.range(1000, 1500), "add", file, "--force")
                        .succeeded()
                        .err())
                .contains("overfilled");
        assertThat(piping(Keys.range(0, 1500), "query", file, "--absent")).isEqualTo(NOTHING_SELECTED);
    }

    @Test
    void aWindowTakesNoMoreKeysThanItRemembersUnlessForced() throws IOException {
        Path file = build("", "--variant", "window", "--count", "1000");
        byte[] before = Files.readAllBytes(file);
        piping(Keys.range(0, 1001), "add", file).failedSaying("last 1,000 adds", "--force");
        assertThat(file).hasBinaryContent(before);

        piping(Keys.range(0, 1000), "add", file).succeeded();
        piping(Keys.range(0, 5000), "add", file, "--force").succeeded();
        assertThat(piping(Keys.range(4000, 5000), "query", file, "--absent")).isEqualTo(NOTHING_SELECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"add F", "remove F", "build --keys - --out F", "merge F F.copy --out F"})
    void theStatusTellsWhetherTheFileChangedEvenIfTheReportCannotBeWritten(String command) throws IOException {
        Path file = build("a\n", "--variant", "cuckoo", "--count", "100");
        byte[] before = Files.readAllBytes(Files.copy(file, folder.resolve("filter.copy")));
        Object[] args = Stream.of(command.split(" "))
                .map(word -> word.replace("F", file.toString()))
                .toArray();

        assertThat(Run.onAFullDisk("a\n", args).succeeded().err()).contains("was saved", "No space left");
        assertThat(Files.readAllBytes(file)).isNotEqualTo(before);
        Run.onAFullDisk("", "add", file, "--dry-run").failedSaying("No space left");
    }

    @Test
    void keysThatDoNotFitOrCannotBeReadChangeNothing() throws IOException {
        Path file = build(Keys.range(0, 1000), "--variant", "cuckoo", "--headroom", "10%");
        byte[] before = Files.readAllBytes(file);
        piping(Keys.range(1000, 3000), "add", file, "--force").failedSaying("no room", "--headroom");
        piping("clé-1\n".repeat(300) + "\0\n", "remove", file).failedSaying("line 301");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void theKeyTypeAndTheLabelsAreKept() throws IOException {
        Path file = build("1\n", "--type", "long", "--count", "100", "--label", "table=users");
        piping("007\n", "add", file).succeeded();
        assertThat(FilterFiles.reader().keyType("long").load(file).mightContain(7L))
                .isTrue();
        assertThat(FilterFiles.header(file).labels()).isEqualTo(Map.of("table", "users"));

        FilterFiles.save(FilterFiles.reader().keyForm(KeyForm.NONE).load(file), file);
        piping("8\n", "add", file).failedSaying("records no key type", "--type");
    }

    @Test
    void aVariantThatCannotChangeNamesThoseThatCan() {
        piping("a\n", "remove", build("a\n")).failedSaying(deletableVariants().toArray(String[]::new));
        piping("a\n", "add", build("a\n", "--variant", "fuse")).failedSaying("can't add", "bloom");
        piping("a\n", "add", folder.resolve("none")).failedSaying("tamis build");
    }

    @Test
    void aListWithAnyKeyThatIsNotFoundIsRemovedOnlyByForce() throws IOException {
        Path file = build("a\nb\n", "--variant", "cuckoo", "--fpr", "1e-6");
        byte[] before = Files.readAllBytes(file);
        piping("a\nx\ny\n", "remove", file).failedSaying("2 of these 3 keys", "Nothing was removed", "--force");
        assertThat(piping("a\nx\ny\n", "remove", file, "--dry-run").succeeded().out())
                .contains("2 not found");
        assertThat(file).hasBinaryContent(before);

        Run run = piping("a\nx\ny\n", "remove", file, "--force", "--json");
        assertThat(run.json().get("removedKeys").asLong()).isEqualTo(1);
        assertThat(run.json().get("notFoundKeys").asLong()).isEqualTo(2);
        assertThat(run.err()).contains("loses another key");
    }

    @Test
    void everyCommandFollowsTheRecordedCaseAndAccents() throws IOException {
        Path file = build("ZOE\u0308\nOld\n", "--variant", "cuckoo", "--count", "999", "--ignore-case", "--nfc");
        Path shard = folder.resolve("shard");
        piping("SHARD\n", "build", "--keys", "-", "--like", file, "--out", shard)
                .succeeded();
        tamis("merge", file, shard, "--out", file).succeeded();
        piping("NEW\n", "add", file).succeeded();
        piping("oLD\n", "remove", file).succeeded();

        assertThat(piping("Zo\u00eb\nshard\nNew\nOld\n", "query", file, "--absent")
                        .out())
                .isEqualTo("old\n");
        assertThat(FilterFiles.load(file).mightContain("zo\u00eb")).isTrue();
        tamis("merge", shard, build("A\n", "--variant", "cuckoo", "--count", "999"), "--dry-run")
                .failedSaying("differ in --ignore-case");
    }

    @Test
    void aFormThatTheFilterLacksIsRefusedWhereItWouldLoseKeys() {
        Path file = build("Zo\u00eb\n", "--count", "100");
        piping("a\n", "query", file, "--ignore-case").failedSaying("not built with --ignore-case");
        piping("a\n", "add", file, "--nfc").failedSaying("not built with --nfc");
        piping("Noe\u0308l\n", "query", file, "--nfc").failedSaying("not built with --nfc");
    }

    @Test
    @Timeout(120)
    void commandsOnOneFileTakeTurns() throws Exception {
        Path file = build("", "--count", "1000", "--fpr", "1e-6");
        Console quiet = new Console(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
        List<Process> adders = new ArrayList<>();
        try (WriteLock lock = WriteLock.take(file, quiet)) {
            for (int i = 0; i < 2; i++) {
                adders.add(Forked.tamis("add", file));
                Forked.type(adders.get(i), Keys.range(100 * i, 100 * i + 100));
            }
            for (Process adder : adders) {
                assertThat(adder.errorReader().readLine()).contains("waiting");
            }
        }
        for (Process adder : adders) {
            adder.getOutputStream().close();
        }
        for (Process adder : adders) {
            assertThat(adder.waitFor()).isZero();
        }
        assertThat(piping(Keys.range(0, 200), "query", file, "--absent")).isEqualTo(NOTHING_SELECTED);
    }
}
