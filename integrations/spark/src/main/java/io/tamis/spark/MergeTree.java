package io.tamis.spark;

import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Tuple2;

/**
 * Builds a part in each task, and merges the parts in rounds on the executors until one is left for the driver. A task
 * fills a filter of its own, and only a finished attempt's output goes on, so a retry counts no key twice.
 */
final class MergeTree {
    private static final int FAN_IN = 8;

    private MergeTree() {}

    /** Returns one partition that holds the whole filter. */
    static JavaRDD<FilterImage> build(JavaRDD<InternalRow> keys, Recipe recipe) {
        JavaRDD<FilterImage> parts =
                onePartitionACore(keys).mapPartitions(rows -> only(recipe.fill(new HashBatches(rows, recipe))));
        while (parts.getNumPartitions() != 1) {
            parts = mergeRound(parts, recipe);
        }
        return parts;
    }

    /** Every part is as large as the whole filter, so more parts than cores only add work. */
    private static JavaRDD<InternalRow> onePartitionACore(JavaRDD<InternalRow> keys) {
        SparkContext context = keys.context();
        boolean coresMayGrow = context.conf().getBoolean("spark.dynamicAllocation.enabled", false);
        return coresMayGrow || keys.getNumPartitions() <= context.defaultParallelism()
                ? keys
                : keys.coalesce(context.defaultParallelism());
    }

    private static JavaRDD<FilterImage> mergeRound(JavaRDD<FilterImage> parts, Recipe recipe) {
        int groups = Math.max(1, (parts.getNumPartitions() + FAN_IN - 1) / FAN_IN);
        JavaRDD<Tuple2<Integer, FilterImage>> numbered = parts.mapPartitionsWithIndex(
                (index, part) -> List.of(new Tuple2<>(index, part.next())).iterator(), false);
        return JavaPairRDD.fromJavaRDD(numbered)
                .partitionBy(new HashPartitioner(groups))
                .values()
                .mapPartitions(group -> only(merge(group, recipe)));
    }

    private static FilterView merge(Iterator<FilterImage> group, Recipe recipe) {
        MergeableFilter union = group.hasNext() ? group.next().load(MergeableFilter.class) : recipe.createPart();
        group.forEachRemaining(part -> union.merge(part.load(FilterView.class)));
        return union;
    }

    private static Iterator<FilterImage> only(FilterView filter) {
        return List.of(FilterImage.of(filter)).iterator();
    }
}
