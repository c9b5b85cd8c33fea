package io.tamis.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.Test;

/**
 * Builds from 50 million rows ({@code tamis.rows}) and probes as many, beside Spark's own {@code stat.bloomFilter}, in
 * three interleaved rounds ({@code tamis.rounds}), and writes target/benchmark.md. It raises the limits that would cap
 * the size of Spark's filter, and probes that as Spark's users do, from a broadcast in a UDF. It needs {@code
 * -Dtest.heap=6g}, and runs only when it is named, as docs/releasing.md shows.
 */
@NeedsSpark
class SparkBenchmark {
    private static final long ROWS = Long.getLong("tamis.rows", 50_000_000);
    private static final int ROUNDS = Integer.getInteger("tamis.rounds", 3);
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final double FPR = 0.01;
    private static final Column KEY = col("key");

    private record Built(Column mightContain, long bits, Runnable release) {}

    private record Run(double buildSeconds, double probeSeconds, double bitsPerKey, double rate) {}

    @Test
    void buildAndProbe() throws IOException {
        try (SparkSession spark = Sessions.builder("local[" + CORES + "]")
                // Spark caps its filter at 4M keys and 8 MiB unless told otherwise, and its rate then soars.
                .config("spark.sql.optimizer.runtime.bloomFilter.maxNumItems", Long.MAX_VALUE)
                .config("spark.sql.optimizer.runtime.bloomFilter.maxNumBits", Long.MAX_VALUE)
                .getOrCreate()) {
            Map<String, BiFunction<Dataset<Row>, Long, Built>> contenders = new LinkedHashMap<>();
            contenders.put("Spark `stat.bloomFilter`", SparkBenchmark::sparksOwn);
            contenders.put("`bloom`", (keys, count) -> ours(keys, count, "bloom", KeyHasher.keyed(Sessions.secret())));
            contenders.put("`bloom`, `fast()`", (keys, count) -> ours(keys, count, "bloom", KeyHasher.fast()));
            contenders.put("`blocked`, `fast()`", (keys, count) -> ours(keys, count, "blocked", KeyHasher.fast()));

            Map<String, List<Run>> runs = new LinkedHashMap<>();
            contenders.forEach((name, build) -> {
                run(spark, Math.max(1000, ROWS / 20), build); // warms the JIT up
                runs.put(name, new ArrayList<>());
            });
            List<String> order = new ArrayList<>(contenders.keySet());
            for (int round = 0; round < ROUNDS; round++) {
                order.forEach(name -> runs.get(name).add(run(spark, ROWS, contenders.get(name))));
                Collections.rotate(order, 1);
            }

            String table = table(spark, runs);
            System.out.print(table);
            Files.writeString(Files.createDirectories(Path.of("target")).resolve("benchmark.md"), table);
        }
    }

    private static Built ours(Dataset<Row> keys, long count, String variant, KeyHasher hasher) {
        FilterSpec spec = FilterSpec.of(count, FPR).withHasher(hasher);
        SparkFilter filter = SparkFilter.build(keys, KEY, variant, spec);
        return new Built(filter.mightContain(KEY), filter.view().stats().bits(), filter::close);
    }

    /** Spark has no public expression for probing, so its users broadcast the filter and call it from a UDF. */
    private static Built sparksOwn(Dataset<Row> keys, long count) {
        BloomFilter filter = keys.stat().bloomFilter(KEY, count, FPR);
        Broadcast<BloomFilter> shared = JavaSparkContext.fromSparkContext(
                        keys.sparkSession().sparkContext())
                .broadcast(filter);
        UDF1<Long, Boolean> lookup = key -> shared.value().mightContainLong(key);
        return new Built(udf(lookup, DataTypes.BooleanType).apply(KEY), filter.bitSize(), shared::destroy);
    }

    /** Half the probes are present. The build includes the broadcast, and the probe its first use. */
    private static Run run(SparkSession spark, long rows, BiFunction<Dataset<Row>, Long, Built> build) {
        Dataset<Row> keys = spark.range(0, rows, 1, CORES).selectExpr("2 * id AS key");
        Dataset<Row> probes = spark.range(0, rows, 1, CORES).selectExpr("id AS key");
        System.gc();
        long start = System.nanoTime();
        Built built = build.apply(keys, rows);
        long middle = System.nanoTime();
        Row found = probes.where(built.mightContain())
                .selectExpr("count_if(key % 2 = 0)", "count_if(key % 2 = 1)")
                .head();
        long end = System.nanoTime();
        built.release().run();

        long absent = rows / 2;
        assertThat(found.getLong(0)).as("present keys found").isEqualTo(rows - absent);
        return new Run(
                (middle - start) / 1e9,
                (end - middle) / 1e9,
                (double) built.bits() / rows,
                (double) found.getLong(1) / absent);
    }

    private static String table(SparkSession spark, Map<String, List<Run>> runs) {
        StringBuilder table = new StringBuilder(String.format(
                Locale.ROOT,
                "%,d BIGINT keys and as many probes, half of them present, at a target of 1%%. Spark %s, local[%d],"
                        + " Java %s. Seconds: median (least to most) of %d interleaved rounds.%n%n"
                        + "| Filter | Build | Probe | Bits a key | Measured rate, 95%% interval |%n|---|---|---|---|---|%n",
                ROWS,
                spark.version(),
                CORES,
                Runtime.version(),
                ROUNDS));
        runs.forEach((name, rounds) -> {
            Run any = rounds.get(0); // the keys and the hashers are the same in every round
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %s | %.3f | %.4f%% +/- %.4f |%n",
                    name,
                    spread(rounds, Run::buildSeconds),
                    spread(rounds, Run::probeSeconds),
                    any.bitsPerKey(),
                    100 * any.rate(),
                    196 * Math.sqrt(any.rate() * (1 - any.rate()) / (ROWS / 2.0))));
        });
        return table.toString();
    }

    private static String spread(List<Run> runs, ToDoubleFunction<Run> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median, sorted[0], sorted[sorted.length - 1]);
    }
}
