package io.tamis.spark;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyHasher;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.NullType;
import scala.Function1;
import scala.Tuple3;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * The SQL functions {@code tamis_build(key, variant, keys, fpr[, hasher])}, an aggregate whose result is a filter file,
 * and {@code tamis_might_contain(filter, key)}. Call {@link #register}, or name this class in {@code
 * spark.sql.extensions}.
 *
 * <pre>{@code
 * SELECT * FROM clicks
 * WHERE tamis_might_contain((SELECT tamis_build(buyer, 'bloom', 1000000, 0.01) FROM orders), visitor)
 * }</pre>
 *
 * <p>Every task loads such a filter anew. For a large one, use {@link SparkFilter#register}.
 */
public final class TamisFunctions implements SparkSessionExtensionsProvider {
    /** A BINARY value ends at 2 GiB, and a row must hold the file and its header. */
    private static final long MAX_BYTES = 2_000_000_000;

    private static final String BUILD_USAGE = "tamis_build(key, variant, keys, fpr[, hasher])";
    private static final Map<String, Function<List<Expression>, Expression>> FUNCTIONS =
            Map.of("tamis_build", TamisFunctions::build, "tamis_might_contain", TamisFunctions::mightContain);

    /** For Spark, which makes the classes named in {@code spark.sql.extensions}. */
    public TamisFunctions() {}

    /** Makes the functions temporary functions of a session. */
    public static void register(SparkSession spark) {
        SparkVersion.ANY_CALL.require();
        FUNCTIONS.forEach((name, function) -> define(spark, name, function));
        StreamingCheck.addTo(spark);
    }

    /** For Spark: adds the functions to a session that is being made. */
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        SparkVersion.ANY_CALL.require();
        FUNCTIONS.forEach((name, function) -> extensions.injectFunction(new Tuple3<>(
                FunctionIdentifier.apply(name),
                new ExpressionInfo(TamisFunctions.class.getName(), name),
                onSequence(function))));
        extensions.injectCheckRule(session -> plan -> {
            StreamingCheck.INSTANCE.apply(plan);
            return BoxedUnit.UNIT;
        });
        return BoxedUnit.UNIT;
    }

    static void define(SparkSession spark, String name, Function<List<Expression>, Expression> function) {
        spark.sessionState().functionRegistry().createOrReplaceTempFunction(name, onSequence(function), "java_udf");
    }

    private static Function1<Seq<Expression>, Expression> onSequence(Function<List<Expression>, Expression> function) {
        return arguments -> function.apply(CollectionConverters.asJava(arguments));
    }

    private static Expression mightContain(List<Expression> arguments) {
        if (arguments.size() != 2
                || !(arguments.get(0).dataType() instanceof BinaryType
                        || arguments.get(0).dataType() instanceof NullType)) {
            throw new IllegalArgumentException(
                    "call tamis_might_contain(filter, key), with a BINARY filter such as the result of tamis_build.");
        }
        Expression key = arguments.get(1);
        if (!(key.dataType() instanceof NullType)) {
            KeyType.of(KeyType.column(key));
        }
        return new ValueProbe(arguments.get(0), key);
    }

    private static Expression build(List<Expression> arguments) {
        if (arguments.size() < 4 || arguments.size() > 5) {
            throw new IllegalArgumentException(
                    "call " + BUILD_USAGE + ", not with " + arguments.size() + " arguments.");
        }
        Expression key = arguments.get(0);
        String variant = constant(arguments.get(1), "variant").toString();
        long keys = (long) number(arguments.get(2), "keys");
        double fpr = number(arguments.get(3), "fpr");
        String hasher =
                arguments.size() == 5 ? constant(arguments.get(4), "hasher").toString() : BuildAggregate.Call.RANDOM;
        Recipe recipe = Recipe.of(variant, FilterSpec.of(keys, fpr).withHasher(hasher(hasher)), KeyType.column(key));
        if (!recipe.merges()) {
            throw new IllegalArgumentException("tamis_build merges partial filters, and those of " + variant
                    + " can't be merged within the target. Use SparkFilter.build, or another variant.");
        }
        if (recipe.bytes() > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "tamis_build: the filter would take " + recipe.bytes() + " bytes, and a BINARY value holds "
                            + MAX_BYTES + ". Use SparkFilter.build or ShardedFilter.build.");
        }
        return new BuildAggregate(
                key, new BuildAggregate.Call(variant, keys, fpr, hasher, recipe.keyType()), recipe, 0, 0);
    }

    private static KeyHasher hasher(String name) {
        return switch (name) {
            case BuildAggregate.Call.RANDOM -> KeyHasher.random();
            case "keyed" -> KeyHasher.keyed(Secret.bytes());
            case "fast" -> KeyHasher.fast();
            case "xxh64" -> KeyHasher.xxh64();
            default ->
                throw new IllegalArgumentException(
                        "tamis_build: the hasher must be 'random', 'keyed', 'fast' or 'xxh64', but was '" + name
                                + "'.");
        };
    }

    private static double number(Expression argument, String name) {
        Object value = constant(argument, name);
        if (value instanceof Decimal decimal) {
            return decimal.toDouble();
        }
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw new IllegalArgumentException(BUILD_USAGE + ": " + name + " must be a number, but was " + argument.sql());
    }

    private static Object constant(Expression argument, String name) {
        Object value = argument.foldable() ? argument.eval(InternalRow.empty()) : null;
        if (value == null) {
            throw new IllegalArgumentException(
                    BUILD_USAGE + ": " + name + " must be a constant other than NULL, but was " + argument.sql());
        }
        return value;
    }
}
