package io.tamis.spark;

import static org.apache.spark.sql.functions.col;

import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.util.Collections;
import java.util.UUID;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/**
 * A set too large for one filter, kept as a folder of filter files. A key belongs to one shard, so the false-positive
 * rate is that of one filter. A task holds one shard at a time, and the driver holds none. Safe for any number of
 * threads.
 *
 * <pre>{@code
 * FilterSpec spec = FilterSpec.of(20_000_000_000L, 0.001);
 * ShardedFilter crawled = ShardedFilter.build(pages, col("url"), "bloom", spec, 256, "hdfs:///filters/crawled");
 * Dataset<Row> fresh = crawled.certainlyAbsent(links, col("url"));
 * }</pre>
 */
public final class ShardedFilter {
    private final ShardFolder folder;
    private final String keyType;
    private final byte[] spec;

    private ShardedFilter(ShardFolder folder) throws IOException {
        FilterHeader first = folder.header(0);
        this.folder = folder;
        this.keyType = first.keyType().orElse("");
        this.spec = first.spec().toBytes();
        Recipe.requireHashing(Secret.unlock(spec).hasher());
    }

    /**
     * Runs a job that builds and saves the shards, of any variant. Nulls are skipped, and repeats are welcome.
     *
     * @param spec for the whole set; its keys and its budget are divided among the shards, and its options apply to each
     * @param shards from 1 to 100,000
     * @param path a new or empty folder that every executor can reach
     * @throws IllegalArgumentException if the column's type, the variant, the spec or the count is refused
     * @throws IOException if the folder is not empty
     */
    public static ShardedFilter build(
            Dataset<?> data, Column key, String variant, FilterSpec spec, int shards, String path) throws IOException {
        SparkVersion.ANY_CALL.require();
        ShardFolder folder = ShardFolder.create(new Storage(data.sparkSession()), path, shards);
        KeyColumn column = KeyColumn.of(data, key);
        Recipe recipe = Recipe.of(variant, Shards.spec(spec, shards), column.field());
        Shards.gather(column.rowsFor(recipe), recipe, shards)
                .mapPartitionsWithIndex(
                        (shard, hashes) -> {
                            folder.save(shard, recipe.fill(hashes));
                            return Collections.emptyIterator();
                        },
                        false)
                .count();
        return new ShardedFilter(folder);
    }

    /**
     * Opens a folder that {@link #build} wrote.
     *
     * @throws IOException if a shard is missing
     */
    public static ShardedFilter open(SparkSession spark, String path) throws IOException {
        SparkVersion.ANY_CALL.require();
        return new ShardedFilter(ShardFolder.open(new Storage(spark), path));
    }

    /**
     * Returns the rows whose key is present or a false positive. No job runs until the result is used. The rows are then
     * shuffled to their shards, and lose their order.
     *
     * @throws IllegalArgumentException if the key has another type than the filter's
     */
    public <T> Dataset<T> mightContain(Dataset<T> data, Column key) {
        return select(data, key, true);
    }

    /** Returns the rows that {@link #mightContain} leaves out, those with a null key among them. */
    public <T> Dataset<T> certainlyAbsent(Dataset<T> data, Column key) {
        return select(data, key, false);
    }

    private <T> Dataset<T> select(Dataset<T> data, Column key, boolean wanted) {
        SparkVersion.PROBING_SHARDS.require();
        StructField field = KeyColumn.of(data, key).field();
        KeyType type = KeyType.toProbe(keyType, field.name(), field.dataType());
        ShardProbe probe = new ShardProbe(folder, spec);
        String added = "hash-" + UUID.randomUUID();
        Column hash = col(added);
        return data.select(col("*"), probe.hash(key, type).as(added))
                .repartitionById(folder.shards(), probe.shard(hash))
                .where(probe.mightContain(hash).equalTo(wanted))
                .drop(added)
                .as(data.encoder());
    }
}
