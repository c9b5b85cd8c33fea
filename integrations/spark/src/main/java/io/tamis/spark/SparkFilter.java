package io.tamis.spark;

import io.tamis.spi.DamagedFilterException;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A filter over a column, which reaches each executor once, as a broadcast. It stays on the driver, where any number of
 * threads may use it.
 *
 * <pre>{@code
 * try (SparkFilter buyers = SparkFilter.build(orders, col("user"), "bloom", FilterSpec.of(50_000_000, 0.01))) {
 *     clicks.where(buyers.mightContain(col("user"))).write().parquet(out);
 *     buyers.save("hdfs:///filters/buyers.tamis");
 * }
 * }</pre>
 */
public final class SparkFilter implements AutoCloseable {
    private final SparkSession spark;
    private final FilterImage image;
    private @Nullable Broadcast<FilterImage> broadcast;

    private SparkFilter(SparkSession spark, FilterImage image) {
        this.spark = spark;
        this.image = image;
    }

    /**
     * Runs a job that builds a filter of the column's keys. Nulls are skipped, and repeats are welcome: a deletable
     * variant gets one copy of each key. Variants that merge and don't grow are built in parallel; for the others the
     * keys' hashes go to one task.
     *
     * @param spec planned for the number of distinct keys
     * @throws IllegalArgumentException if the column's type, the variant or the spec is refused; no job has run then
     */
    public static SparkFilter build(Dataset<?> data, Column key, String variant, FilterSpec spec) {
        SparkVersion.ANY_CALL.require();
        KeyColumn column = KeyColumn.of(data, key);
        Recipe recipe = Recipe.of(variant, spec, column.field());
        JavaRDD<InternalRow> keys = column.rowsFor(recipe);
        JavaRDD<FilterImage> whole = recipe.merges()
                ? MergeTree.build(keys, recipe)
                : Shards.gather(keys, recipe, 1)
                        .mapPartitions(hashes ->
                                List.of(FilterImage.of(recipe.fill(hashes))).iterator());
        return new SparkFilter(data.sparkSession(), whole.collect().get(0));
    }

    /**
     * Reads and checks a filter file, whoever wrote it, from any file system that Spark can reach. If the file records
     * no key type, a probing column is taken to have the right one, unless it is narrower than BIGINT.
     *
     * @throws IOException if the file can't be read; a {@link io.tamis.spi.FilterFileException} if it is damaged, or its
     *     variant is not installed
     */
    public static SparkFilter load(SparkSession spark, String path) throws IOException {
        SparkVersion.ANY_CALL.require();
        Storage storage = new Storage(spark);
        FilterImage image = storage.image(storage.resolve(path));
        try {
            Recipe.requireHashing(image.shared().hasher());
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof DamagedFilterException damaged) {
                throw (IOException) new DamagedFilterException(path + ": " + damaged.getMessage()).initCause(damaged);
            }
            throw e.getCause();
        }
        return new SparkFilter(spark, image);
    }

    /**
     * Returns a column that is false where the key is null or certainly absent, and true elsewhere. A key of another
     * type than the filter's throws {@link IllegalArgumentException} when Spark analyses the query.
     */
    public Column mightContain(Column key) {
        return ExpressionUtils.column(probe(ExpressionUtils.expression(key)));
    }

    /** Makes {@link #mightContain} a temporary SQL function of the session: {@code WHERE name(key)}. */
    public void register(String name) {
        TamisFunctions.define(spark, name, arguments -> {
            if (arguments.size() != 1) {
                throw new IllegalArgumentException(
                        name + " takes one argument, the key, but was given " + arguments.size() + ".");
            }
            return probe(arguments.get(0));
        });
    }

    /** Returns the frozen filter, for lookups and statistics on the driver. */
    public FilterView view() {
        return image.shared();
    }

    /**
     * Saves an ordinary filter file, with its key type, to any file system that Spark can reach. It is written beside
     * the path and renamed over any earlier file, whose permissions it keeps. On a local disk and on HDFS, a reader sees
     * either the earlier file or the new one. On an object store it may find no file for a moment.
     */
    public void save(String path) throws IOException {
        Storage storage = new Storage(spark);
        storage.replace(
                storage.resolve(path), image.shared(), FilterFiles.writer().like(image.header()));
    }

    /** Frees the executors' copies. A query that still uses the filter fetches it again. */
    @Override
    public synchronized void close() {
        if (broadcast != null && !spark.sparkContext().isStopped()) {
            broadcast.unpersist(false);
        }
    }

    private synchronized Expression probe(Expression key) {
        if (broadcast == null) {
            broadcast = JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(image);
        }
        return new BroadcastProbe(key, broadcast, image.header().keyType().orElse(""));
    }
}
