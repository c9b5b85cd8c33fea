package io.tamis.cli.filters.facts;

import io.tamis.bench.plan.Capability;
import io.tamis.bench.plan.Variant;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import io.tamis.spi.UpdatableProvider;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a variant can do, read from its type and its plan. */
public final class Capabilities {
    static final String PATCH = "patch";

    private static final List<Capability> LISTED = List.of(
            Capability.ADD, Capability.DELETE, Capability.MERGE, Capability.RESIZE, Capability.EXPIRE, Capability.GROW);

    private Capabilities() {}

    public static boolean is(FilterProvider variant, Class<? extends FilterView> type) {
        return type.isAssignableFrom(variant.filterType());
    }

    public static List<String> of(FilterProvider variant) {
        Stream<String> ofItsType = LISTED.stream()
                .filter(Variant.of(variant)::can)
                .map(capability -> capability.name().toLowerCase(Locale.ROOT));
        return Stream.concat(ofItsType, variant instanceof UpdatableProvider ? Stream.of(PATCH) : Stream.empty())
                .toList();
    }
}
