package io.tamis.bench.results;

import java.util.Set;

/** Verdicts on a row that the summary looks for. A row may carry other words, which are only shown. */
public final class Verdicts {
    public static final String AGREES = "agrees with its model";
    public static final String DISAGREES = "disagrees with its model";
    public static final String ABOVE_TARGET = "above its target";
    /** For keys lost in correct use; not for the harm that a study provokes on purpose. */
    public static final String LOSES_KEYS = "loses keys";

    /** The verdicts that every output reports as a problem, unless the contender is flawed on purpose. */
    public static final Set<String> PROBLEMS = Set.of(DISAGREES, ABOVE_TARGET, LOSES_KEYS);

    private Verdicts() {}
}
