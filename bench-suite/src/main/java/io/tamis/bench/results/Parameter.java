package io.tamis.bench.results;

/** What tells the rows of one metric apart, with its heading and unit if a chart or a table shows it. */
public enum Parameter {
    /** Not a parameter but the row's variant, so that charts and tables can group by it. */
    VARIANT("variant", "Variant", ""),
    KEYS("keys", "Keys", Units.COUNT),
    TARGET_FPR("targetFpr", "Target FPR", Units.RATIO),
    KEY_TYPE("keyType"),
    KEY_BYTES("keyBytes", "Key length", Units.BYTES),
    THREADS("threads", "Threads", Units.COUNT),
    MODE("mode", "Calls", ""),

    // Speed
    OPERATION("operation", "Operation", ""),
    /** The share of present keys among the lookups of {@link Setting#MIXED}. */
    PRESENT_SHARE("presentShare"),
    SETTINGS("settings", "Settings", ""),
    SETUP("setup"),
    KERNEL("kernel"),
    JAVA("java"),
    AGAINST("against", "Against", ""),

    WHAT("what", "Operation", ""),
    GOAL("goal", "Goal", Units.TIMES),

    // Other studies
    SWEEP("sweep"),
    FILL("fill", "Share of the planned keys", Units.RATIO),
    LOAD("load", "Keys, as a multiple of the plan", Units.TIMES),
    COPIES("copies", "Copies", Units.COUNT),
    TURNOVER("turnover", "Times the set was replaced", Units.TIMES),
    WINDOWS("windows", "Windows gone by", Units.COUNT),
    WRONG_REMOVES("wrongRemoves", "Wrong removes, as a multiple of the keys", Units.TIMES),
    ALL_MERGED("allMerged"),
    SHARDS("shards", "Shards", Units.COUNT),
    SIZED_FOR("sizedFor"),
    STRATEGY("strategy", "Grows by", ""),
    HASHES("hashes", "Hashes", Units.COUNT),
    IDEAL_HASHES("idealHashes", "Ideal count", ""),
    ROUNDED("rounded"),
    AMONG("among"),
    UPKEEP("upkeep", "Upkeep", ""),
    CALLS("calls", "Calls", ""),
    HASHER("hasher"),

    // Scenarios
    FILES("files"),
    CACHE_PAGES("cachePages", "Pages in the cache", Units.COUNT),
    REQUESTS("requests"),
    PAGES("pages"),
    SURPRISE("surprise", "Pages over the guess", Units.TIMES),
    CASE("case", "Case", ""),
    UPDATE("update", "Updates applied", Units.COUNT);

    private final String key;
    final String label;
    final String unit;

    Parameter(String key) {
        this(key, key, "");
    }

    Parameter(String key, String label, String unit) {
        this.key = key;
        this.label = label;
        this.unit = unit;
    }

    /** The name in {@code results.json}. */
    @Override
    public String toString() {
        return key;
    }
}
