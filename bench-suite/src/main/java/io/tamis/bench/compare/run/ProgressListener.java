package io.tamis.bench.compare.run;

import java.time.Duration;

/** Hears how far a run has come. Called on the thread that runs the studies. */
@FunctionalInterface
public interface ProgressListener {
    /**
     * Reports a step.
     *
     * @param doing the study, and what it is measuring now
     * @param fraction how much of the whole run is done, from 0 to 1
     * @param left an estimate of the time to go
     */
    void update(String doing, double fraction, Duration left);
}
