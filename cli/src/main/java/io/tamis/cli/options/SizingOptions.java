package io.tamis.cli.options;

import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.LiveFilterProvider;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options of {@code build} that say what filter to make, for all of which {@code --like} stands in. */
public final class SizingOptions {
    private static final String DEFAULT_VARIANT = "bloom";
    private static final String EXCEPTING_VARIANT = "ribbon";
    private static final double DEFAULT_FPR = 0.01;
    private static final long MOST_PLAUSIBLE_KEYS = 1L << 34;

    @Option(
            names = "--variant",
            paramLabel = "NAME",
            order = 10,
            description = "One of those that 'tamis variants' lists, or a preset as cuckoo/semi-sorted. Default: "
                    + DEFAULT_VARIANT + ", or " + EXCEPTING_VARIANT + " with --except.")
    @Nullable
    String variant;

    @Option(
            names = "--fpr",
            paramLabel = "RATE",
            order = 11,
            converter = RateOrAny.class,
            description = "The target false-positive rate, as 1%% or 0.01. Default: 1%%. With --except, 'any' makes"
                    + " the smallest filter that is exact for both lists, and promises nothing for other keys.")
    @Nullable
    Double fpr;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            order = 12,
            converter = Converters.Size.class,
            description = "In place of --fpr: the lowest false-positive rate that fits this size, as 64MiB.")
    @Nullable
    public Long memory;

    @Option(
            names = "--count",
            paramLabel = "N",
            order = 13,
            converter = Converters.Count.class,
            description = "Plan for this many distinct keys, as 100M, and stream them in constant extra memory."
                    + " Default: as many as the file has.")
    @Nullable
    public Long count;

    @Option(
            names = "--headroom",
            paramLabel = "PERCENT",
            order = 14,
            converter = Converters.Percentage.class,
            description = "Plan for this many more keys, as 50%%, to leave room for 'tamis add'.")
    @Nullable
    Double headroom;

    @Option(
            names = "--max-count",
            paramLabel = "N",
            order = 15,
            converter = Converters.Count.class,
            description = "Let a variant that grows hold its target up to this many keys.")
    @Nullable
    Long maxCount;

    @Option(names = "--option", paramLabel = "NAME=VALUE", order = 16, description = "An option of the variant.")
    Map<String, String> options = new LinkedHashMap<>();

    @Option(
            names = "--fast-hash",
            order = 17,
            description = "Hash with XXH3 and no secret, for trusted keys. Default: SipHash with a random secret.")
    boolean fastHash;

    public boolean isAnyGiven() {
        return variant != null
                || fpr != null
                || memory != null
                || count != null
                || headroom != null
                || maxCount != null
                || !options.isEmpty()
                || fastHash;
    }

    /** Returns the provider. A preset, named as {@code plan} and {@code compare} name it, also sets its options. */
    public FilterProvider provider(FilterRegistry registry, boolean hasExceptions) {
        String usual = hasExceptions ? EXCEPTING_VARIANT : DEFAULT_VARIANT;
        String[] parts = (variant == null ? usual : variant).split("/", 2);
        FilterProvider provider = registry.provider(parts[0]);
        if (parts.length == 2) {
            Map<String, String> preset = provider.presets().get(parts[1]);
            if (preset == null) {
                throw new IllegalArgumentException(provider.name() + " has no preset \"" + parts[1]
                        + "\". 'tamis variants' lists those that it has.");
            }
            preset.forEach(options::putIfAbsent);
        }
        if (headroom != null && !(provider instanceof LiveFilterProvider)) {
            throw new IllegalArgumentException("a " + provider.name() + " filter takes no keys once it is built, so"
                    + " --headroom is of no use. Leave it out, or pick another --variant.");
        }
        if (hasExceptions) {
            requireExceptions(provider);
        } else if (takesAnyFpr()) {
            throw new IllegalArgumentException(
                    "--fpr any promises nothing for keys that are on neither list, so it needs --except FILE.");
        }
        return provider;
    }

    private void requireExceptions(FilterProvider provider) {
        if (!(provider.builder(FilterSpec.of(1, DEFAULT_FPR)) instanceof ExceptingBuilder)) {
            throw new IllegalArgumentException("a " + provider.name()
                    + " filter takes no exceptions. Leave --variant out, to get a " + EXCEPTING_VARIANT + ".");
        }
        if (memory != null) {
            throw new IllegalArgumentException(
                    "the size of a filter with exceptions depends on them. Give --fpr in place of --memory.");
        }
    }

    public boolean takesAnyFpr() {
        return fpr != null && fpr == ExceptingBuilder.ANY_FPR;
    }

    /**
     * Returns the spec for any number of distinct keys, or for {@code --count} if that was given. It refuses now, rather
     * than after the last key, what the variant would refuse for any number.
     */
    public LongFunction<FilterSpec> specs(FilterProvider provider, KeyForm form, byte @Nullable [] secret) {
        if (fastHash && secret != null) {
            throw new IllegalArgumentException("--fast-hash takes no secret. Give it or --secret-file, not both.");
        }
        if (fpr != null && memory != null) {
            throw new IllegalArgumentException("give --fpr or --memory, not both: each follows from the other.");
        }
        KeyHasher hasher = fastHash ? KeyHasher.fast() : secret != null ? KeyHasher.keyed(secret) : KeyHasher.random();
        LongFunction<FilterSpec> specs =
                keys -> spec(count == null ? keys : count).withHasher(hasher).withKeyForm(form);
        IllegalArgumentException firstRefusal = null;
        for (long keys = 0; keys <= MOST_PLAUSIBLE_KEYS; keys = 2 * keys + 1) {
            try {
                provider.plan(specs.apply(maxCount == null ? keys : Math.min(keys, maxCount)));
                return specs;
            } catch (IllegalArgumentException refusal) {
                firstRefusal = firstRefusal == null ? refusal : firstRefusal;
            }
        }
        throw Objects.requireNonNull(firstRefusal);
    }

    private FilterSpec spec(long distinctKeys) {
        long keys = headroom == null ? distinctKeys : (long) (distinctKeys + Math.ceil(distinctKeys * headroom));
        FilterSpec spec = memory == null
                ? FilterSpec.of(keys, fpr == null ? DEFAULT_FPR : fpr)
                : FilterSpec.ofBytes(keys, memory);
        for (Map.Entry<String, String> option : options.entrySet()) {
            spec = spec.withOption(option.getKey(), option.getValue());
        }
        return (maxCount == null ? spec : spec.withMaxKeys(maxCount)).singleThreaded();
    }

    static final class RateOrAny implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return text.equalsIgnoreCase("any") ? ExceptingBuilder.ANY_FPR : new Converters.Rate().convert(text);
        }
    }
}
