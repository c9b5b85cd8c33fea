package io.tamis.bench.results;

/** The words that a parameter takes, where another package looks for them. Each knows its parameter. */
public enum Setting {
    ADD(Parameter.OPERATION, "add"),
    REMOVE(Parameter.OPERATION, "remove"),
    ABSENT(Parameter.OPERATION, "absent"),
    PRESENT(Parameter.OPERATION, "present"),
    /** Lookups of which half are present, in random order. */
    HALF(Parameter.OPERATION, "half"),
    /** Lookups with another {@link Parameter#PRESENT_SHARE}. */
    MIXED(Parameter.OPERATION, "mixed"),

    SINGLE(Parameter.MODE, "single"),
    BATCH(Parameter.MODE, "batch"),

    LONG_KEYS(Parameter.KEY_TYPE, "long"),
    /** Generated URLs. */
    URL_KEYS(Parameter.KEY_TYPE, "url"),
    /** Generated strings of the length that the user gave. */
    TEXT_KEYS(Parameter.KEY_TYPE, "text"),
    FILE_KEYS(Parameter.KEY_TYPE, "file"),

    /** A hash secret, and safe for threads. */
    DEFAULTS(Parameter.SETTINGS, "defaults"),
    /** {@code KeyHasher.fast()}, and safe for threads. */
    FAST_HASH(Parameter.SETTINGS, "fast-hash"),
    /** {@code KeyHasher.fast()} and {@code singleThreaded()}. */
    FASTEST(Parameter.SETTINGS, "fastest"),

    /** The Java, kernel and collector of the run itself. */
    STANDARD(Parameter.SETUP, "standard"),

    BY_SIZE(Parameter.SWEEP, "size"),
    BY_TARGET(Parameter.SWEEP, "target"),

    GROWS_BY_ITSELF(Parameter.STRATEGY, "by itself"),
    GROWS_TO_MAX_KEYS(Parameter.STRATEGY, "withMaxKeys"),
    /** A single doubling of a filter that was planned for the row's keys. */
    ONE_DOUBLING(Parameter.STRATEGY, "one doubling"),
    /** The caller resizes it, with no bits in reserve. */
    RESIZED(Parameter.STRATEGY, "resize"),
    REBUILT(Parameter.STRATEGY, "rebuild");

    /** The length of {@link #URL_KEYS}. */
    public static final int URL_BYTES = 60;

    private final Parameter parameter;
    private final String key;

    Setting(Parameter parameter, String key) {
        this.parameter = parameter;
        this.key = key;
    }

    public Parameter parameter() {
        return parameter;
    }

    /** The word in {@code results.json}. */
    @Override
    public String toString() {
        return key;
    }
}
