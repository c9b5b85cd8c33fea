package io.tamis.cli.filters.file;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.options.KeyOptions;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterView;
import io.tamis.spi.UpdatableProvider;
import java.io.IOException;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** An opened filter file. It has a stamp if it is mapped. */
public record SavedFilter(
        String name,
        FilterHeader header,
        FilterProvider variant,
        FilterView filter,
        @Nullable FileStamp stamp) {
    public Facts facts() {
        return Facts.of(name, variant, filter, header.labels());
    }

    /** Does the work, and fails if its result can't be trusted because the file was written to meanwhile. */
    public <T> T read(IOSupplier<T> work) throws IOException {
        return stamp == null ? work.get() : stamp.guard(work);
    }

    /** Refuses a filter that can't add, remove or merge, and names the variants that can. */
    public void require(Class<? extends FilterView> type, String verb, FilterRegistry registry) {
        require(other -> Capabilities.is(other, type), verb, registry);
    }

    /** Refuses a filter that takes no updates, and names the variants that do. */
    public UpdatableProvider requireUpdatable(FilterRegistry registry) {
        require(UpdatableProvider.class::isInstance, "be patched", registry);
        return (UpdatableProvider) variant;
    }

    private void require(Predicate<FilterProvider> can, String verb, FilterRegistry registry) {
        if (!can.test(variant)) {
            String able = registry.providers().stream()
                    .filter(can)
                    .map(FilterProvider::name)
                    .collect(joining(", "));
            throw new IllegalArgumentException(name + " is a " + variant.name() + " filter, and those can't " + verb
                    + ". Build it again with a --variant that can: " + able + ".");
        }
    }

    /** How the keys for this filter must be read. */
    public KeySyntax syntax(KeyOptions keys) {
        return keys.syntax(name, filter.spec().keyForm());
    }

    /** Says so if this is a filter that forgets, and has nothing left. It may take a pass over the filter. */
    public void noteIfExpired(Console console) {
        if (Capabilities.is(variant, ExpiringFilter.class) && filter.stats().keys() == 0) {
            console.note(name + " holds no keys now. A " + variant.name() + " filter goes on forgetting in its file, so"
                    + " any that it had have expired.");
        }
    }
}
