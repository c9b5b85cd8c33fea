package io.tamis.cli.filters;

import static java.util.stream.Collectors.joining;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterView;
import io.tamis.spi.Filters;
import java.util.List;
import java.util.stream.IntStream;

/** Inputs for the commands' tests. */
final class Keys {
    private Keys() {}

    /** The lines "clé-from" to "clé-(to - 1)". */
    static String range(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "clé-" + i + "\n").collect(joining());
    }

    static List<String> variantsThatAre(Class<? extends FilterView> type) {
        return Filters.providers().stream()
                .filter(variant -> type.isAssignableFrom(variant.filterType()))
                .map(FilterProvider::name)
                .toList();
    }
}
