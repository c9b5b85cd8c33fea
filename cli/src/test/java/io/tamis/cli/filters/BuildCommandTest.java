package io.tamis.cli.filters;

import static io.tamis.cli.Run.piping;
import static io.tamis.cli.Run.tamis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import io.tamis.cli.Forked;
import io.tamis.cli.Run;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyEncoder;
import io.tamis.spi.internal.table.FillingBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BuildCommandTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = folder.resolve("keys.tamis");
    }

    static List<String> variants() {
        return Keys.variantsThatAre(FilterView.class);
    }

    static Stream<String> variantsOfFixedSize() {
        FilterSpec spec = FilterSpec.of(1000, 0.01);
        return variants().stream().filter(name -> Filters.plan(name, spec).maxKeys() == 1000);
    }

    static List<String> deletableVariants() {
        return Keys.variantsThatAre(DeletableFilter.class);
    }

    private Run build(String keys, Object... options) {
        return piping(
                keys,
                Stream.concat(Stream.of("build", "--keys", "-", "--out", file), Stream.of(options))
                        .toArray());
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyKeyIsFoundAndRepeatsCountOnce(String variant) throws IOException {
        String keys = Keys.range(0, 5000);
        JsonNode built = build(keys.repeat(3), "--variant", variant, "--fast-hash", "--json")
                .json();

        assertThat(built.get("keysRead").asLong()).isEqualTo(15_000);
        assertThat(built.get("distinctKeys").asLong()).isEqualTo(5000);
        assertThat(FilterFiles.header(file).spec().keys()).isEqualTo(5000);
        assertThat(piping(keys, "query", file, "--absent")).isEqualTo(new Run(1, "", ""));
        assertThat(keys.lines()).allMatch(FilterFiles.load(file)::mightContain);
        assertThat(piping(Keys.range(5000, 25_000), "query", file).lines()).hasSizeLessThan(300);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void noKeysMakeAnEmptyFilterAndAWarning(String variant) {
        assertThat(build("", "--variant", variant, "--fast-hash").succeeded().err())
                .contains("no keys");
        assertThat(piping("a\n", "query", file).status()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("variantsOfFixedSize")
    void moreKeysThanCountedAreRefusedAndHarmNoFile(String variant) throws IOException {
        build("earlier\n").succeeded();
        byte[] earlier = Files.readAllBytes(file);
        build(Keys.range(0, 1001), "--variant", variant, "--count", "1k")
                .failedSaying("1,001 distinct keys", "planned for 1,000");
        assertThat(file).hasBinaryContent(earlier);
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("deletableVariants")
    void keysCanBeRemovedFromTheFileWithoutHarmToTheRest(String variant) throws IOException {
        build(Keys.range(0, 4000).repeat(2), "--variant", variant, "--count", "4k", "--fpr", "5%")
                .succeeded();
        DeletableFilter filter = FilterFiles.load(file, DeletableFilter.class);
        assertThat(Keys.range(0, 2000).lines()).allMatch(filter::remove);
        assertThat(Keys.range(2000, 4000).lines()).allMatch(filter::mightContain);
    }

    @Test
    void aFileThatIsNoFilterIsNeverOverwritten() throws IOException {
        Path filter = folder.resolve("other.tamis");
        piping("a\n", "build", "--keys", "-", "--out", filter).succeeded();
        Files.writeString(file, "a\n");

        build("a\n").failedSaying(file + ", which is not a filter file", "delete it first");
        build("a\n", "--force").failedSaying("not a filter file");
        tamis("merge", filter, "--out", file).failedSaying("not a filter file");
        assertThat(file).hasContent("a");
    }

    @Test
    void anEmptyFileAndAnEarlierFilterAreReplacedEvenIfDamaged() throws IOException {
        Files.createFile(file);
        build("a\n").succeeded();
        build("b\n").succeeded();
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 20));
        build("c\n").succeeded();

        assertThat(FilterFiles.load(file).mightContain("c")).isTrue();
    }

    @Test
    void optionsThatMissTheTargetAreBlamedAndNotTheKeys() {
        Run built = build(Keys.range(0, 20_000), "--option", "bits=1000").succeeded();

        assertThat(List.of(built.err(), tamis("inspect", file).err()))
                .allSatisfy(warning -> assertThat(warning)
                        .contains("over its target", "bits=1000")
                        .doesNotContain("overfilled", "more keys"));
    }

    @Test
    void forceGivesAVariantThatIsBuiltOnceRoomForAllItsKeys() throws IOException {
        String keys = Keys.range(0, 3000);
        build(keys, "--variant", "fuse", "--count", "1k").failedSaying("--force builds it for all of them");
        JsonNode forced = build(keys, "--variant", "fuse", "--count", "1k", "--force", "--json")
                .json();

        assertThat(forced.get("capacity").asLong()).isEqualTo(3000);
        assertThat(forced.get("overfilled").asBoolean()).isFalse();
    }

    @Test
    void aPresetIsBuiltUnderTheNameThatPlanGivesIt() throws IOException {
        build("a\n", "--variant", "cuckoo/semi-sorted").succeeded();
        assertThat(FilterFiles.header(file).spec().options()).containsEntry("semi-sorted", "true");

        build("a\n", "--variant", "cuckoo/sorted").failedSaying("no preset", "tamis variants");
    }

    @Test
    void aBudgetThatMakesTheFilterUselessGetsAWarning() {
        assertThat(build(Keys.range(0, 5000), "--memory", "256B").succeeded().err())
                .contains("most absent keys");
    }

    @Test
    void aLongStreamLosesNoKeyAndNeverOverfillsUnasked() throws IOException {
        long count = FillingBuilder.EXACT_KEYS + 200_000;
        String keys = LongStream.range(0, count).mapToObj(Long::toString).collect(joining("\n"));

        build(keys, "--fast-hash", "--count", FillingBuilder.EXACT_KEYS + 10_000)
                .failedSaying("overfilled", "--force");
        assertThat(file).doesNotExist();

        Run marked = build(keys, "--fast-hash", "--count", count, "--variant", "quotient");
        assertThat(marked.succeeded().err()).contains("can't remove keys");
        piping("1\n", "remove", file).failedSaying("share an entry");
        assertThat(piping(keys, "query", file, "--count-only").out()).isEqualToIgnoringNewLines("" + count);

        build(keys, "--fast-hash", "--count", count, "--variant", "quotient", "--distinct")
                .succeeded();
        assertThat(FilterFiles.load(file, DeletableFilter.class).stats().keys()).isEqualTo(count);
    }

    @Test
    void forceOverfillsAndInspectWarnsOfIt() throws IOException {
        build(Keys.range(0, 3000), "--count", "1000", "--force", "--fast-hash").succeeded();
        Run inspection = tamis("inspect", file, "--json");
        assertThat(inspection.err()).contains("warning", "overfilled");
        // (1 - e^(-7 * 3 / 9.6))^7
        assertThat(inspection.json().get("expectedFpr").asDouble()).isBetween(0.38, 0.49);
    }

    @Test
    void theKeyTypeIsRecordedAndCannotBeGotWrong() throws IOException {
        build("42\n-7\n", "--type", "long", "--fpr", "1e-9").succeeded();
        assertThat(FilterFiles.load(file).mightContain(42L)).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilterFiles.load(file).mightContain("42"));
        assertThat(piping("042\n8\n-7\n", "query", file).lines()).containsExactly("042", "-7");
        piping("42\n", "query", file, "--type", "string").failedSaying("type long");
        piping("forty\n", "query", file).failedSaying("line 1", "'forty'");
        build("3000000000\n", "--type", "int").failedSaying("32-bit");
    }

    @Test
    void javaFindsTheKeysAsTheyAreSpelledAndItsSaveKeepsTheirForm() throws IOException {
        String keys = "Straße\nZOE\u0308\nPlain\n";
        JsonNode built =
                build(keys, "--ignore-case", "--nfc", "--fpr", "1e-9", "--json").json();
        assertThat(built.get("labels")).hasToString("{\"tamis.ignore-case\":\"true\",\"tamis.nfc\":\"true\"}");
        assertThat(keys.lines()).allMatch(FilterFiles.load(file)::mightContain);

        FilterFiles.save(FilterFiles.load(file), file);
        assertThat(piping(keys, "query", file).lines()).containsExactly("strasse", "zoë", "plain");
    }

    @Test
    void exactIsFollowedAlsoAfterJavaHasSavedTheFilter() throws IOException {
        build(" a\n", "--exact", "--fpr", "1e-9").succeeded();
        FilterFiles.save(Filters.copy(FilterFiles.load(file)), file);
        assertThat(piping(" a\na\n", "query", file).lines()).containsExactly(" a");
    }

    @Test
    void aSecretIsNeededAndNeverStored() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "sixteen bytes!!!");
        Path other = Files.writeString(folder.resolve("other"), "sixteen others!!");
        build("a\n", "--secret-file", secret).succeeded();

        assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain("sixteen");
        assertThat(piping("a\n", "query", file, "--secret-file", secret).lines())
                .containsExactly("a");
        piping("a\n", "query", file).failedSaying("--secret-file");
        piping("a\n", "query", file, "--secret-file", other).failedSaying("wrong secret");
        build("a\n", "--secret-file", secret, "--fast-hash").failedSaying("not both");
    }

    @Test
    void optionsBudgetsAndLabelsReachTheFile() throws IOException {
        build(Keys.range(0, 100), "--option", "hashes=3", "--label", "from=<b>x")
                .succeeded();
        JsonNode facts = tamis("inspect", file, "--json").json();
        assertThat(facts.at("/parameters/hashes").asText()).isEqualTo("3");
        assertThat(facts.at("/labels/from").asText()).isEqualTo("<b>x");

        JsonNode budgeted =
                build(Keys.range(0, 1000), "--memory", "2KiB", "--json").json();
        assertThat(budgeted.get("bits").asLong()).isBetween(16_000L, 16_384L);
        build("", "--memory", "2KiB").succeeded();
    }

    @Test
    void mistakesAreRefusedBeforeAKeyIsRead() throws IOException {
        String unreadable = "a\0b\n";
        build(unreadable, "--variant", "blum").failedSaying("unknown variant", "bloom");
        build(unreadable, "--option", "hashs=3").failedSaying("hashs", "hashes");
        build(unreadable, "--fpr", "1%", "--memory", "1MiB").failedSaying("not both");
        piping(unreadable, "build", "--keys", "-", "--out", folder.resolve("no/such"))
                .failedSaying("folder does not exist");

        Path keys = Files.writeString(folder.resolve("keys.txt"), "a\n");
        tamis("build", "--keys", keys, "--out", folder.resolve("./keys.txt")).failedSaying("overwrite");
        assertThat(keys).hasContent("a");
    }

    @Test
    void aNoteSaysHowJavaMustAskForNumbers() throws IOException {
        assertThat(build("1\n22\n").succeeded().err()).contains("--type long");
        assertThat(build("1\n2b\n").succeeded().err()).isEmpty();
        assertThat(build("1\n22\n", "--type", "string").succeeded().err()).isEmpty();
        assertThat(build("1\n22\n", "--type", "long").succeeded().err()).isEmpty();

        build("1\n22\n", "--type", "int").succeeded();
        assertThat(FilterFiles.load(file).mightContain(22, KeyEncoder.ints())).isTrue();
    }

    @Test
    void aFilterIsSaidToGrowOnlyIfItWasPlannedTo() throws IOException {
        assertThat(build("a\n", "--variant", "cuckoo", "--json").json().get("capabilities"))
                .hasToString("[\"add\",\"delete\",\"merge\",\"resize\"]");
        assertThat(build("a\n", "--variant", "cuckoo", "--max-count", "10k", "--json")
                        .json()
                        .get("capabilities")
                        .toString())
                .contains("grow");
        assertThat(build("a\n", "--variant", "scalable", "--json")
                        .json()
                        .get("capabilities")
                        .toString())
                .contains("grow");
    }

    @Test
    void theFirstKeysAreShownAsTheyWereRead() throws IOException {
        Path file = folder.resolve("shown");
        assertThat(piping("A:1\nB\t2\nC\nD\n", "build", "--keys", "-", "--out", file)
                        .out())
                .contains("'A:1', 'B<U+0009>2', 'C'")
                .doesNotContain("'D'");
    }

    @Test
    void whatNoCountWouldCureIsRefusedBeforeTheFirstKey() {
        for (String option : List.of("--option=bucket-slots=3", "--fpr=1e-30")) {
            ByteArrayInputStream keys = new ByteArrayInputStream(new byte[] {'a'});
            piping(keys, "build", "--keys", "-", "--out", "-", "--variant", "cuckoo", option)
                    .failedSaying("cuckoo");
            assertThat(keys.available()).isOne();
        }
    }

    @Test
    void jsonEscapesTheControlsThatATerminalObeys() throws IOException {
        Run run = piping("a", "build", "--keys", "-", "--out", folder.resolve("c1"), "--label", "x=\u009b", "--json");
        assertThat(run.out()).doesNotContain("\u009b");
        assertThat(run.json().at("/labels/x").asText()).isEqualTo("\u009b");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anyNameOfStandardOutputGetsOnlyTheFilter() throws IOException {
        Process build = Forked.tamis("build", "--keys", "-", "--out", "/dev/fd/1");
        build.getOutputStream().close();
        assertThat(FilterFiles.reader().load(build.getInputStream()).variant()).isEqualTo("bloom");
        assertThat(build.getInputStream()).isEmpty();
    }
}
