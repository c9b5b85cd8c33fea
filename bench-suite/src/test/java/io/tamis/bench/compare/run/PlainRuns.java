package io.tamis.bench.compare.run;

import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Results;

/** Short runs with seed 1, no trace or need, and nobody watching. */
public final class PlainRuns {
    private PlainRuns() {}

    public static Settings settings(Keys keys, double targetFpr) {
        return new Settings(keys, targetFpr, 1, false, null, Needs.NONE, "");
    }

    public static Results finish(Runner runner) {
        return runner.run((doing, fraction, left) -> {}, finished -> {});
    }
}
