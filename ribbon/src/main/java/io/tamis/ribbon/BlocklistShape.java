package io.tamis.ribbon;

import io.tamis.spi.FilterSpec;
import io.tamis.spi.internal.table.CollectingBuilder;
import io.tamis.spi.provider.Settings;
import io.tamis.spi.provider.Shape;
import java.util.Map;
import java.util.TreeMap;

/**
 * The layout of a filter that has exceptions or updates. Its tables are sized by their contents and describe themselves,
 * so as a plan this is the plain filter that a builder would make from the same spec.
 */
record BlocklistShape(FilterSpec spec, boolean hasExceptions, int updates) implements Shape {
    /** Each update makes lookups slower, so their number has a limit. */
    static final int MAX_UPDATES = 64;

    private static final String EXCEPTIONS = "exceptions";
    private static final String UPDATES = "updates";

    static boolean describes(Map<String, Long> layout) {
        return layout.containsKey(UPDATES);
    }

    static BlocklistShape restore(FilterSpec spec, Map<String, Long> layout) {
        if (spec.keys() > CollectingBuilder.MOST_HASHES) {
            throw new IllegalArgumentException(spec.keys() + " keys cannot fit in one filter.");
        }
        return new BlocklistShape(spec, Settings.field(layout, EXCEPTIONS, 0, 1) == 1, (int)
                Settings.field(layout, UPDATES, 0, MAX_UPDATES));
    }

    RibbonShape plain() {
        return RibbonShape.smallest(spec);
    }

    @Override
    public String variant() {
        return RibbonShape.NAME;
    }

    @Override
    public Map<String, Long> layout() {
        return Map.of(EXCEPTIONS, hasExceptions ? 1L : 0L, UPDATES, (long) updates);
    }

    /** The mark of exceptions is spelled out, since a 1 would be read as their number. */
    @Override
    public Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>(Shape.super.parameters());
        parameters.put(EXCEPTIONS, hasExceptions ? "yes" : "no");
        return parameters;
    }

    @Override
    public long bits() {
        return plain().bits();
    }

    @Override
    public long bitsAt(long keys) {
        return plain().bitsAt(keys);
    }

    @Override
    public double fprAt(long keys) {
        return plain().fprAt(keys);
    }

    @Override
    public boolean refusesWhenFull() {
        return false;
    }
}
