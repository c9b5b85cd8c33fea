package io.tamis.bench.results;

/** Units that the outputs know how to scale and print. Any other unit is printed after a plain number. */
public final class Units {
    /** A share from 0 to 1: a percentage, or a power of ten when it is tiny. */
    public static final String RATIO = "ratio";

    public static final String BITS_PER_KEY = "bits/key";
    public static final String BYTES = "bytes";
    /** Any duration; printed as ns, µs, ms or s. */
    public static final String NANOS = "ns";

    public static final String PER_SECOND = "ops/s";
    public static final String COUNT = "count";
    /** A multiple of something else, such as 2.3x. */
    public static final String TIMES = "times";

    private Units() {}
}
