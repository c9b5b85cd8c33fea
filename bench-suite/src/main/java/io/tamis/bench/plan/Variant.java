package io.tamis.bench.plan;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.ResizableFilter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A provider, plain or with options. Its capabilities are read from its filter type and its plan. */
public final class Variant {
    private static final int PROBE_KEYS = 1_000;

    private final String name;
    private final FilterProvider provider;
    private final Map<String, String> options;
    private final Set<Capability> capabilities;

    private Variant(String name, FilterProvider provider, Map<String, String> options) {
        this.name = name;
        this.provider = provider;
        this.options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
        this.capabilities = Collections.unmodifiableSet(readCapabilities());
    }

    /** The provider with its defaults. */
    public static Variant of(FilterProvider provider) {
        return new Variant(provider.name(), provider, Map.of());
    }

    /** The provider with these options, named {@code provider/label}. */
    public static Variant of(FilterProvider provider, String label, Map<String, String> options) {
        return new Variant(provider.name() + "/" + label, provider, options);
    }

    /** The provider with its defaults, then each of its presets. */
    public static List<Variant> withPresets(FilterProvider provider) {
        List<Variant> all = new ArrayList<>(List.of(of(provider)));
        new TreeMap<>(provider.presets()).forEach((label, options) -> all.add(of(provider, label, options)));
        return all;
    }

    /** This variant with more options, named {@code name:option=value}. */
    Variant with(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(options);
        all.putAll(more);
        StringBuilder longer = new StringBuilder(name);
        more.forEach(
                (option, value) -> longer.append(':').append(option).append('=').append(value));
        return new Variant(longer.toString(), provider, all);
    }

    public FilterProvider provider() {
        return provider;
    }

    /** The preset's options; empty for the defaults. */
    public Map<String, String> options() {
        return options;
    }

    /** The spec to hand to {@link #provider()}: the request with the preset's options. */
    public FilterSpec spec(FilterSpec request) {
        FilterSpec spec = request;
        for (Map.Entry<String, String> option : options.entrySet()) {
            spec = spec.withOption(option.getKey(), option.getValue());
        }
        return spec;
    }

    /** Whether it grows past the planned keys without being given {@code withMaxKeys}. */
    public boolean growsByItself() {
        FilterSpec probe = FilterSpec.of(PROBE_KEYS, 0.01);
        return refusal(probe).isEmpty() && provider.plan(spec(probe)).maxKeys() >= 64L * PROBE_KEYS;
    }

    /** The provider's name, with the label of the options if there are any: {@code provider/label}. */
    public String name() {
        return name;
    }

    public Set<Capability> capabilities() {
        return capabilities;
    }

    public boolean can(Capability capability) {
        return capabilities.contains(capability);
    }

    /** Why it cannot make a filter for this request, or empty if it can. */
    public Optional<String> refusal(FilterSpec request) {
        try {
            provider.plan(spec(request));
            return Optional.empty();
        } catch (IllegalArgumentException refused) {
            return Optional.of(String.valueOf(refused.getMessage()));
        }
    }

    @Override
    public String toString() {
        return name;
    }

    private Set<Capability> readCapabilities() {
        Set<Capability> found = EnumSet.of(Capability.THREAD_SAFE, Capability.STRINGS, Capability.BATCH);
        Class<?> type = provider.filterType();
        Map.of(
                        DeletableFilter.class, Capability.DELETE,
                        MergeableFilter.class, Capability.MERGE,
                        ResizableFilter.class, Capability.RESIZE,
                        ExpiringFilter.class, Capability.EXPIRE)
                .forEach((contract, capability) -> {
                    if (contract.isAssignableFrom(type)) {
                        found.add(capability);
                    }
                });
        if (provider instanceof LiveFilterProvider) {
            found.add(Capability.ADD);
            FilterSpec growing = FilterSpec.of(PROBE_KEYS, 0.01).withMaxKeys(64L * PROBE_KEYS);
            if (growsByItself() || refusal(growing).isEmpty()) {
                found.add(Capability.GROW);
            }
        }
        return found;
    }
}
