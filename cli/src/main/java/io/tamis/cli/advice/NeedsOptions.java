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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the filter must do and what its mistakes cost: the options that {@code plan} and {@code compare} share. */
public final class NeedsOptions {
    private static final List<String> NEEDS =
            List.of(ContenderInfo.DELETE, ContenderInfo.MERGE, ContenderInfo.GROW, ContenderInfo.EXPIRE);

    /** Eight GiB for the price of one busy core. */
    private static final Duration DEFAULT_GIB_WORTH = Duration.ofMillis(125);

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
            description = "Lookups of absent keys. Each false positive among them wastes a fallback.")
    @Nullable
    Double lookupsPerSecond;

    @Option(
            names = "--fallback-cost",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The time of the work that the filter avoids, such as 2ms.")
    @Nullable
    Duration fallbackCost;

    @Option(
            names = "--gib-worth",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The fallback time that a GiB of memory must save each second to be worth its price."
                    + " Default: 125ms, as if 8 GiB cost as much as a busy core.")
    @Nullable
    Duration gibWorth;

    /** The needs as given; throws an {@code IllegalArgumentException} if they contradict each other. */
    public Needs needs() {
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
        require(
                !frozen || Set.of(ContenderInfo.MERGE).containsAll(capabilities),
                "a frozen filter never changes, so it can't delete, grow or expire. Drop --frozen or those needs.");
        require(lookupsPerSecond == null || lookupsPerSecond > 0, "--lookups-per-second must be above 0.");
        require(fallbackCost == null || !fallbackCost.isZero(), "--fallback-cost must be above 0.");
        require(gibWorth == null || !gibWorth.isZero(), "--gib-worth must be above 0.");
        require(fallbackCost == null || lookupsPerSecond != null, "--fallback-cost needs --lookups-per-second too.");
        require(
                gibWorth == null || fallbackCost != null,
                "--gib-worth needs --lookups-per-second and --fallback-cost.");
        return new Needs(
                List.copyOf(capabilities),
                frozen,
                maxKeys == null ? 0 : maxKeys,
                lookupsPerSecond,
                fallbackCost == null ? null : seconds(fallbackCost),
                fallbackCost == null ? null : seconds(gibWorth == null ? DEFAULT_GIB_WORTH : gibWorth));
    }

    private static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
