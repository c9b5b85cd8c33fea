package io.tamis.bench.contender;

import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterPlan;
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
import java.util.function.Consumer;

/** A provider, plain or with options. Its capabilities are read from its filter type and its plan. */
public final class ProviderContender implements Contender {
    private static final int PROBE_KEYS = 1_000;

    private final String name;
    private final FilterProvider provider;
    private final Map<String, String> options;
    private final Set<Capability> capabilities;

    private ProviderContender(String name, FilterProvider provider, Map<String, String> options) {
        this.name = name;
        this.provider = provider;
        this.options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
        this.capabilities = Collections.unmodifiableSet(readCapabilities());
    }

    /** The provider with its defaults. */
    public static ProviderContender of(FilterProvider provider) {
        return new ProviderContender(provider.name(), provider, Map.of());
    }

    /** The provider with these options, named {@code provider/label}. */
    public static ProviderContender of(FilterProvider provider, String label, Map<String, String> options) {
        return new ProviderContender(provider.name() + "/" + label, provider, options);
    }

    /** The provider with its defaults, then each of its presets. */
    public static List<ProviderContender> withPresets(FilterProvider provider) {
        List<ProviderContender> all = new ArrayList<>(List.of(of(provider)));
        new TreeMap<>(provider.presets()).forEach((label, options) -> all.add(of(provider, label, options)));
        return all;
    }

    public FilterProvider provider() {
        return provider;
    }

    /** The preset's options; empty for the defaults. */
    public Map<String, String> options() {
        return options;
    }

    public boolean isPreset() {
        return !name.equals(provider.name());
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

    @Override
    public boolean needsMaxKeys() {
        return can(Capability.GROW) && !growsByItself();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String library() {
        return provider.coordinates();
    }

    @Override
    public String description() {
        return options.isEmpty() ? provider.description() : provider.description() + " With " + options + ".";
    }

    @Override
    public Kind kind() {
        return Kind.PROVIDER;
    }

    @Override
    public Set<Capability> capabilities() {
        return capabilities;
    }

    @Override
    public Optional<String> refusal(FilterSpec request) {
        try {
            provider.plan(spec(request));
            return Optional.empty();
        } catch (IllegalArgumentException refused) {
            return Optional.of(String.valueOf(refused.getMessage()));
        }
    }

    @Override
    public Optional<FilterPlan> plan(FilterSpec request) {
        return Optional.of(provider.plan(spec(request)));
    }

    @Override
    public Subject create(FilterSpec request) {
        if (provider instanceof LiveFilterProvider live) {
            return new ProviderSubject(live.create(spec(request)));
        }
        throw new IllegalStateException(name + " is built once from all its keys and takes no adds");
    }

    @Override
    public Subject build(FilterSpec request, long[] keys) {
        return can(Capability.ADD)
                ? Contender.super.build(request, keys)
                : builtOnce(request, builder -> builder.addAll(keys));
    }

    @Override
    public Subject build(FilterSpec request, String[] keys) {
        return can(Capability.ADD)
                ? Contender.super.build(request, keys)
                : builtOnce(request, builder -> builder.addAll(keys));
    }

    private Subject builtOnce(FilterSpec request, Consumer<FilterBuilder> adds) {
        FilterBuilder builder = provider.builder(spec(request));
        adds.accept(builder);
        return new ProviderSubject(builder.build());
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
