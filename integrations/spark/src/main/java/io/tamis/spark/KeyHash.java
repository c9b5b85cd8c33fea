package io.tamis.spark;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;

/** The hash of a key as a Catalyst expression, null where the key is. */
final class KeyHash extends Node implements CodegenFallback {
    private static final long serialVersionUID = 1;

    private final Expression key;
    private final KeyType type;
    private final ShardProbe filter;

    public KeyHash(Expression key, KeyType type, ShardProbe filter) {
        super(key, type, filter);
        this.key = key;
        this.type = type;
        this.filter = filter;
    }

    @Override
    public @Nullable Object eval(InternalRow row) {
        Object value = key.eval(row);
        return value == null ? null : type.hash(filter.hasher(), value);
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        return CodegenFallback.super.doGenCode(context, result);
    }

    @Override
    public DataType dataType() {
        return DataTypes.LongType;
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public String prettyName() {
        return "tamis_hash";
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
        return new KeyHash(children.head(), type, filter);
    }
}
