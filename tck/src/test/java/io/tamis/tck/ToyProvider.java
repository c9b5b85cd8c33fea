package io.tamis.tck;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.provider.AbstractLiveProvider;
import io.tamis.spi.provider.BloomSizing;
import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import io.tamis.spi.provider.Words;
import java.io.EOFException;
import java.io.IOException;
import java.util.Map;

/** A counting Bloom filter that refuses keys at twice its plan, with one flaw or none. */
final class ToyProvider extends AbstractLiveProvider<ToyProvider.ToyShape, ToyTable, ToyFilter> {
    enum Flaw {
        NONE,
        DROPS_A_KEY_WHEN_FULL,
        WRAPS_ITS_COUNTERS,
        /** Uses 7% fewer counters than it planned. */
        MISSES_ITS_RATE,
        DOUBLE_HASHING,
        PLAIN_OR,
        CHECKS_THEN_ADDS,
        REMOVES_SHARED_ENTRIES,
        MERGES_WITH_OR,
        MERGES_ANY_SHAPE,
        HIDES_WHAT_DIFFERS,
        /** Refuses adds once a third of its limit is reached. */
        REFUSES_EARLY,
        TRUSTS_ITS_COUNT,
        CALLS_NO_FILE_DAMAGED,
        FORGETS_ITS_COUNT_WHEN_LOADED
    }

    record ToyShape(FilterSpec spec, BloomSizing sizing) implements Shape {
        @Override
        public String variant() {
            return "toy";
        }

        @Override
        public Map<String, Long> layout() {
            return Map.of("cells", sizing.cells(), "hashes", (long) sizing.hashes());
        }

        @Override
        public long bits() {
            return 4 * sizing.cells();
        }

        @Override
        public double fprAt(long keys) {
            return sizing.fprAt(keys);
        }

        @Override
        public boolean refusesWhenFull() {
            return true;
        }
    }

    private final Flaw flaw;

    ToyProvider(Flaw flaw) {
        this.flaw = flaw;
    }

    @Override
    public String name() {
        return "toy";
    }

    @Override
    public String description() {
        return "A filter to test the contract with.";
    }

    @Override
    public Class<? extends FilterView> filterType() {
        return ToyFilter.class;
    }

    @Override
    public String coordinates() {
        return "io.tamis:tamis-tck";
    }

    @Override
    protected ToyShape size(FilterSpec spec) {
        return new ToyShape(spec, BloomSizing.smallest(spec.keys(), spec.targetFpr(), 16));
    }

    @Override
    protected ToyShape restore(FilterSpec spec, Map<String, Long> layout) {
        long cells = Settings.field(layout, "cells", 1, Words.MAX_BITS / 4);
        return new ToyShape(spec, new BloomSizing(cells, (int) Settings.field(layout, "hashes", 1, 64)));
    }

    @Override
    protected ToyTable newTable(ToyShape shape) {
        return new ToyTable(shape, flaw, 0, Words.allocate(Words.lengthFor(shape.bits())));
    }

    @Override
    protected ToyTable readTable(ToyShape shape, FilterInput input) throws IOException {
        long count = input.readLong();
        if (count < 0 || (count > ToyTable.limit(shape) && flaw != Flaw.TRUSTS_ITS_COUNT)) {
            if (flaw == Flaw.CALLS_NO_FILE_DAMAGED) {
                throw new EOFException("bad count");
            }
            throw new IllegalArgumentException("it cannot hold " + count + " keys.");
        }
        Words counters = input.readWords(Words.lengthFor(shape.bits()));
        return new ToyTable(shape, flaw, flaw == Flaw.FORGETS_ITS_COUNT_WHEN_LOADED ? 0 : count, counters);
    }

    @Override
    protected ToyFilter newFilter(ToyTable table) {
        return new ToyFilter(table, flaw);
    }
}
