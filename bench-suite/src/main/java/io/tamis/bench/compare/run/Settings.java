package io.tamis.bench.compare.run;

import io.tamis.bench.results.Needs;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a run.
 *
 * @param seed fixes every figure but the timings
 * @param full the long run, with more sizes, trials and probes
 * @param trace requests for the cache scenario, or null to have them generated
 * @param command the command line that repeats the run
 */
public record Settings(
        Keys keys,
        double targetFpr,
        long seed,
        boolean full,

        @Nullable Trace trace,
        Needs needs,
        String command) {}
