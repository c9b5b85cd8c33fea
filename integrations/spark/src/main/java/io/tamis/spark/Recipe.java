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

/**
 * What a task needs to make a filter. It is planned on the driver, so that a bad spec starts no job.
 *
 * @param countsCopies whether repeats must be dropped before the keys are added
 * @param merges whether merged parts keep the target. Parts that grow don't: their shapes differ or their rates add.
 */
record Recipe(
        String variant,
        @SuppressWarnings("ArrayRecordComponent") byte[] spec,
        KeyType keyType,
        DataType columnType,
        long bytes,
        boolean countsCopies,
        boolean merges)
        implements Serializable {
    static Recipe of(String variant, FilterSpec spec, StructField column) {
        KeyType keyType = KeyType.of(column);
        FilterPlan plan = Filters.plan(
                variant,
                spec.withKeyForm(spec.keyForm().withType(keyType.label())).singleThreaded());
        Class<?> type = Filters.registry().provider(variant).filterType();
        byte[] planned = plan.spec().toBytes();
        requireHashing(Secret.unlock(planned).hasher());
        boolean countsCopies = DeletableFilter.class.isAssignableFrom(type);
        boolean merges = MergeableFilter.class.isAssignableFrom(type) && plan.maxKeys() <= Math.max(1, spec.keys());
        return new Recipe(variant, planned, keyType, column.dataType(), plan.bits() / Byte.SIZE, countsCopies, merges);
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
