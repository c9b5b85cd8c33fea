package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.run.Keys;
import java.io.Serializable;
import java.util.List;

/**
 * All that one fork has to know.
 *
 * @param keyBytes as {@link Keys#keyBytes()}
 * @param fromFile whether the keys are the user's, and wait in the folder of the {@link Handover}
 * @param number which of the heat's forks this is; each has its own probes and hash secret
 */
record Order(
        List<Part> parts,
        long keys,
        int keyBytes,
        boolean fromFile,
        double presentShare,
        boolean mixed,
        boolean buildsInPairs,
        List<String> plugins,
        long seed,
        int number)
        implements Serializable {

    record Part(Recipe recipe, List<Operation> operations) implements Serializable {}
}
