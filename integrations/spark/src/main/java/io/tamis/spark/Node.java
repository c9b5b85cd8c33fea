package io.tamis.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Gives an expression what Spark expects of a Scala case class, from all the arguments of its public constructor. */
abstract class Node extends Expression implements Serializable {
    private static final long serialVersionUID = 1;

    private final Object[] arguments;

    Node(Object... arguments) {
        this.arguments = arguments;
    }

    static <T> Seq<T> sequence(List<T> elements) {
        return CollectionConverters.asScala(elements).toSeq();
    }

    @Override
    public final Seq<Expression> children() {
        return sequence(Arrays.stream(arguments)
                .filter(Expression.class::isInstance)
                .map(Expression.class::cast)
                .toList());
    }

    @Override
    public final int productArity() {
        return arguments.length;
    }

    @Override
    public final Object productElement(int index) {
        return arguments[index];
    }

    @Override
    public final boolean canEqual(Object other) {
        return getClass().isInstance(other);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Node that && canEqual(that) && values().equals(that.values());
    }

    @Override
    public final int hashCode() {
        return values().hashCode();
    }

    /** The copies of a broadcast have only its number in common. */
    private List<Object> values() {
        return Arrays.stream(arguments)
                .map(each -> each instanceof Broadcast<?> sent ? sent.id() : each)
                .toList();
    }
}
