package com.example.partitioned;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.provider.AbstractFilter;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterTable;
import io.tamis.spi.provider.Mixing;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A partitioned Bloom filter: the words are cut into equal slices, and a key sets one bit in each. */
public final class PartitionedProvider
        extends AbstractLiveProvider<PartitionedProvider.Slices, PartitionedProvider.Table, PartitionedProvider.Filter> {

    @Override public String name() { return "partitioned"; }
    @Override public String description() { return "A Bloom filter with one slice for each hash."; }
    @Override public String coordinates() { return "com.example:partitioned-filter"; }
    @Override public Class<MergeableFilter> filterType() { return MergeableFilter.class; }

    /** Solves {@link Slices#fprAt} for the size of a slice, with slices about half full. */
    @Override protected Slices size(FilterSpec spec) {
        double fpr = spec.targetFpr() - Shape.withHashFloor(0, spec.keys());
        long count = Math.max(1, Math.min(64, Math.round(-StrictMath.log(fpr) / StrictMath.log(2))));
        double logClear = StrictMath.log1p(-StrictMath.pow(fpr, 1.0 / count));
        double bits = -1 / StrictMath.expm1(logClear / Math.max(1, spec.keys()));
        return new Slices(spec, count, (long) (bits / 64) + 1);
    }

    @Override protected Slices restore(FilterSpec spec, Map<String, Long> layout) {
        return new Slices(spec, Settings.field(layout, "slices", 1, 64),
                Settings.field(layout, "slice-words", 1, Words.MAX_LENGTH));
    }

    @Override protected Table newTable(Slices shape) { return new Table(shape, Words.allocate(shape.bits() / 64)); }
    @Override protected Filter newFilter(Table table) { return new Filter(table); }

    @Override protected Table readTable(Slices shape, FilterInput input) throws IOException {
        return new Table(shape, input.readWords(shape.bits() / 64)); // any bits are a valid filter
    }

    /** The plan: pure functions of the numbers that fix the layout. */
    record Slices(FilterSpec spec, long count, long words) implements Shape {
        @Override public String variant() { return "partitioned"; }
        @Override public Map<String, Long> layout() { return Map.of("slices", count, "slice-words", words); }
        @Override public long bits() { return count * words * 64; }
        @Override public boolean refusesWhenFull() { return false; }

        @Override public double fprAt(long keys) {
            double fill = -StrictMath.expm1(keys * StrictMath.log1p(-1.0 / (words * 64)));
            return Shape.withHashFloor(StrictMath.pow(fill, count), keys);
        }

        long bit(long hash, int slice) {
            return slice * words * 64 + Mixing.reduce(Mixing.remix(hash + slice * 0x9E3779B97F4A7C15L), words * 64);
        }
    }

    /** The reading side, from which Tamis makes frozen and mapped views. */
    static final class Table extends FilterTable {
        private final Slices shape;
        private final Words words;

        Table(Slices shape, Words words) { this.shape = shape; this.words = words; }

        @Override public Slices shape() { return shape; }
        @Override public List<Words> payload() { return List.of(words); }

        @Override public boolean contains(long hash) {
            for (int slice = 0; slice < shape.count(); slice++) {
                long bit = shape.bit(hash, slice);
                if ((words.get((int) (bit >>> 6)) >>> bit & 1) == 0) return false;
            }
            return true;
        }

        @Override public FilterStats stats() {
            long set = 0;
            for (int i = 0; i < words.length(); i++) set += Long.bitCount(words.get(i));
            double fill = (double) set / shape.bits();
            long keys = Math.round(-64.0 * shape.words() * Math.log1p(-Math.min(set, shape.bits() - 1.0) / shape.bits()));
            long planned = shape.spec().keys();
            boolean overfilled = keys > planned + 5 * Math.sqrt(planned);
            return FilterStats.of(shape.bits(), keys, planned, Math.pow(fill, shape.count()), overfilled);
        }
    }

    /** The writing side. Bits are only ever set, so atomic words make it safe for any number of threads. */
    static final class Filter extends AbstractFilter<Table> implements MergeableFilter {
        private final Table table;

        Filter(Table table) { super(table.shape); this.table = table; }

        @Override protected Table table() { return table; }
        @Override public boolean mightContainHash(long hash) { beforeRead(); return table.contains(hash); }

        @Override public boolean tryAddHash(long hash) {
            checkWritable();
            for (int slice = 0; slice < table.shape.count(); slice++) {
                long bit = table.shape.bit(hash, slice);
                table.words.or((int) (bit >>> 6), 1L << bit, shared());
            }
            return true;
        }

        @Override public void merge(FilterView other) {
            mergeWith(other, theirs -> {
                requireSameLayout(theirs.shape);
                table.words.orAll(theirs.words, shared());
            });
        }
    }
}
