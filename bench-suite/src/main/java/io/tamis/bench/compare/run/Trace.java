package io.tamis.bench.compare.run;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/**
 * Requests for a cache, in order.
 *
 * @param source the name of their file; empty if they were generated
 * @param cut whether the file has more requests than these
 */
public record Trace(String source, List<String> requests, int distinct, boolean cut) {
    /** Web traces have exponents from about 0.6 to 1. */
    private static final double SKEW = 0.9;

    /** Independent requests for pages whose popularity follows Zipf's law. */
    public static Trace generated(int count, long seed) {
        ZipfDistribution popularity = new ZipfDistribution(new Well19937c(seed), count, SKEW);
        List<String> requests = IntStream.range(0, count)
                .mapToObj(request -> ("/page/" + popularity.sample()).intern())
                .toList();
        return new Trace("", requests, Set.copyOf(requests).size(), false);
    }
}
