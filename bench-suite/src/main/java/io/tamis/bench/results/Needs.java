package io.tamis.bench.results;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The user's workload and prices, beyond the number of keys. Files of earlier versions lack the later fields.
 *
 * @param capabilities any of "delete", "merge", "grow" and "expire"
 * @param frozen all keys are known in advance, so a filter that is built once will do
 * @param maxKeys the most keys it may grow to; 0 if not given
 * @param lookupsPerSecond all lookups if {@code present} is given, and otherwise those of absent keys
 * @param fallbackSeconds how long the work takes that the filter is there to avoid
 * @param gibSeconds the worth of a GiB of memory, as seconds of fallback work saved each second
 * @param present the share of lookups whose key is in the set
 * @param threads how many threads share the filter
 * @param keyBytes the length of a key; 0 for {@code long} keys or those of a file
 * @param batch whether keys come many at a time
 * @param fastHash whether {@code KeyHasher.fast()} will do
 * @param targets the false-positive rates that the user gave; empty if none
 */
public record Needs(
        List<String> capabilities,
        boolean frozen,
        long maxKeys,
        @Nullable Double lookupsPerSecond,
        @Nullable Double fallbackSeconds,
        @Nullable Double gibSeconds,
        @Nullable Double present,
        @Nullable Double addsPerSecond,
        int threads,
        int keyBytes,
        boolean batch,
        boolean fastHash,
        List<Double> targets) {

    public static final Needs NONE =
            new Needs(List.of(), false, 0, null, null, null, null, null, 1, 0, false, false, List.of());

    public Needs {
        capabilities = Values.copy(capabilities);
        threads = Math.max(1, threads);
        targets = Values.copy(targets);
    }

    /** The same calls, for a filter that has to do other things. */
    public Needs withJob(List<String> capabilities, boolean frozen, long maxKeys) {
        return new Needs(
                capabilities,
                frozen,
                maxKeys,
                lookupsPerSecond,
                fallbackSeconds,
                gibSeconds,
                present,
                addsPerSecond,
                threads,
                keyBytes,
                batch,
                fastHash,
                targets);
    }

    /** The same job and calls, at another load and with other aims. */
    public Needs withLoad(
            @Nullable Double lookups, @Nullable Double adds, @Nullable Double fallback, List<Double> aims) {
        return new Needs(
                capabilities,
                frozen,
                maxKeys,
                lookups,
                fallback,
                gibSeconds,
                present,
                adds,
                threads,
                keyBytes,
                batch,
                fastHash,
                aims);
    }

    public Needs withTarget(double target) {
        return withLoad(lookupsPerSecond, addsPerSecond, fallbackSeconds, List.of(target));
    }

    public boolean needs(String capability) {
        return capabilities.contains(capability);
    }

    /** The share of present keys among the lookups that are timed: half, unless the user gave one. */
    public double timedPresentShare() {
        return present == null ? 0.5 : present;
    }

    /** The operation of the speed rows that time the user's lookups. */
    public Setting lookups() {
        double share = timedPresentShare();
        if (share == 0 || share == 1) {
            return share == 0 ? Setting.ABSENT : Setting.PRESENT;
        }
        return share == 0.5 ? Setting.HALF : Setting.MIXED;
    }

    /** The settings of the speed rows that use the user's hasher. */
    public Setting settings() {
        return fastHash ? Setting.FAST_HASH : Setting.DEFAULTS;
    }

    /** The mode of the speed rows that call the filter as the user does. */
    public Setting mode() {
        return batch ? Setting.BATCH : Setting.SINGLE;
    }

    /** Why a filter with these capabilities cannot do the job, whatever its size. */
    public Optional<String> objection(Predicate<String> can) {
        List<String> missing =
                capabilities.stream().filter(need -> !can.test(need)).toList();
        if (!missing.isEmpty()) {
            return Optional.of("cannot " + String.join(" or ", missing));
        }
        if (can.test(ContenderInfo.EXPIRE) && !needs(ContenderInfo.EXPIRE)) {
            return Optional.of("forgets old keys (allowed with --need expire)");
        }
        if (!can.test(ContenderInfo.ADD) && !frozen) {
            return Optional.of("built once, with no later adds (allowed with --frozen)");
        }
        return Optional.empty();
    }
}
