package io.tamis.spi;

import io.tamis.spi.provider.FilterInput;
import io.tamis.spi.provider.FilterOutput;
import java.io.IOException;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A variant, as {@link ServiceLoader} finds it. Users go through {@link Filters}; authors of a variant extend {@link
 * io.tamis.spi.provider.AbstractLiveProvider} or {@link io.tamis.spi.provider.AbstractProvider}, and register their
 * class as a service of this type. Providers hold no state and are safe for any number of threads.
 */
public interface FilterProvider {
    /** Returns the name under which the variant is asked for and saved, such as {@code "bloom"}. */
    String name();

    /** Says in one sentence what the variant is. */
    String description();

    /** Returns the type of the variant's filters, which tells what they can do: {@link FilterView} if only built. */
    Class<? extends FilterView> filterType();

    /** Returns the options that {@link FilterSpec#withOption} may set, each with a line of help. */
    default Map<String, String> options() {
        return Map.of();
    }

    /** Returns named sets of options that are worth comparing beside the defaults. */
    default Map<String, Map<String, String>> presets() {
        return Map.of();
    }

    /** Returns the Maven coordinates of the variant, as {@code group:artifact}. */
    String coordinates();

    /** Returns the newest version of the variant's payload. Files with a newer one are refused. */
    default int layoutVersion() {
        return 1;
    }

    /** Returns the version that the filter with this {@link FilterView#spec()} is saved in: by default the newest. */
    default int layoutVersion(FilterSpec spec) {
        return layoutVersion();
    }

    /**
     * Plans a filter without allocating it.
     *
     * @throws RefusedSpecException if the variant cannot honour the spec, with the reason and the nearest it can
     */
    FilterPlan plan(FilterSpec spec);

    /** Returns a builder of a frozen filter. Refuses the specs that {@link #plan} refuses. */
    FilterBuilder builder(FilterSpec spec);

    /** Hands a live, frozen or mapped filter of this variant to the output, in one call. */
    void write(FilterView filter, FilterOutput output) throws IOException;

    /**
     * Reads what {@link #write} wrote.
     *
     * @throws DamagedFilterException if the spec or the payload break the variant's invariants
     */
    FilterView read(FilterSpec spec, FilterInput input) throws IOException;
}
