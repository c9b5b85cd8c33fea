package io.tamis.cli.filters.facts;

import io.tamis.bench.plan.Capability;
import io.tamis.bench.plan.Variant;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import java.util.List;
import java.util.Locale;

/** What a variant can do, read from its type and its plan. */
public final class Capabilities {
    private static final List<Capability> LISTED = List.of(
            Capability.ADD, Capability.DELETE, Capability.MERGE, Capability.RESIZE, Capability.EXPIRE, Capability.GROW);

    private Capabilities() {}

    public static boolean is(FilterProvider variant, Class<? extends FilterView> type) {
        return type.isAssignableFrom(variant.filterType());
    }

    public static List<String> of(FilterProvider variant) {
        return LISTED.stream()
                .filter(Variant.of(variant)::can)
                .map(capability -> capability.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}
