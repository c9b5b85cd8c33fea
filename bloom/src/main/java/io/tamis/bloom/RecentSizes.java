package io.tamis.bloom;

import io.tamis.spi.FilterSpec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers what a slow search found for a number of keys and a target, since a storage engine makes thousands of small filters
 * from a few specs. It keeps no spec, and so no hash secret. Safe for any number of threads.
 *
 * @param <V> the numbers of a shape
 */
final class RecentSizes<V> {
    /** Takes under 100 kB. A program that uses more starts afresh. */
    static final int MOST = 1024;

    private record Request(long keys, double targetFpr) {
        // Written out, since the generated ones take tens of milliseconds to link, which every start would pay.

        @Override
        public boolean equals(Object other) {
            return other instanceof Request that && keys == that.keys && targetFpr == that.targetFpr;
        }

        @Override
        public int hashCode() {
            return 31 * Long.hashCode(keys) + Double.hashCode(targetFpr);
        }
    }

    private final Map<Request, V> sizes = new ConcurrentHashMap<>();

    /** Returns what the search gives for this spec. It must depend on the keys and the target alone. */
    V of(FilterSpec spec, Function<FilterSpec, V> search) {
        Request request = new Request(spec.keys(), spec.targetFpr());
        V size = sizes.get(request);
        if (size == null) {
            size = search.apply(spec);
            if (sizes.size() >= MOST) {
                sizes.clear();
            }
            sizes.put(request, size);
        }
        return size;
    }
}
