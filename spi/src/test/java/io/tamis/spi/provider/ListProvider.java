package io.tamis.spi.provider;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterStats;
import io.tamis.spi.FilterView;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An exact filter that lists its hashes, so that a test sees just what the base classes did. It has room for the planned
 * keys and no more. The option {@code kind} picks the base class. It is the one variant installed in these tests.
 */
public final class ListProvider
        extends AbstractLiveProvider<ListProvider.Plan, ListProvider.Table, AbstractFilter<ListProvider.Table>> {
    public static final String NAME = "list";

    record Plan(FilterSpec spec, long room) implements Shape {
        @Override
        public String variant() {
            return NAME;
        }

        @Override
        public Map<String, Long> layout() {
            return Map.of("room", room, "width", 64L);
        }

        @Override
        public long bits() {
            return room * Long.SIZE;
        }

        @Override
        public double fprAt(long keys) {
            return Shape.withHashFloor(0, keys);
        }

        @Override
        public boolean refusesWhenFull() {
            return true;
        }
    }

    static final class Table extends FilterTable {
        final Plan plan;
        final List<Long> hashes = new ArrayList<>();
        private final List<Runnable> duringLookups = new ArrayList<>();
        Runnable duringWrites = () -> {};

        Table(Plan plan) {
            this.plan = plan;
        }

        /** Each of the next lookups runs one of these when it has its answer, and before it returns it. */
        void duringNextLookups(Runnable... actions) {
            duringLookups.addAll(List.of(actions));
        }

        boolean add(long hash) {
            duringWrites.run();
            return hashes.size() < plan.room && hashes.add(hash);
        }

        @Override
        public Plan shape() {
            return plan;
        }

        @Override
        public boolean contains(long hash) {
            boolean found = hashes.contains(hash);
            if (!duringLookups.isEmpty()) {
                duringLookups.remove(0).run();
            }
            return found;
        }

        @Override
        public FilterStats stats() {
            return FilterStats.of(plan.bits(), hashes.size(), plan.room, 0, false);
        }

        @Override
        public List<Words> payload() {
            return List.of(
                    Words.of(hashes.size()),
                    Words.of(hashes.stream().mapToLong(Long::longValue).toArray()));
        }
    }

    static class Unlocked extends AbstractFilter<Table> implements MergeableFilter {
        private final Table table;

        Unlocked(Table table) {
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
            return table.add(hash);
        }

        @Override
        public boolean mightContainHash(long hash) {
            return table.contains(hash);
        }

        @Override
        public void merge(FilterView other) {
            mergeWith(other, theirs -> {
                requireSameLayout(theirs.plan);
                theirs.hashes.forEach(table::add);
            });
        }
    }

    static final class Expiring extends Unlocked implements ExpiringFilter {
        Expiring(Table table) {
            super(table);
        }

        @Override
        public long windowAdds() {
            return table().plan.room;
        }

        @Override
        public Optional<Duration> span() {
            return Optional.empty();
        }
    }

    static final class Locked extends LockedFilter<Table> implements DeletableFilter, MergeableFilter, ResizableFilter {
        Locked(Table table) {
            super(table);
        }

        @Override
        protected boolean insert(long hash) {
            return table().add(hash);
        }

        @Override
        public boolean removeHash(long hash) {
            beginWrite();
            try {
                return table().hashes.remove(Long.valueOf(hash));
            } finally {
                endWrite();
            }
        }

        @Override
        public void merge(FilterView other) {
            mergeWith(other, theirs -> {
                requireSameLayout(theirs.plan);
                theirs.hashes.forEach(table()::add);
            });
        }

        @Override
        public void resize(long keys) {
            beginResize();
            try {
                Table resized = new Table(new Plan(table().plan.spec, keys));
                resized.hashes.addAll(table().hashes);
                replaceTable(resized);
            } finally {
                endWrite();
            }
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "A list of hashes.";
    }

    @Override
    public Class<MergeableFilter> filterType() {
        return MergeableFilter.class;
    }

    @Override
    public Map<String, String> options() {
        return Map.of("kind", "locked (the default), unlocked or expiring");
    }

    @Override
    public Map<String, Map<String, String>> presets() {
        return Map.of("lock-free", Map.of("kind", "unlocked"));
    }

    @Override
    public String coordinates() {
        return "org.example:list";
    }

    @Override
    protected Plan size(FilterSpec spec) {
        return new Plan(spec, spec.keys());
    }

    @Override
    protected Plan restore(FilterSpec spec, Map<String, Long> layout) {
        return new Plan(spec, Settings.field(layout, "room", 0, Long.MAX_VALUE));
    }

    @Override
    protected Table readTable(Plan plan, FilterInput input) throws IOException {
        long count = input.readLong();
        // A long list is read in two parts, so that one mapped section follows another.
        long last = count > 10_000 ? 100 : 0;
        Table table = new Table(plan);
        for (Words part : List.of(input.readWords(count - last), input.readWords(last))) {
            for (int i = 0; i < part.length(); i++) {
                table.hashes.add(part.get(i));
            }
        }
        return table;
    }

    @Override
    protected Table newTable(Plan plan) {
        return new Table(plan);
    }

    @Override
    protected AbstractFilter<Table> newFilter(Table table) {
        return switch (table.plan.spec.options().getOrDefault("kind", "locked")) {
            case "unlocked" -> new Unlocked(table);
            case "expiring" -> new Expiring(table);
            default -> new Locked(table);
        };
    }
}
