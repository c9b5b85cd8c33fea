package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Results for a million keys at 1%, with figures that a test chooses. */
public final class MadeUpRun {
    private static final int KEYS = 1_000_000;
    private static final double TARGET = 0.01;

    private final List<ContenderInfo> contenders = new ArrayList<>();
    private final List<Measurement> rows = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();

    /** A variant of ours at a rate of 1%. Its lookups take so many nanoseconds, give or take one. */
    public MadeUpRun ours(String name, double bitsPerKey, double nanos, String... capabilities) {
        return with(Kind.TAMIS, name, bitsPerKey, TARGET, nanos, capabilities);
    }

    /** Zero nanoseconds stand for no timing. */
    public MadeUpRun with(Kind kind, String name, double bitsPerKey, double fpr, double nanos, String... capabilities) {
        contenders.add(new ContenderInfo(name, "org.example:" + name, kind, "", List.of(capabilities)));
        row(Measurement.of(StudyName.SPACE, name, Metric.BITS_PER_KEY)
                .with(Setting.BY_SIZE)
                .measured(bitsPerKey));
        row(Measurement.of(StudyName.ACCURACY, name, Metric.FPR)
                .with(Parameter.FILL, 1.0)
                .measured(fpr, fpr * 0.99, fpr * 1.01));
        return nanos == 0 ? this : row(lookup(name, nanos));
    }

    public static Measurement lookup(String name, double nanos) {
        return speed(name, Metric.NANOS_PER_KEY).measured(nanos, nanos - 1, nanos + 1);
    }

    /** The paired ratio of two variants' lookups. */
    public MadeUpRun paired(String name, String against, double ratio, double low, double high) {
        return row(Pairs.judged(
                speed(name, Metric.TIME_RATIO).with(Parameter.AGAINST, against).measured(ratio, low, high)));
    }

    public MadeUpRun noisy(String name) {
        return row(speed(name, Metric.SELF_RATIO).measured(1.2).judged(Verdicts.NOISY));
    }

    public MadeUpRun row(Measurement row) {
        rows.add(row.with(Parameter.KEYS, KEYS)
                .with(Parameter.TARGET_FPR, TARGET)
                .with(row.parameters()));
        return this;
    }

    MadeUpRun failing(String name) {
        skipped.add(Skipped.failure("merge", name, "lost a key"));
        return this;
    }

    public Results results(Needs needs) {
        Map<String, Object> input = Map.of(Results.DISTINCT_KEYS, KEYS, Results.TARGET_FPR, TARGET);
        return new Results(Results.SCHEMA, "", Map.of("cores", 2), input, needs, contenders, List.of(), rows, skipped);
    }

    private static Measurement speed(String name, Metric metric) {
        return Measurement.of(StudyName.SPEED, name, metric)
                .with(Setting.LONG_KEYS)
                .with(Setting.DEFAULTS)
                .with(Setting.STANDARD)
                .with(Setting.HALF)
                .with(Setting.SINGLE)
                .with(Parameter.THREADS, 1);
    }
}
