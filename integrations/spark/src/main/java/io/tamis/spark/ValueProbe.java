package io.tamis.spark;

import io.tamis.spi.FilterView;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;

/** Looks a key up in a filter that is a {@code BINARY} value of the query. The last filter stays loaded. */
final class ValueProbe extends Probe implements BiPredicate<byte[], Object> {
    private static final long serialVersionUID = 1;

    private final Expression filter;
    private final Expression key;
    private transient @Nullable Loaded last;

    public ValueProbe(Expression filter, Expression key) {
        super(filter, key);
        this.filter = filter;
        this.key = key;
    }

    @Override
    public boolean test(byte[] file, Object value) {
        Loaded loaded = last;
        // A subquery's result is the same array for every row, which Arrays.equals sees at once.
        if (loaded == null || !Arrays.equals(loaded.file, file)) {
            loaded = new Loaded(file, key);
            last = loaded;
        }
        return loaded.view.mightContainHash(loaded.type.hash(loaded.view.hasher(), value));
    }

    @Override
    public Object eval(InternalRow row) {
        Object file = filter.eval(row);
        Object value = key.eval(row);
        return file != null && value != null && test((byte[]) file, value);
    }

    @Override
    String call(CodegenContext context, List<String> arguments) {
        String probe = context.addReferenceObj("probe", this, BiPredicate.class.getName());
        return probe + ".test(" + String.join(", ", arguments) + ")";
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
        return new ValueProbe(children.head(), children.last());
    }

    private static final class Loaded {
        final byte[] file;
        final KeyType type;
        final FilterView view;

        Loaded(byte[] file, Expression key) {
            FilterImage image = FilterImage.of(file);
            this.file = file;
            this.type = KeyType.toProbe(image.header().keyType().orElse(""), key.sql(), key.dataType());
            this.view = image.shared();
        }
    }
}
