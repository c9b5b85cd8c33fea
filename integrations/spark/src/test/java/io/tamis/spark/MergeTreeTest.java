package io.tamis.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.MembershipFilter;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

@NeedsSpark
class MergeTreeTest {
    private static final int KEYS = 50_000;
    private static final AtomicInteger FAILURES = new AtomicInteger();

    @Test
    void retriedTasksCountNoKeyTwiceAndTheDriverGetsOneFilter() {
        FilterSpec spec = FilterSpec.of(KEYS, 0.01).withHasher(KeyHasher.fast());
        KeyColumn ids = new KeyColumn(Sessions.local().range(0, KEYS, 1, 10));
        Recipe recipe = Recipe.of("counting", spec, ids.field());
        JavaRDD<InternalRow> flaky = ids.keys()
                .queryExecution()
                .toRdd()
                .toJavaRDD()
                .map(row -> {
                    if (row.getLong(0) % 25_000 == 24_999 && TaskContext.get().attemptNumber() == 0) {
                        FAILURES.incrementAndGet();
                        throw new IllegalStateException("a first attempt fails at its last key");
                    }
                    return row;
                });

        JavaRDD<FilterImage> tree = MergeTree.build(flaky, recipe);
        List<FilterImage> atDriver = tree.collect();

        MembershipFilter direct = Filters.create("counting", spec.withKeyForm(KeyForm.of("long")));
        direct.addAll(LongStream.range(0, KEYS).toArray());
        assertThat(FAILURES).hasValue(2);
        assertThat(tree.toDebugString().lines())
                .filteredOn(line -> line.contains("ShuffledRDD"))
                .hasSize(2);
        assertThat(atDriver).hasSize(1);
        assertThat(atDriver.get(0).toBytes()).isEqualTo(FilterImage.of(direct).toBytes());
    }
}
