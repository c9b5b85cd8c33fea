package io.tamis.bench.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of a filter, beyond a number of keys and a rate.
 *
 * @param capabilities any of "delete", "merge", "grow" and "expire"
 * @param frozen all keys are known in advance, so a filter that is built once will do
 * @param maxKeys the most keys it may grow to; 0 if not given
 * @param lookupsPerSecond lookups of keys that are absent: each false positive among them wastes a fallback
 * @param fallbackSeconds how long the work takes that the filter is there to avoid
 * @param gibSeconds the worth of a GiB of memory, as seconds of fallback work saved each second
 */
public record Needs(
        List<String> capabilities,
        boolean frozen,
        long maxKeys,
        @Nullable Double lookupsPerSecond,
        @Nullable Double fallbackSeconds,
        @Nullable Double gibSeconds) {

    public static final Needs NONE = new Needs(List.of(), false, 0, null, null, null);

    public Needs {
        capabilities = Values.copy(capabilities);
    }

    public boolean needs(String capability) {
        return capabilities.contains(capability);
    }
}
