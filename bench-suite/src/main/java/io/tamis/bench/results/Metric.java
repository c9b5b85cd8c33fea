package io.tamis.bench.results;

/** What a row measures, in which unit, and the name of its axis if it has a chart. */
public enum Metric {
    // Size
    BITS_PER_KEY("bitsPerKey", Units.BITS_PER_KEY, "Bits per key"),
    HEAP_BITS_PER_KEY("heapBitsPerKey", Units.BITS_PER_KEY),
    HEAP_BYTES("heapBytes", Units.BYTES),
    OVER_LOWER_BOUND("overLowerBound", Units.TIMES, "Bits per key over log2(1 / FPR)"),
    SMALLEST_FROM("smallestFrom", Units.RATIO),
    SMALLEST_TO("smallestTo", Units.RATIO),
    SMALLEST_SHARE("smallestShare", Units.RATIO),

    // Accuracy
    FPR("fpr", Units.RATIO, "False-positive rate"),
    FPR_UPPER_BOUND("fprUpperBound", Units.RATIO),
    FALSE_NEGATIVES("falseNegatives", Units.COUNT),
    KEYS_CHECKED("keysChecked", Units.COUNT),
    KEYS_LOST("keysLost", Units.COUNT),

    // Past the plan
    LOAD_AT_FIRST_REFUSAL("loadAtFirstRefusal", Units.TIMES),
    EARLIEST_REFUSAL("earliestRefusal", Units.TIMES),
    SLOTS_USED_AT_FIRST_REFUSAL("slotsUsedAtFirstRefusal", Units.RATIO),
    REFUSAL_CHANCE("refusalChance", Units.RATIO, "Share of trials"),
    ADD_NANOS("addNanos", Units.NANOS, "Time for one add"),

    // Deletes and expiry
    KEYS_HARMED("keysHarmed", Units.RATIO, "Share of the keys lost"),
    LEFT_BEHIND("leftBehind", Units.RATIO),
    COPIES_ACCEPTED("copiesAccepted", Units.RATIO),
    WINDOW_FPR("windowFpr", Units.RATIO, "False-positive rate"),
    STEADY_FPR("steadyFpr", Units.RATIO),
    EXPIRED_FOUND("expiredFound", Units.RATIO),

    // Merges and growth
    MERGE_NANOS("mergeNanos", Units.NANOS, "Time for all merges"),
    REFUSALS("refusals", Units.COUNT),
    /** The longest that a writer waited while the filter grew. */
    LONGEST_PAUSE_NANOS("longestPauseNanos", Units.NANOS, "Longest wait"),
    /** The longest that a reader waited meanwhile. */
    LONGEST_LOOKUP_NANOS("longestLookupNanos", Units.NANOS, "Longest wait"),
    TOTAL_NANOS("totalNanos", Units.NANOS),

    // Speed
    /** Time per key. With several threads it is the elapsed time over the keys of all of them. */
    NANOS_PER_KEY("nanosPerKey", Units.NANOS, "Time per key"),
    /** Bytes allocated per key. */
    BYTES_PER_KEY("bytesPerKey", "B/key"),
    /** The variant's time over that of {@link Parameter#AGAINST}, round by round. */
    TIME_RATIO("timeRatio", Units.TIMES),
    /** The time of a contender's second entry over that of its first: the check of the instrument. */
    SELF_RATIO("selfRatio", Units.TIMES),
    /** A ratio that is judged against a goal. */
    RATIO("ratio", Units.TIMES),

    // Design studies
    BITS_SET("bitsSet", Units.RATIO, "Share of the bits"),
    HASH_COUNT("hashCount", Units.COUNT),
    KEY_LENGTH_FPR("keyLengthFpr", Units.RATIO),
    PROBING_FPR("probingFpr", Units.RATIO, "False-positive rate"),
    ROUNDING_FPR("roundingFpr", Units.RATIO),
    MEAN_FPR("meanFpr", Units.RATIO),
    PEAK_FPR("peakFpr", Units.RATIO),
    NANOS_PER_CHANGE("nanosPerChange", Units.NANOS),
    WRITES_PER_CHANGE("writesPerChange", Units.COUNT),
    ADDS_PER_SECOND("addsPerSecond", Units.PER_SECOND, "Calls per second, all threads"),
    LOOKUPS_PER_SECOND("lookupsPerSecond", Units.PER_SECOND, "Calls per second, all threads"),
    KEYS_ADDED("keysAdded", Units.COUNT),
    LOST_SHARE("lostShare", Units.RATIO),
    CHOSEN_ADDS_FPR("chosenAddsFpr", Units.RATIO, "False-positive rate"),
    CHOSEN_LOOKUPS_FPR("chosenLookupsFpr", Units.RATIO),
    COLLIDING_KEYS_OFFERED("collidingKeysOffered", Units.COUNT),
    COLLIDING_KEYS_ACCEPTED("collidingKeysAccepted", Units.COUNT),
    HASH_NANOS("hashNanos", Units.NANOS, "Time for one key"),
    KEYING_COST("keyingCost", Units.TIMES),

    // Scenarios
    LATENCY("latency", Units.NANOS, "Time"),
    MEMORY("memory", Units.BYTES, "Memory"),
    READS_PER_LOOKUP("readsPerLookup", "reads", "Reads"),
    READS_SAVED("readsSaved", Units.RATIO),
    HIT_RATE("hitRate", Units.RATIO, "Hit rate"),
    WRITES("writes", Units.COUNT, "Writes"),
    WRITES_SAVED("writesSaved", Units.RATIO),
    FALSE_POSITIVES("falsePositives", Units.COUNT),
    NEVER_FETCHED("neverFetched", Units.COUNT),
    NEVER_FETCHED_SHARE("neverFetchedShare", Units.RATIO, "Share of the pages"),
    REFETCHED("refetched", Units.COUNT),
    ESCALATED("escalated", Units.RATIO),
    FILE_BYTES("fileBytes", Units.BYTES, "Size"),
    NEEDLESS("needless", Units.RATIO, "Share of the lookups"),
    POPULAR_BLOCKED("popularBlocked", Units.COUNT),
    UPDATE_BYTES("updateBytes", Units.BYTES);

    private final String key;
    final String unit;
    final String axis;

    Metric(String key, String unit) {
        this(key, unit, key);
    }

    Metric(String key, String unit, String axis) {
        this.key = key;
        this.unit = unit;
        this.axis = axis;
    }

    /** The name in {@code results.json}. */
    @Override
    public String toString() {
        return key;
    }
}
