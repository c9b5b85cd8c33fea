package io.tamis.cli.filters;

import static io.tamis.cli.Run.piping;
import static io.tamis.cli.Run.tamis;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tamis.cli.Run;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.MergeableFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MergeCommandTest {
    @TempDir
    Path folder;

    static List<String> mergeableVariants() {
        return Keys.variantsThatAre(MergeableFilter.class);
    }

    private Path shard(String name, String keys, Object... options) {
        Path file = folder.resolve(name);
        piping(
                        keys,
                        Stream.concat(Stream.of("build", "--keys", "-", "--out", file), Stream.of(options))
                                .toArray())
                .succeeded();
        return file;
    }

    @ParameterizedTest
    @MethodSource("mergeableVariants")
    void shardsBuiltAlikeMergeWithEveryKey(String variant) {
        Path a = shard("a", Keys.range(0, 1000), "--variant", variant, "--count", "3000", "--fast-hash");
        Path b = shard("b", Keys.range(1000, 2000).repeat(2), "--like", a);
        Path c = shard("c", Keys.range(2000, 3000), "--like", b);

        tamis("merge", a, b, c, "--out", a).succeeded();

        assertThat(piping(Keys.range(0, 3000), "query", a, "--absent")).isEqualTo(new Run(1, "", ""));
    }

    @Test
    void aResultOverTheTargetIsPredictedAndTakesForce() throws IOException {
        Path a = shard("a", Keys.range(0, 5000), "--fast-hash");
        Path b = shard("b", Keys.range(5000, 10_000), "--like", a);
        Path union = folder.resolve("union");

        JsonNode predicted =
                tamis("merge", a, b, "--out", union, "--dry-run", "--json").json();
        assertThat(predicted.get("overTarget").asBoolean()).isTrue();
        tamis("merge", a, b, "--out", union).failedSaying("target of 1%", "--force");
        assertThat(union).doesNotExist();

        assertThat(tamis("merge", a, b, "--out", union, "--force").succeeded().err())
                .contains("warning");
        int falsePositives =
                piping(Keys.range(10_000, 30_000), "query", union).lines().size();
        assertThat(falsePositives / 20_000.0 / predicted.get("expectedFpr").asDouble())
                .isBetween(0.9, 1.1);
    }

    @Test
    void filesThatDifferAreRefusedByNameWithTheCure() {
        Path a = shard("a", "1\n");
        tamis("merge", a, shard("other key", "2\n"), "--dry-run").failedSaying("other key", "hashed", "--like " + a);
        tamis("merge", a, shard("numbers", "2\n", "--type", "long"), "--dry-run")
                .failedSaying("'long'", "'string'");
        tamis("merge", a, shard("exact", "2\n", "--exact"), "--dry-run").failedSaying("--exact");

        Path recent = shard("recent", "2\n", "--variant", "window");
        tamis("merge", recent, a, "--dry-run").failedSaying("can't be merged");
        piping("3\n", "build", "--keys", "-", "--like", recent, "--out", "-").failedSaying("can't be merged");
        piping("3\n", "build", "--keys", "-", "--like", a, "--fpr", "1%", "--out", "-")
                .failedSaying("--like takes");
        piping("3\n4\n", "build", "--keys", "-", "--like", a, "--out", "-")
                .failedSaying("Build " + a + " again with a --count");
    }

    @Test
    void aFileNamedTwiceCountsOnce() throws IOException {
        Path a = shard("a", Keys.range(0, 100), "--variant", "quotient");
        JsonNode merged =
                tamis("merge", a, folder.resolve("./a"), "--dry-run", "--json").json();
        assertThat(merged.get("keys").asLong()).isEqualTo(100);
    }

    @Test
    void theKeyTypeAndTheLabelsThatAllShareAreKept() throws IOException {
        Path a = shard("a", "1\n", "--count", "100", "--type", "long", "--label", "table=t", "--label", "day=1");
        Path b = shard("b", "2\n", "--like", a, "--label", "table=t", "--label", "day=2");

        tamis("merge", a, b, "--out", a).succeeded();

        assertThat(FilterFiles.header(a).labels()).isEqualTo(Map.of("table", "t"));
        assertThat(FilterFiles.header(a).keyType()).contains("long");
        assertThat(FilterFiles.load(a).mightContain(2L)).isTrue();
    }
}
