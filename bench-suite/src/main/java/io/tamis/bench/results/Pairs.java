package io.tamis.bench.results;

import java.util.Optional;

/** The speed study's paired ratios, and its check of itself. Results of earlier versions have neither. */
public final class Pairs {
    /** A run in which a contender differs from itself by more than this gives no verdict on speed. */
    public static final double MOST_NOISE = 0.10;

    /** Two times within this share of each other tie, however narrow their interval. */
    private static final double LEAST_DIFFERENCE = 0.03;

    private Pairs() {}

    /** The row that shows that the machine was too noisy, if it was. */
    public static Optional<Measurement> noise(Results results) {
        return Selection.of(results, StudyName.SPEED, Metric.SELF_RATIO)
                .where(row -> Verdicts.NOISY.equals(row.verdict()))
                .first();
    }

    /** The sentence for the terminal and the top of the report, if the machine was too noisy. */
    public static Optional<String> warning(Results results) {
        return noise(results)
                .map(
                        row -> "The machine was too noisy to time filters: " + row.variant() + " was entered twice and"
                                + " differed from itself by " + Math.round(100 * difference(Selection.value(row)))
                                + "%. It gives no verdict on speed, and any advice uses the published timings. Close other programs and run again.");
    }

    /**
     * The first time over the second, as measured round by round. Its verdict says whether the first is faster, slower
     * or ties, and is null in a noisy run. Empty if the two were not timed side by side in the run's own workload.
     */
    public static Optional<Measurement> ratio(Results results, Measurement time, Measurement otherTime) {
        if (!otherTime.matches(time.parameters())) {
            return Optional.empty();
        }
        Selection ratios =
                Selection.of(results, StudyName.SPEED, Metric.TIME_RATIO).where(row -> row.matches(time.parameters()));
        return ratios.variant(time.variant())
                .where(Parameter.AGAINST, otherTime.variant())
                .first()
                .or(() -> ratios.variant(otherTime.variant())
                        .where(Parameter.AGAINST, time.variant())
                        .first()
                        .map(Pairs::inverse));
    }

    /** The ratio of two times, with the verdict that its interval gives. Without an interval it gets none. */
    public static Measurement judged(Measurement ratio) {
        if (ratio.low() == null || ratio.high() == null) {
            return ratio;
        }
        if (difference(Selection.value(ratio)) < LEAST_DIFFERENCE || (ratio.low() <= 1 && 1 <= ratio.high())) {
            return ratio.judged(Verdicts.TIE);
        }
        return ratio.judged(ratio.high() < 1 ? Verdicts.FASTER : Verdicts.SLOWER);
    }

    /** By what share the longer of two times exceeds the shorter, given their ratio. */
    public static double difference(double ratio) {
        return Math.max(ratio, 1 / ratio) - 1;
    }

    private static Measurement inverse(Measurement ratio) {
        Measurement inverse = Measurement.of(StudyName.SPEED, ratio.text(Parameter.AGAINST), Metric.TIME_RATIO)
                .with(ratio.parameters())
                .with(Parameter.AGAINST, ratio.variant())
                .measured(1 / Selection.value(ratio), 1 / Selection.high(ratio), 1 / Selection.low(ratio));
        return ratio.verdict() == null ? inverse : judged(inverse);
    }
}
