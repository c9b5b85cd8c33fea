package io.tamis.cli.filters;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.MembershipFilter;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a variant can do, read from its type and its plan. */
final class Capabilities {
    private static final List<Map.Entry<String, Class<? extends FilterView>>> BY_TYPE = List.of(
            Map.entry("add", MembershipFilter.class),
            Map.entry("delete", DeletableFilter.class),
            Map.entry("merge", MergeableFilter.class),
            Map.entry("resize", ResizableFilter.class),
            Map.entry("expire", ExpiringFilter.class));

    private Capabilities() {}

    static boolean is(FilterProvider variant, Class<? extends FilterView> type) {
        return type.isAssignableFrom(variant.filterType());
    }

    static List<String> of(FilterProvider variant) {
        List<String> names = new ArrayList<>();
        BY_TYPE.stream().filter(entry -> is(variant, entry.getValue())).forEach(entry -> names.add(entry.getKey()));
        if (grows(variant)) {
            names.add("grow");
        }
        return names;
    }

    private static boolean grows(FilterProvider variant) {
        FilterSpec growing = FilterSpec.of(10_000, 0.01).withMaxKeys(40_000);
        try {
            return variant.plan(growing).maxKeys() >= growing.maxKeys();
        } catch (IllegalArgumentException cannotGrow) {
            return false;
        }
    }
}
