package io.tamis.spi;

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

/** The simplest variant, one bit for each key, with a payload of two sections: a marker word and the bits. */
final class OneProbeProvider
        extends AbstractLiveProvider<OneProbeProvider.Plan, OneProbeProvider.Table, OneProbeProvider.Filter> {
    static final String NAME = "one-probe";
    static final long MARKER = 0x0102030405060708L;

    record Plan(FilterSpec spec, long words) implements Shape {
        @Override
        public String variant() {
            return NAME;
        }

        @Override
        public Map<String, Long> layout() {
            return Map.of("words", words);
        }

        @Override
        public long bits() {
            return words * Long.SIZE;
        }

        @Override
        public double fprAt(long keys) {
            return -Math.expm1((double) -keys / (double) bits());
        }

        @Override
        public boolean refusesWhenFull() {
            return false;
        }
    }

    static final class Table extends FilterTable {
        private final Plan plan;
        private final Words words;

        Table(Plan plan, Words words) {
            this.plan = plan;
            this.words = words;
        }

        @Override
        public Plan shape() {
            return plan;
        }

        @Override
        public boolean contains(long hash) {
            return (words.get((int) Mixing.reduce(hash, plan.words)) & 1L << hash) != 0;
        }

        @Override
        public FilterStats stats() {
            long set = 0;
            for (int i = 0; i < words.length(); i++) {
                set += Long.bitCount(words.get(i));
            }
            long keys = plan.spec.keys();
            return FilterStats.of(plan.bits(), set, keys, (double) set / (double) plan.bits(), set > keys);
        }

        @Override
        public List<Words> payload() {
            return List.of(Words.of(MARKER), words);
        }
    }

    static final class Filter extends AbstractFilter<Table> {
        private final Table table;

        Filter(Table table) {
            super(table.plan);
            this.table = table;
        }

        @Override
        protected Table table() {
            return table;
        }

        @Override
        public boolean tryAddHash(long hash) {
            checkWritable();
            table.words.or((int) Mixing.reduce(hash, table.plan.words), 1L << hash, shared());
            return true;
        }

        @Override
        public boolean mightContainHash(long hash) {
            beforeRead();
            return table.contains(hash);
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "One bit for each key.";
    }

    @Override
    public Class<Filter> filterType() {
        return Filter.class;
    }

    @Override
    public String coordinates() {
        return "org.example:one-probe";
    }

    @Override
    protected Plan size(FilterSpec spec) {
        return new Plan(spec, 1 + (long) ((double) spec.keys() / spec.targetFpr() / Long.SIZE));
    }

    @Override
    protected Plan restore(FilterSpec spec, Map<String, Long> layout) {
        return new Plan(spec, Settings.field(layout, "words", 1, Words.MAX_LENGTH));
    }

    @Override
    protected Table readTable(Plan plan, FilterInput input) throws IOException {
        long marker = input.readLong();
        if (marker == 0) {
            throw new ArrayIndexOutOfBoundsException("stands for a provider's bug");
        }
        if (marker != MARKER) {
            throw new IllegalArgumentException("the marker is wrong.");
        }
        return new Table(plan, input.readWords(plan.words));
    }

    @Override
    protected Table newTable(Plan plan) {
        return new Table(plan, Words.allocate(plan.words));
    }

    @Override
    protected Filter newFilter(Table table) {
        return new Filter(table);
    }
}
