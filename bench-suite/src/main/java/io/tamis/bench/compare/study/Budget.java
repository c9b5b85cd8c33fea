package io.tamis.bench.compare.study;

import com.google.common.math.DoubleMath;
import io.tamis.bench.compare.run.Settings;

/** How many keys and probes a measurement gets, so that a run keeps to its time and its heap. */
public final class Budget {
    /** No trial that is repeated has more keys. */
    static final long MOST_TRIAL_KEYS = 50_000;

    /** An exact set takes tens of times a filter's memory, and says nothing new beyond this size. */
    static final long MOST_EXACT_KEYS = 1_000_000;

    private static final long EXACT_BYTES_PER_KEY = 80;

    /** An array of the keys, and the working space of a filter that is built from all of them at once. */
    private static final long BUILD_BYTES_PER_KEY = 48;

    private Budget() {}

    /** The keys of a repeated trial: the run's, up to a limit that the full run lifts. */
    public static long trialKeys(Settings settings, long usualLimit) {
        return Math.min(settings.keys().count(), settings.full() ? MOST_TRIAL_KEYS : usualLimit);
    }

    /** The probes for each of some trials: enough for {@code hits} in all at this rate, but no more than the limit. */
    static long probesEach(double rate, long hits, long mostProbes, int trials) {
        return Math.max(1000, (long) Math.min(hits / rate, (double) mostProbes) / trials);
    }

    /** The heap for one filter of all the run's keys, while it is built or doubled. */
    static long heapForAllKeys(Settings settings) {
        return heapForAllKeys(settings, Long.MAX_VALUE);
    }

    /** The same, for a study that builds no filter of more than {@code mostBuilt} keys. */
    static long heapForAllKeys(Settings settings, long mostBuilt) {
        long keys = settings.keys().count();
        // The largest filters have about 1.44 byte-wide counters per key for each halving of the rate.
        double filterBytesPerKey = 1.44 * DoubleMath.log2(1 / settings.targetFpr());
        return (long) (keys * filterBytesPerKey)
                + Math.min(keys, mostBuilt) * BUILD_BYTES_PER_KEY
                + Math.min(keys, MOST_EXACT_KEYS) * EXACT_BYTES_PER_KEY;
    }

    /** The run's keys in millions, to scale an estimate of time. */
    static double millions(Settings settings) {
        return settings.keys().count() / 1e6;
    }
}
