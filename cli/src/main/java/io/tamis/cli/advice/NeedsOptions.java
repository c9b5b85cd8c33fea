package io.tamis.cli.advice;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.cli.options.Converters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The workload and its prices: the options that {@code plan} and {@code compare} share. */
public final class NeedsOptions {
    private static final List<String> NEEDS =
            List.of(ContenderInfo.DELETE, ContenderInfo.MERGE, ContenderInfo.GROW, ContenderInfo.EXPIRE);

    private static final int MOST_TARGETS = 8;
    private static final int MOST_THREADS = 1024;
    private static final int MOST_KEY_BYTES = 10_000;

    @Option(
            names = "--fpr",
            paramLabel = "P[,P...]",
            converter = TargetList.class,
            description =
                    "The target false-positive rate, such as 1%% or 0.01, or a list of targets to compare. Without it, the prices choose the target.")
    Targets targets = new Targets(List.of());

    @Option(
            names = "--need",
            split = ",",
            paramLabel = "NEED",
            description = "What the filter must do: delete, merge, grow, expire.")
    List<String> named = new ArrayList<>();

    @Option(names = "--frozen", description = "All keys are known in advance, so a filter that is built once will do.")
    boolean frozen;

    @Option(
            names = "--max-count",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The most keys it may grow to. Implies --need grow.")
    @Nullable
    Long maxKeys;

    @Option(
            names = "--lookups-per-second",
            paramLabel = "N",
            converter = Converters.Amount.class,
            description = "All lookups if --present is given, and otherwise those of absent keys.")
    @Nullable
    Double lookupsPerSecond;

    @Option(
            names = "--present",
            paramLabel = "SHARE",
            converter = Share.class,
            description = "The share of lookups whose key is in the set, such as 10%%.")
    @Nullable
    Double present;

    @Option(
            names = "--adds-per-second",
            paramLabel = "N",
            converter = Converters.Amount.class,
            description = "New keys per second. With --need delete, as many are removed.")
    @Nullable
    Double addsPerSecond;

    @Option(names = "--threads", paramLabel = "N", description = "The threads that share the filter. Default: 1.")
    int threads = 1;

    @Option(names = "--key-bytes", paramLabel = "N", description = "The length of a key. Default: 8, for long keys.")
    @Nullable
    Integer keyBytes;

    @Option(names = "--batch", description = "Keys are looked up and added many at a time.")
    boolean batch;

    @Option(names = "--fast-hash", description = "Nobody hostile chooses keys, so the hasher needs no secret.")
    boolean fastHash;

    @Option(
            names = "--fallback-cost",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The time of the work that the filter avoids, such as 2ms for a database read.")
    @Nullable
    Duration fallbackCost;

    @Option(
            names = "--gib-worth",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The work that a GiB of memory must save each second to be worth its price."
                    + " Default: 125ms, as if 8 GiB cost as much as a busy core.")
    @Nullable
    Duration gibWorth;

    /** The workload as given, with the needs that other options imply; throws an {@code IllegalArgumentException} if its parts contradict each other. */
    public Needs needs(String... implied) {
        List<String> capabilities = Stream.concat(capabilities().stream(), Stream.of(implied))
                .distinct()
                .toList();
        require(
                !frozen || Set.of(ContenderInfo.MERGE).containsAll(capabilities),
                "a frozen filter never changes, so it can't delete, grow or expire. Drop --frozen or those needs.");
        require(!frozen || addsPerSecond == null, "a frozen filter takes no adds. Drop --frozen or --adds-per-second.");
        require(lookupsPerSecond == null || lookupsPerSecond > 0, "--lookups-per-second must be above 0.");
        require(addsPerSecond == null || addsPerSecond > 0, "--adds-per-second must be above 0.");
        require(threads >= 1 && threads <= MOST_THREADS, "--threads must be from 1 to " + MOST_THREADS + ".");
        require(
                keyBytes == null || (keyBytes >= 1 && keyBytes <= MOST_KEY_BYTES),
                "--key-bytes must be from 1 to " + MOST_KEY_BYTES + ".");
        require(fallbackCost == null || !fallbackCost.isZero(), "--fallback-cost must be above 0.");
        require(gibWorth == null || !gibWorth.isZero(), "--gib-worth must be above 0.");
        require(fallbackCost == null || lookupsPerSecond != null, "--fallback-cost needs --lookups-per-second too.");
        require(
                fallbackCost == null || present == null || present < 1,
                "with --present 100% no key is absent, so a filter saves no fallback. Give a smaller share.");
        return new Needs(
                capabilities,
                frozen,
                maxKeys == null ? 0 : maxKeys,
                lookupsPerSecond,
                fallbackCost == null ? null : seconds(fallbackCost),
                gibWorth == null ? null : seconds(gibWorth),
                present,
                addsPerSecond,
                threads,
                // A key of up to eight bytes fits a long.
                keyBytes == null || keyBytes <= Long.BYTES ? 0 : keyBytes,
                batch,
                fastHash,
                targets.rates());
    }

    public boolean hasKeyBytes() {
        return keyBytes != null;
    }

    /** Joins what splitting {@code --variants} at commas tore apart, as in {@code name:a=1,b=2}. */
    public static List<String> variantNames(List<String> parts) {
        List<String> names = new ArrayList<>();
        for (String part : parts) {
            int last = names.size() - 1;
            if (last >= 0 && names.get(last).contains(":") && part.contains("=") && !part.contains(":")) {
                names.set(last, names.get(last) + ":" + part.strip());
            } else {
                names.add(part.strip());
            }
        }
        return names;
    }

    private List<String> capabilities() {
        Set<String> capabilities = new LinkedHashSet<>();
        for (String name : named) {
            String given = name.strip().toLowerCase(Locale.ROOT);
            // The method's name is as good as the capability's.
            String need = given.equals("remove") ? ContenderInfo.DELETE : given;
            require(
                    NEEDS.contains(need),
                    "unknown need '" + name + "'. The needs are " + String.join(", ", NEEDS) + ".");
            capabilities.add(need);
        }
        if (maxKeys != null) {
            require(maxKeys > 0, "--max-count must be at least 1.");
            capabilities.add(ContenderInfo.GROW);
        }
        return List.copyOf(capabilities);
    }

    private static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }

    static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }

    record Targets(List<Double> rates) {}

    /** One rate, which may itself have a comma, as 0,01 does; or else rates with commas between them. */
    static final class TargetList implements ITypeConverter<Targets> {
        @Override
        public Targets convert(String text) {
            Converters.Rate rate = new Converters.Rate();
            try {
                return new Targets(List.of(rate.convert(text)));
            } catch (TypeConversionException notOneRate) {
                List<Double> rates = Stream.of(text.split(",", -1))
                        .map(part -> rate.convert(part.strip()))
                        .distinct()
                        .toList();
                if (rates.size() > MOST_TARGETS) {
                    throw new TypeConversionException("give at most " + MOST_TARGETS + " targets");
                }
                return new Targets(rates);
            }
        }
    }

    /** A rate, or none, or all. */
    static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (text.matches("0([.,]0+)?\\s*%?")) {
                return 0.0;
            }
            if (text.matches("100([.,]0+)?\\s*%")) {
                return 1.0;
            }
            try {
                return new Converters.Rate().convert(text);
            } catch (TypeConversionException notARate) {
                throw new TypeConversionException("'" + text + "' is not a share from 0% to 100%, such as 10% or 0.1");
            }
        }
    }
}
