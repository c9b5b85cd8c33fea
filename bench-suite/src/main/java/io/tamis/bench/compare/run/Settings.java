package io.tamis.bench.compare.run;

import io.tamis.bench.results.Needs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a run.
 *
 * @param seed fixes every figure but the timings
 * @param full the long run, with more sizes, trials and probes
 * @param trace requests for the cache scenario, one key per line; null for a generated trace
 * @param command the command line that repeats the run
 */
public record Settings(
        Keys keys,
        double targetFpr,
        long seed,
        boolean full,

        @Nullable Path trace,
        Needs needs,
        String command) {

    /** A default run on these keys, with no trace or need. */
    public static Settings of(Keys keys, double targetFpr, long seed) {
        return new Settings(keys, targetFpr, seed, false, null, Needs.NONE, "");
    }
}
