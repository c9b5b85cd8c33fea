package io.tamis.spi;

import io.tamis.spi.internal.file.CopyInput;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collector;
import java.util.stream.LongStream;

/**
 * Creates filters by name, from the variants on the class path or module path. Safe for any number of threads.
 *
 * <pre>{@code
 * FilterSpec spec = FilterSpec.of(1_000_000, 0.01);
 * MembershipFilter seen = Filters.create("bloom", spec);
 * DeletableFilter live = Filters.create("cuckoo", spec, DeletableFilter.class);
 * }</pre>
 *
 * <p>Every method throws {@link IllegalArgumentException} for a variant that is not installed, or its subclass {@link
 * RefusedSpecException} for one that cannot honour the spec, and says what to do about it.
 */
public final class Filters {
    private static final FilterRegistry REGISTRY = FilterRegistry.of(Filters.class.getClassLoader());

    private Filters() {}

    /** Creates an empty filter. */
    public static MembershipFilter create(String name, FilterSpec spec) {
        return REGISTRY.create(name, spec);
    }

    /** Creates an empty filter that has a capability, such as {@link DeletableFilter}, or refuses if it lacks it. */
    public static <T extends MembershipFilter> T create(String name, FilterSpec spec, Class<T> type) {
        return REGISTRY.create(name, spec, type);
    }

    /** Returns a builder of a frozen filter. Every variant has one. */
    public static FilterBuilder builder(String name, FilterSpec spec) {
        return REGISTRY.builder(name, spec);
    }

    /** Returns a builder that has a capability, such as {@link ExceptingBuilder}, or refuses if it lacks it. */
    public static <B extends FilterBuilder> B builder(String name, FilterSpec spec, Class<B> type) {
        FilterBuilder builder = builder(name, spec);
        if (!type.isInstance(builder)) {
            throw new IllegalArgumentException(name + ": its builder is no " + type.getSimpleName() + ". Use ribbon.");
        }
        return type.cast(builder);
    }

    /**
     * Starts an update of a filter that has been shipped.
     *
     * @throws IllegalArgumentException if its variant takes no updates, or it has {@link ExceptingBuilder#ANY_FPR}
     * @throws FilterFullException if it has had all the updates that it takes, so that a new full file is due
     */
    public static UpdateBuilder diff(FilterView filter) {
        return updatable(filter).diff(filter);
    }

    /**
     * Returns the frozen filter that an update from {@link #diff} makes of this one. This one stays as it is, and shares
     * its storage with the result, also if that is a mapped file or a wrapped buffer.
     *
     * @throws FilterFileException if the update is damaged, out of order, applied twice or made for another filter
     */
    public static FilterView patch(FilterView filter, byte[] update) throws IOException {
        return updatable(filter).patch(filter, update);
    }

    private static UpdatableProvider updatable(FilterView filter) {
        if (filter.filterProvider() instanceof UpdatableProvider provider) {
            return provider;
        }
        throw new IllegalArgumentException(filter.variant() + ": takes no shipped updates. Build a ribbon instead.");
    }

    /** Tells what {@link #create} or {@link #builder} would allocate and achieve, without allocating it. */
    public static FilterPlan plan(String name, FilterSpec spec) {
        return REGISTRY.plan(name, spec);
    }

    /**
     * Collects a stream, parallel or not, into a frozen filter. It holds 8 bytes for each element until the stream
     * ends; a {@link #builder} does not.
     *
     * <pre>{@code
     * FilterView known = urls.stream().collect(Filters.collector("fuse", spec, KeyEncoder.strings()));
     * }</pre>
     */
    public static <K> Collector<K, ?, FilterView> collector(
            String name, FilterSpec spec, KeyEncoder<? super K> encoder) {
        REGISTRY.plan(name, spec); // refuses a bad spec before the stream is spent
        return Collector.of(
                LongStream::builder,
                (hashes, key) -> hashes.add(spec.hasher().hash(key, encoder)),
                (left, right) -> {
                    right.build().forEach(left);
                    return left;
                },
                hashes -> {
                    FilterBuilder builder = REGISTRY.builder(name, spec);
                    hashes.build().forEach(builder::addHash);
                    return builder.build();
                });
    }

    /**
     * Returns an independent filter on the heap, with the same variant, size, spec and answers. The copy of a live
     * filter is live and of the same class; that of a frozen, mapped or wrapped view is a frozen view. Other threads
     * may use the original meanwhile, as during a save.
     *
     * @throws IllegalArgumentException if the filter is journaled
     */
    @SuppressWarnings("unchecked") // a provider reads a live filter as its own filter type, and any other as a view
    public static <T extends FilterView> T copy(T filter) {
        return (T) CopyInput.copy(filter);
    }

    /** Returns the installed variants, sorted by name. */
    public static List<FilterProvider> providers() {
        return REGISTRY.providers();
    }

    /** Returns the registry behind these methods: the providers that the class loader of Tamis itself can see. */
    public static FilterRegistry registry() {
        return REGISTRY;
    }
}
