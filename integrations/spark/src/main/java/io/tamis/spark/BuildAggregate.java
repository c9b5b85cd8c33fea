package io.tamis.spark;

import io.tamis.spi.MergeableFilter;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * The SQL aggregate whose result is a filter file.
 *
 * <p>Spark analyses a view's text anew for each query, and finds its cached rows by equality. So equal calls are equal
 * aggregates, although each draws its own random hash secret. Spark may then give one of them the parts that another has
 * built, which is why a buffer starts with no filter and takes the first part as it comes.
 */
final class BuildAggregate extends TypedImperativeAggregate<BuildAggregate.Buffer> implements Serializable {
    private static final long serialVersionUID = 1;

    /** What the query asked for. */
    record Call(String variant, long keys, double fpr, String hasher, KeyType keyType) implements Serializable {
        static final String RANDOM = "random";

        @Override
        public String toString() {
            return keys + ", " + fpr + ", " + hasher;
        }
    }

    /** Holds the filter from the first key or part on. */
    static final class Buffer {
        private @Nullable MergeableFilter filter;
    }

    private final Expression key;
    private final Call call;
    private final Recipe recipe;
    private final int mutableOffset;
    private final int inputOffset;

    public BuildAggregate(Expression key, Call call, Recipe recipe, int mutableOffset, int inputOffset) {
        this.key = key;
        this.call = call;
        this.recipe = recipe;
        this.mutableOffset = mutableOffset;
        this.inputOffset = inputOffset;
    }

    /** Refuses a call whose state a streaming query could not keep, or could not go on with after a restart. */
    void requireStreamable() {
        if (recipe.countsCopies()) {
            throw new IllegalArgumentException("tamis_build: " + call.variant() + " needs its keys without repeats,"
                    + " and a streaming aggregate can't drop them. Use a variant that is not deletable.");
        }
        if (call.hasher().equals(Call.RANDOM)) {
            throw new IllegalArgumentException("tamis_build: a streaming query could not restart from its checkpoint,"
                    + " because each start draws a new random hash secret. Pass 'keyed' as the fifth argument and set "
                    + Secret.SETTING + ", or pass 'fast' if you trust the keys. Then start with a new checkpoint.");
        }
    }

    /** A variant that counts copies gets each key once, whether or not the query says {@code DISTINCT}. */
    @Override
    public AggregateExpression toAggregateExpression(boolean distinct, Option<Expression> filter) {
        return super.toAggregateExpression(distinct || recipe.countsCopies(), filter);
    }

    @Override
    public Buffer createAggregationBuffer() {
        return new Buffer();
    }

    @Override
    public Buffer update(Buffer part, InternalRow row) {
        Object value = key.eval(row);
        if (value != null) {
            if (part.filter == null) {
                part.filter = recipe.createPart();
            }
            part.filter.addHash(recipe.keyType().hash(part.filter.hasher(), value));
        }
        return part;
    }

    @Override
    public Buffer merge(Buffer union, Buffer part) {
        if (union.filter == null) {
            union.filter = part.filter;
        } else if (part.filter != null) {
            union.filter.merge(part.filter);
        }
        return union;
    }

    @Override
    public Object eval(Buffer whole) {
        return FilterImage.of(whole.filter == null ? recipe.createPart() : whole.filter)
                .toBytes();
    }

    @Override
    public byte[] serialize(Buffer part) {
        return part.filter == null ? new byte[0] : FilterImage.of(part.filter).toBytes();
    }

    @Override
    public Buffer deserialize(byte[] file) {
        Buffer part = new Buffer();
        if (file.length > 0) {
            part.filter = FilterImage.of(file).load(MergeableFilter.class);
        }
        return part;
    }

    @Override
    public DataType dataType() {
        return DataTypes.BinaryType;
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public String prettyName() {
        return "tamis_build";
    }

    @Override
    public Seq<Expression> children() {
        return Node.sequence(List.of(key));
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
        return new BuildAggregate(children.head(), call, recipe, mutableOffset, inputOffset);
    }

    @Override
    public int mutableAggBufferOffset() {
        return mutableOffset;
    }

    @Override
    public int inputAggBufferOffset() {
        return inputOffset;
    }

    @Override
    public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
        return new BuildAggregate(key, call, recipe, offset, inputOffset);
    }

    @Override
    public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
        return new BuildAggregate(key, call, recipe, mutableOffset, offset);
    }

    @Override
    public int productArity() {
        return 5;
    }

    @Override
    public Object productElement(int index) {
        return new Object[] {key, call, recipe, mutableOffset, inputOffset}[index];
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof BuildAggregate;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BuildAggregate that
                && key.equals(that.key)
                && call.equals(that.call)
                && mutableOffset == that.mutableOffset
                && inputOffset == that.inputOffset;
    }

    @Override
    public int hashCode() {
        return Objects.hash(key, call, mutableOffset, inputOffset);
    }
}
