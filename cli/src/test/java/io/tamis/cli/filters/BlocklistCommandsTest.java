package io.tamis.cli.filters;

import static io.tamis.cli.Run.piping;
import static io.tamis.cli.Run.tamis;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tamis.cli.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code build --except}, {@code diff} and {@code patch}. The list of a day is 1,000 keys, of which 100 are new. */
class BlocklistCommandsTest {
    private static final Run NOTHING_SELECTED = new Run(1, "", "");
    private static final String POPULAR = Keys.range(100_000, 103_000);

    @TempDir
    Path folder;

    private Path filter;
    private Path popular;

    @BeforeEach
    void writeTheExceptions() throws IOException {
        filter = folder.resolve("list.tamis");
        popular = file("popular.txt", POPULAR);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static String list(int day) {
        return Keys.range(100 * day, 100 * day + 1_000);
    }

    private Path update(int day) {
        return folder.resolve(day + ".update");
    }

    private Run build(String keys, Object... options) {
        Stream<Object> always = Stream.of("build", "--keys", "-", "--out", filter, "--fast-hash");
        return piping(keys, Stream.concat(always, Stream.of(options)).toArray());
    }

    private Run diff(int day, Object... options) throws IOException {
        Stream<Object> always =
                Stream.of("diff", filter, "--old", file("old.txt", list(day - 1)), "--keys", "-", "--out", update(day));
        return piping(list(day), Stream.concat(always, Stream.of(options)).toArray());
    }

    private void assertExactFor(String listed, String others) {
        assertThat(piping(listed, "query", filter, "--absent")).isEqualTo(NOTHING_SELECTED);
        assertThat(piping(others, "query", filter)).isEqualTo(NOTHING_SELECTED);
    }

    @Test
    void exceptionsPickRibbonAndAreReadWithTheFileOptions() throws IOException {
        Path table = file("popular.csv", "rank,site\n" + POPULAR.replace("clé", "1,CLÉ"));
        String keys = "site,since\n" + list(0).replace("\n", ",2020\n");

        JsonNode built = build(keys, "--except", table, "--column", "site", "--ignore-case", "--fpr", "20%", "--json")
                .json();

        assertThat(built.get("variant").asText()).isEqualTo("ribbon");
        assertThat(built.get("exceptionsRead").asLong()).isEqualTo(3_000);
        assertExactFor(list(0).toUpperCase(Locale.ROOT), POPULAR);
        assertThat(tamis("inspect", filter).succeeded().out())
                .containsPattern("can +patch")
                .contains("exceptions=yes");
    }

    @Test
    void keysOnBothListsAreNamedOnceAndNothingIsWritten() throws IOException {
        Path more = file("more.txt", "clé-7\nother\nclé-7\nclé-950\n");

        build(list(0), "--except", popular, "--except", more)
                .failedSaying("2 keys are in both", ": 'clé-7', 'clé-950'. ");
        build(list(0), "--except", file("same.txt", list(0))).failedSaying("over 20 keys", "'clé-19'. ");
        assertThat(filter).doesNotExist();

        build(list(0), "--except", popular).succeeded();
        diff(1, "--except", more).failedSaying("1 key is in both", ": 'clé-950'. ");
        assertThat(update(1)).doesNotExist();
    }

    @Test
    void anyRateGivesAnExactFilterThatPromisesNothingElse() throws IOException {
        JsonNode built =
                build(list(0), "--except", popular, "--fpr", "any", "--json").json();

        assertExactFor(list(0), POPULAR);
        assertThat(built.get("bitsPerKey").asDouble()).isLessThan(4.5);
        assertThat(built.get("targetFpr").isNull()).isTrue();
        assertThat(built.get("capabilities")).isEmpty();
        assertThat(tamis("inspect", filter).succeeded().out()).contains("promises nothing for others");
        diff(1, "--except", popular).failedSaying("any false-positive rate", "full file");
    }

    @Test
    void buildRefusesWhatDoesNotGoWithExceptions() throws IOException {
        Path empty = file("empty.txt", "");

        build("a", "--fpr", "any").failedSaying("needs --except");
        build("a", "--fpr", "any", "--except", empty).failedSaying("--except has no keys");
        build("a", "--except", popular, "--variant", "fuse").failedSaying("takes no exceptions");
        build("a", "--except", popular, "--memory", "1MiB").failedSaying("Give --fpr");
        build("a", "--except", popular, "--like", empty).failedSaying("leave --like out");
        build("a", "--except", "-").failedSaying("only once");
        build("a", "--except", folder.resolve("missing")).failedSaying("missing: no such file");
        piping("a", "build", "--keys", "-", "--except", empty, "--out", empty).failedSaying("which is an input");
        assertThat(build("a", "--except", empty).succeeded().err()).contains("has no exceptions");
    }

    @Test
    void eachPatchGivesItsListAndKeepsTheLabelsAndTheKeyForm() throws IOException {
        build(list(0), "--except", popular, "--fpr", "20%", "--ignore-case", "--label", "by=us")
                .succeeded();
        Path client = Files.copy(filter, folder.resolve("client.tamis"));
        for (int day = 1; day <= 3; day++) {
            JsonNode promised = diff(day, "--except", popular, "--json").json();
            JsonNode patched = tamis("patch", filter, update(day), "--json").json();

            assertThat(update(day)).hasSize(promised.get("updateBytes").asLong());
            assertThat(patched.get("expectedFpr")).isEqualTo(promised.get("expectedFpr"));
            assertExactFor(list(day).toUpperCase(Locale.ROOT), POPULAR + Keys.range(100 * day - 100, 100 * day));
        }
        InputStream second = new ByteArrayInputStream(Files.readAllBytes(update(2)));
        piping(second, "patch", client, update(1), "-", update(3)).succeeded();

        assertThat(client).hasSameBinaryContentAs(filter);
        assertThat(tamis("inspect", client).succeeded().out()).contains("by=us", "updates=3");
    }

    @Test
    void aRefusedUpdateChangesNothing() throws IOException {
        build(list(0), "--variant", "ribbon").succeeded();
        Path client = Files.copy(filter, folder.resolve("client.tamis"));
        byte[] before = Files.readAllBytes(client);
        diff(1).succeeded();
        tamis("patch", filter, update(1)).succeeded();
        diff(2).succeeded();
        byte[] damaged = Files.readAllBytes(update(2));
        damaged[50]++;

        tamis("patch", client, update(2)).failedSaying("2.update", "needs update 1", "unchanged");
        tamis("patch", client, update(1), update(1)).failedSaying("applied already");
        tamis("patch", client, update(1), Files.write(update(3), damaged)).failedSaying("3.update", "damaged");
        tamis("patch", client, popular).failedSaying("not a Tamis update");
        tamis("patch", client, folder).failedSaying("is a folder");
        assertThat(client).hasBinaryContent(before);

        build(list(5), "--variant", "ribbon").succeeded();
        tamis("patch", filter, update(1)).failedSaying("another filter");
        build(list(0)).succeeded();
        tamis("patch", filter, update(1)).failedSaying("can't be patched", "ribbon");
        diff(1).failedSaying("can't be patched");
    }

    @Test
    void diffNeedsTheFiltersListAndItsExceptionsAndOverwritesOnlyAnUpdate() throws IOException {
        build(list(0), "--except", popular).succeeded();

        diff(1).failedSaying("has exceptions", "--except FILE");
        diff(1, "--except", file("empty.txt", "")).failedSaying("--except has no keys");
        diff(2, "--except", popular).failedSaying("the old list is not the one");
        assertThat(folder).isDirectoryNotContaining("glob:**.update");
        Files.copy(filter, update(1));
        diff(1, "--except", popular).failedSaying("which is not an update");
        Files.delete(update(1));
        diff(1, "--except", popular).succeeded();
        diff(1, "--except", popular).succeeded();

        ByteArrayOutputStream piped = new ByteArrayOutputStream();
        Object[] lists = {
            "diff",
            filter,
            "--old",
            folder.resolve("old.txt"),
            "--keys",
            file("new.txt", list(1)),
            "--except",
            popular,
            "--out",
            "-"
        };
        assertThat(Run.run(InputStream.nullInputStream(), piped, lists)
                        .succeeded()
                        .err())
                .contains("an update of");
        assertThat(update(1)).hasBinaryContent(piped.toByteArray());
    }
}
