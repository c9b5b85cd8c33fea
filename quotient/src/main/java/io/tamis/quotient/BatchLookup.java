package io.tamis.quotient;

import io.tamis.spi.provider.Scratch;
import java.util.Arrays;

/**
 * Looks up a batch in stages. One lookup is a long chain of steps that wait for each other, and the processor can
 * overlap the chains of several keys only in loops that are short and have no unpredictable branch.
 */
final class BatchLookup {
    private BatchLookup() {}

    /** Answers for the first {@code count} fingerprints, from {@code answers[at]} on. They are overwritten. */
    static int containsEach(
            FingerprintSet set, long[] fingerprints, int count, boolean[] answers, int at, Scratch scratch) {
        int[] indexes = scratch.ints(0);
        long[] runs = scratch.longs(1);
        int candidates = keepHomesWithRuns(set, fingerprints, count, indexes);
        set.touchEach(fingerprints, candidates, runs);
        locateEach(set, fingerprints, candidates, runs);
        Arrays.fill(answers, at, at + count, false);
        return compareEach(set, fingerprints, runs, indexes, candidates, answers, at);
    }

    /** Moves the fingerprints whose home has a run to the front. That drops four in ten absent keys, or more. */
    private static int keepHomesWithRuns(FingerprintSet set, long[] fingerprints, int count, int[] indexes) {
        Slots slots = set.slots();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long fingerprint = fingerprints[i];
            fingerprints[kept] = fingerprint;
            indexes[kept] = i;
            kept += slots.homeBit(set.homeOf(fingerprint));
        }
        return kept;
    }

    private static void locateEach(FingerprintSet set, long[] fingerprints, int count, long[] runs) {
        Slots slots = set.slots();
        for (int i = 0; i < count; i++) {
            runs[i] = Runs.locate(slots, set.homeOf(fingerprints[i]));
        }
    }

    private static int compareEach(
            FingerprintSet set, long[] fingerprints, long[] runs, int[] indexes, int count, boolean[] answers, int at) {
        Slots slots = set.slots();
        int found = 0;
        for (int i = 0; i < count; i++) {
            int match = slots.match(Runs.start(runs[i]), Runs.length(runs[i]), set.remainderOf(fingerprints[i]));
            answers[at + indexes[i]] = match != 0;
            found += match;
        }
        return found;
    }
}
