package io.tamis.spark;

import io.tamis.spi.FilterView;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;

/** Looks a key up in a broadcast filter. */
final class BroadcastProbe extends Probe {
    private static final long serialVersionUID = 1;

    private final Expression key;
    private final Broadcast<FilterImage> filter;
    private final String builtType;
    private transient @Nullable Lookup interpreted;

    public BroadcastProbe(Expression key, Broadcast<FilterImage> filter, String builtType) {
        super(key, filter, builtType);
        this.key = key;
        this.filter = filter;
        this.builtType = builtType;
    }

    @Override
    public TypeCheckResult checkInputDataTypes() {
        keyType();
        return super.checkInputDataTypes();
    }

    @Override
    public Object eval(InternalRow row) {
        if (interpreted == null) {
            interpreted = new Lookup(filter, keyType());
        }
        Object value = key.eval(row);
        return value != null && interpreted.apply(value);
    }

    @Override
    String call(CodegenContext context, List<String> arguments) {
        KeyType type = keyType();
        Class<?> face = type.isNumber() ? LongPredicate.class : Function.class;
        String lookup = context.addReferenceObj("lookup", new Lookup(filter, type), face.getName());
        return type.isNumber()
                ? lookup + ".test((long) " + arguments.get(0) + ")"
                : "((Boolean) " + lookup + ".apply(" + arguments.get(0) + ")).booleanValue()";
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
        return new BroadcastProbe(children.head(), filter, builtType);
    }

    private KeyType keyType() {
        return KeyType.toProbe(builtType, key.sql(), key.dataType());
    }

    private static final class Lookup implements LongPredicate, Function<Object, Boolean>, Serializable {
        private static final long serialVersionUID = 1;

        private final Broadcast<FilterImage> filter;
        private final KeyType type;
        private transient @Nullable FilterView view;

        Lookup(Broadcast<FilterImage> filter, KeyType type) {
            this.filter = filter;
            this.type = type;
        }

        @Override
        public boolean test(long key) {
            FilterView loaded = view();
            return loaded.mightContainHash(type.hashNumber(loaded.hasher(), key));
        }

        @Override
        public Boolean apply(Object key) {
            FilterView loaded = view();
            return loaded.mightContainHash(type.hash(loaded.hasher(), key));
        }

        private FilterView view() {
            if (view == null) {
                view = filter.value().shared();
            }
            return view;
        }
    }
}
