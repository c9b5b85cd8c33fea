package io.tamis.spark;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsSpark
@DisabledOnOs(OS.WINDOWS)
class StorageTest {
    private static final FilterSpec SPEC = FilterSpec.of(100, 1e-6).withHasher(KeyHasher.fast());

    private final SparkSession spark = Sessions.local();

    @TempDir
    Path folder;

    @Test
    void aFileSystemWithoutFileContextTakesFiltersAndShards() throws IOException {
        String file = address("bucket", folder.resolve("new/keys.tamis"));
        filterOf(1).save(file);
        filterOf(2).save(file);
        assertThat(SparkFilter.load(spark, file).view().mightContain(2L)).isTrue();
        assertThat(folder.resolve("new").toFile().list()).containsExactly("keys.tamis");

        String shards = address("bucket", folder.resolve("shards"));
        assertThat(ShardedFilter.build(spark.range(0, 3, 1, 1), col("id"), "bloom", SPEC, 2, shards)
                        .mightContain(spark.range(0, 9, 1, 1), col("id"))
                        .collectAsList())
                .containsExactlyInAnyOrder(0L, 1L, 2L);
    }

    @Test
    void aFailedRenameKeepsTheNewFileAndNamesIt() throws IOException {
        SparkFilter filter = filterOf(1);

        var failure =
                assertThatIOException().isThrownBy(() -> filter.save(address("bucket", folder.resolve("unreachable"))));

        String[] left = folder.toFile().list();
        assertThat(left).hasSize(1);
        failure.withMessageContaining(left[0]);
        assertThat(FilterFiles.load(folder.resolve(left[0])).mightContain(1L)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "bucket"})
    void aPrivateFileStaysPrivate(String scheme) throws IOException {
        Path file = Files.createFile(folder.resolve("keys.tamis"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        filterOf(1).save(address(scheme, file));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(FilterFiles.header(file).keyType()).contains("long");
    }

    @Test
    void racingSavesAllSucceedAndAReaderAlwaysFindsAWholeFile() throws Exception {
        Path file = folder.resolve("new/keys.tamis");
        SparkFilter filter = filterOf(1);
        filter.save(file.toString());
        Callable<Path> save = () -> {
            filter.save(file.toString());
            return file;
        };

        ExecutorService writers = Executors.newFixedThreadPool(4);
        try {
            List<Future<Path>> saves =
                    Collections.nCopies(40, save).stream().map(writers::submit).toList();
            for (Future<Path> each : saves) {
                do {
                    assertThat(FilterFiles.load(file).mightContain(1L)).isTrue();
                } while (!each.isDone());
                assertThat(each.get()).exists();
            }
        } finally {
            writers.shutdownNow();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "bucket"})
    void aLateTaskLeavesAFinishedShardAlone(String scheme) throws IOException {
        String path = address(scheme, folder);
        ShardFolder shards = ShardFolder.create(new Storage(spark), path, 1);
        MembershipFilter finished = Filters.create("bloom", SPEC);
        finished.add(1L);

        shards.save(0, finished);
        shards.save(0, Filters.create("bloom", SPEC));

        assertThat(shards.load(0, SPEC.hasher()).mightContain(1L)).isTrue();
        assertThat(BucketFileSystem.DELETED).doesNotContain("shard-00000.tamis");
        assertThat(folder.toFile().list()).containsExactly("shard-00000.tamis");
    }

    private String address(String scheme, Path local) {
        return scheme.equals("file") ? local.toString() : BucketFileSystem.address(spark, local);
    }

    private SparkFilter filterOf(long key) {
        return SparkFilter.build(spark.range(key, key + 1, 1, 1), col("id"), "bloom", SPEC);
    }
}
