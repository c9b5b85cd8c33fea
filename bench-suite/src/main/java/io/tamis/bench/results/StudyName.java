package io.tamis.bench.results;

import java.util.Locale;

/** The studies, by the names that {@code --studies} takes and that their rows carry. */
public enum StudyName {
    SPACE,
    ACCURACY,
    FAILURE,
    DELETE,
    MERGE,
    RESIZE,
    SPEED,
    GOALS,
    HASH_COUNT,
    CROSSOVER,
    STALENESS,
    THREADS,
    CHOSEN_KEYS,
    LSM,
    CACHE,
    CRAWLER,
    BLOCKLIST;

    /** The name in {@code results.json}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
