package io.tamis.bench.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PairsTest {
    private static final Measurement SLOW = time("slow");
    private static final Measurement QUICK = time("quick");

    @Test
    void ratioIsFoundInBothDirections() {
        Results results = results(Pairs.judged(
                row("slow", Metric.TIME_RATIO).with(Parameter.AGAINST, "quick").measured(2, 1.6, 2.5)));

        assertThat(Pairs.ratio(results, SLOW, QUICK).orElseThrow().verdict()).isEqualTo(Verdicts.SLOWER);
        Measurement inverse = Pairs.ratio(results, QUICK, SLOW).orElseThrow();
        assertThat(List.of(inverse.value(), inverse.low(), inverse.high(), inverse.verdict()))
                .isEqualTo(List.of(0.5, 0.4, 0.625, Verdicts.FASTER));
        assertThat(Pairs.ratio(results, SLOW, QUICK.with(Setting.BATCH))).isEmpty();
        assertThat(Pairs.warning(results)).isEmpty();
    }

    @Test
    void noisyRunIsWarnedOfAndItsRatiosGetNoVerdict() {
        Results results = results(
                row("slow", Metric.SELF_RATIO).measured(0.8).judged(Verdicts.NOISY),
                row("slow", Metric.TIME_RATIO).with(Parameter.AGAINST, "quick").measured(2, 1.6, 2.5));

        assertThat(Pairs.warning(results).orElseThrow()).contains("too noisy", "25%");
        assertThat(Pairs.ratio(results, QUICK, SLOW).orElseThrow().verdict()).isNull();
    }

    private static Measurement time(String variant) {
        return row(variant, Metric.NANOS_PER_KEY);
    }

    private static Measurement row(String variant, Metric metric) {
        return Measurement.of(StudyName.SPEED, variant, metric).with(Setting.SINGLE);
    }

    private static Results results(Measurement... rows) {
        return new Results(
                Results.SCHEMA, "", Map.of(), Map.of(), Needs.NONE, List.of(), List.of(), List.of(rows), List.of());
    }
}
