package io.tamis.spark;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.KeySink;
import io.tamis.spi.MergeableFilter;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** What a task needs to make a filter. It is planned on the driver, so that a bad spec starts no job. */
final class Recipe implements Serializable {
    private static final long serialVersionUID = 1;

    private final String variant;
    private final byte[] spec;
    private final KeyType keyType;
    private final DataType columnType;
    private final long bytes;
    private final boolean countsCopies;
    private final boolean merges;

    Recipe(String variant, FilterSpec spec, StructField column) {
        this.keyType = KeyType.of(column);
        this.columnType = column.dataType();
        FilterPlan plan = Filters.plan(
                variant,
                spec.withKeyForm(spec.keyForm().withType(keyType.label())).singleThreaded());
        Class<?> type = Filters.registry().provider(variant).filterType();
        this.variant = variant;
        this.spec = plan.spec().toBytes();
        this.bytes = plan.bits() / Byte.SIZE;
        this.countsCopies = DeletableFilter.class.isAssignableFrom(type);
        this.merges = MergeableFilter.class.isAssignableFrom(type) && plan.maxKeys() <= Math.max(1, spec.keys());
        requireHashing(Secret.unlock(this.spec).hasher());
    }

    static void requireHashing(KeyHasher hasher) {
        try {
            hasher.hash(new byte[] {'0'});
        } catch (IllegalStateException external) {
            throw new IllegalArgumentException(
                    "the hasher " + hasher + " cannot hash a column. Use random(), keyed(secret), fast() or xxh64().",
                    external);
        }
    }

    String variant() {
        return variant;
    }

    KeyType keyType() {
        return keyType;
    }

    DataType columnType() {
        return columnType;
    }

    long bytes() {
        return bytes;
    }

    /** Tells whether repeats must be dropped before the keys are added. */
    boolean countsCopies() {
        return countsCopies;
    }

    /** Tells whether merged parts keep the target. Parts that grow don't: their shapes differ or their rates add. */
    boolean merges() {
        return merges;
    }

    KeyHasher hasher() {
        return Secret.unlock(spec).hasher();
    }

    MergeableFilter createPart() {
        return Filters.create(variant, Secret.unlock(spec), MergeableFilter.class);
    }

    /** Makes a filter from batches of hashes. One that counts copies stays deletable, since it meets no repeats. */
    FilterView fill(Iterator<long[]> batches) {
        if (countsCopies) {
            return addAll(batches, Filters.create(variant, Secret.unlock(spec)));
        }
        FilterBuilder builder = Filters.builder(variant, Secret.unlock(spec));
        return addAll(batches, builder).build();
    }

    private static <S extends KeySink> S addAll(Iterator<long[]> batches, S sink) {
        batches.forEachRemaining(hashes -> sink.addHashes(hashes, 0, hashes.length));
        return sink;
    }

    @Override
    public String toString() {
        return variant;
    }
}
