package io.tamis.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.jdk.javaapi.CollectionConverters;

/** Refuses a {@code tamis_build} that a streaming query can't keep. An expression can't see that it is in one. */
final class StreamingCheck extends Rule<LogicalPlan> {
    static final StreamingCheck INSTANCE = new StreamingCheck();

    private StreamingCheck() {}

    /** A session that is already made takes no more checks of the analysis, but it does take rules of the optimizer. */
    static void addTo(SparkSession spark) {
        ExperimentalMethods hooks = spark.experimental();
        List<Rule<LogicalPlan>> rules = new ArrayList<>(CollectionConverters.asJava(hooks.extraOptimizations()));
        if (!rules.contains(INSTANCE)) {
            rules.add(INSTANCE);
            hooks.extraOptimizations_$eq(Node.sequence(rules));
        }
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (plan.isStreaming()) {
            CollectionConverters.asJava(plan.expressions()).forEach(StreamingCheck::check);
            CollectionConverters.asJava(plan.children()).forEach(this::apply);
        }
        return plan;
    }

    private static void check(Expression expression) {
        if (expression instanceof BuildAggregate build) {
            build.requireStreamable();
        }
        CollectionConverters.asJava(expression.children()).forEach(StreamingCheck::check);
    }
}
