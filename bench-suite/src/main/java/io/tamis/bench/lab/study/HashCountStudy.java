package io.tamis.bench.lab.study;

import com.google.common.math.DoubleMath;
import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.contender.Subject;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.compare.study.Budget;
import io.tamis.bench.compare.study.Rows;
import io.tamis.bench.compare.study.Trial;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** How many probes a Bloom filter should make, and how it should derive them. Always at 1%, the textbook's example. */
public final class HashCountStudy extends SimpleStudy {
    private static final double ONE_PERCENT = 0.01;
    private static final double STRICT = 1e-6;
    private static final double LN2 = Math.log(2);
    private static final long USUAL_KEYS = 30_000;
    private static final int MOST_HASHES = 14;
    private static final int TRIALS = 8;

    /** Two counts just under a half, where rounding down is least safe, and that of a 1% filter. */
    private static final double[] IDEAL_COUNTS = {1.49, 2.49, 6.64};

    private record Outcome(long falsePositives, double bitsSet) {}

    public HashCountStudy() {
        super(StudyName.HASH_COUNT, settings -> settings.full() ? 15 : 3);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        context.contender("bloom").ifPresent(bloom -> {
            context.forEach(List.of(bloom), 0, 0.3, each -> byHashCount(context, bloom));
            context.forEach(List.of(bloom), 0.3, 0.5, each -> rounding(context, bloom));
            context.forEach(List.of(bloom), 0.5, 0.6, each -> keyLengths(context, bloom));
            Contender doubleHashing = DoubleHashing.shapedLike(bloom);
            context.enter(doubleHashing);
            context.forEach(List.of(bloom, doubleHashing), 0.6, 1, each -> probing(context, each));
        });
        return describe();
    }

    private static long keys(StudyContext context) {
        context.needsKeys(USUAL_KEYS);
        return context.settings().full() ? Math.max(USUAL_KEYS, Budget.trialKeys(context.settings(), 0)) : USUAL_KEYS;
    }

    private static long effort(StudyContext context) {
        return context.settings().full() ? 3 : 1;
    }

    private static FilterSpec pinned(StudyContext context, double idealHashes, int hashes) {
        long keys = keys(context);
        return context.spec(keys, ONE_PERCENT, 0)
                .withOption("bits", Long.toString(Math.round(keys * idealHashes / LN2)))
                .withOption("hashes", Integer.toString(hashes));
    }

    private static void byHashCount(StudyContext context, Contender bloom) {
        long probes = 100_000 * effort(context);
        for (int count = 1; count <= MOST_HASHES; count++) {
            int hashes = count;
            FilterSpec spec = pinned(context, DoubleMath.log2(1 / ONE_PERCENT), hashes);
            Rows rows = Rows.of(context, bloom, spec).with(Parameter.HASHES, hashes);
            List<Outcome> trials = Trial.repeat(bloom, TRIALS, number -> {
                Trial trial = rows.filledTrial(number);
                // A Bloom filter's expected rate is the share of its bits that are set, to the power of its hashes.
                double expected = trial.subject().view().orElseThrow().stats().expectedFpr();
                return new Outcome(trial.falsePositives(probes), Math.pow(expected, 1.0 / hashes));
            });
            rows.addModelled(Metric.FPR, spec.keys(), Rows.rate(trials, Outcome::falsePositives, probes, spec.keys()));
            Interval set = Interval.ofMean(
                    trials.stream().mapToDouble(Outcome::bitsSet).toArray());
            rows.add(Metric.BITS_SET, set);
        }
        context.note("The hash count varies at the textbook size for %,d keys at 1%%.", keys(context));
    }

    private static void rounding(StudyContext context, Contender bloom) {
        for (double ideal : IDEAL_COUNTS) {
            for (int hashes = (int) ideal; hashes <= (int) ideal + 1; hashes++) {
                Rows rows = Rows.of(context, bloom, pinned(context, ideal, hashes))
                        .with(Parameter.IDEAL_HASHES, ideal)
                        .with(Parameter.HASHES, hashes)
                        .with(Parameter.ROUNDED, hashes == Math.round(ideal) ? "nearest" : "other");
                measure(rows, Metric.ROUNDING_FPR, 2 * TRIALS, 125_000 * effort(context));
            }
        }
    }

    private static void probing(StudyContext context, Contender contender) {
        for (long keys : new long[] {10, 100, 1000, 10_000}) {
            context.needsKeys(keys);
            Rows rows = Rows.of(context, contender, context.spec(keys, STRICT, 0));
            measure(rows, Metric.PROBING_FPR, 4 * TRIALS, 100_000 * effort(context));
        }
        Rows usual = Rows.of(context, contender, context.spec(keys(context), ONE_PERCENT, 0));
        measure(usual, Metric.PROBING_FPR, 2 * TRIALS, 50_000 * effort(context));
    }

    private static void measure(Rows rows, Metric metric, int count, long probes) {
        long keys = rows.spec().keys();
        List<Long> hits = Trial.repeat(
                rows.contender(), count, number -> rows.filledTrial(number).falsePositives(probes));
        rows.addModelled(metric, keys, Rows.rate(hits, Long::longValue, probes, keys));
    }

    /** Generated keys of exact lengths, which differ only in their last eight bytes. */
    private static void keyLengths(StudyContext context, Contender bloom) {
        int count = 10_000;
        int probes = 10_000 * (int) effort(context);
        FilterSpec spec = context.spec(count, ONE_PERCENT, 0);
        FilterPlan plan = bloom.plan(spec).orElseThrow();
        for (int length : new int[] {8, 60, 500}) {
            Rows rows = Rows.of(context, bloom, spec).with(Parameter.KEY_BYTES, length);
            List<Subject> filters = Trial.repeat(
                    bloom,
                    TRIALS,
                    number -> bloom.build(spec.withHasher(context.hasher(number)), ofLength(length, 0, count)));
            String[] absent = ofLength(length, count, probes);
            rows.addPromised(
                    Metric.KEY_LENGTH_FPR, count, Rows.rate(filters, filter -> filter.count(absent), probes, count));
            rows.add(Metric.BITS_PER_KEY, (double) filters.get(0).bits() / count);
            Rows.figure(plan, "hashes").ifPresent(hashes -> rows.add(Metric.HASH_COUNT, hashes));
        }
    }

    private static String[] ofLength(int length, int from, int count) {
        String prefix = "x".repeat(length - 8);
        String[] keys = new String[count];
        Arrays.setAll(keys, i -> prefix + HexFormat.of().toHexDigits(from + i));
        return keys;
    }

    private StudyInfo describe() {
        return StudyInfo.of(
                        name(),
                        "Hash count",
                        "How many hashes should a Bloom filter use, and may they be derived from two?",
                        "The false-positive rate is lowest where about half the bits are set, and the dip is wide. Double hashing"
                                + " derives every probe as h1 + i * h2: where its points lie above those of bloom,"
                                + " that shortcut has put a floor under the rate.")
                .chart(ChartSpec.lines("FPR by hash count", Metric.FPR, Parameter.HASHES)
                        .logY()
                        .withModel())
                .chart(ChartSpec.lines("Bits set by hash count", Metric.BITS_SET, Parameter.HASHES))
                .chart(ChartSpec.lines("Small filters with a target of 1e-6", Metric.PROBING_FPR, Parameter.KEYS)
                        .where(Parameter.TARGET_FPR, STRICT)
                        .logX()
                        .logY()
                        .withModel())
                .table(TableSpec.of("By hash count")
                        .by(Parameter.HASHES)
                        .column("FPR", Metric.FPR)
                        .model("Model", Metric.FPR)
                        .column("Bits set", Metric.BITS_SET))
                .table(TableSpec.of("Rounding the ideal count")
                        .by(Parameter.IDEAL_HASHES)
                        .column("FPR with the nearest", Metric.ROUNDING_FPR, Map.of(Parameter.ROUNDED, "nearest"))
                        .column("With the other neighbour", Metric.ROUNDING_FPR, Map.of(Parameter.ROUNDED, "other")))
                .table(TableSpec.of("Remixed probes and double hashing")
                        .by(Parameter.KEYS)
                        .alsoBy(Parameter.TARGET_FPR)
                        .column("FPR", Metric.PROBING_FPR)
                        .across(Parameter.VARIANT))
                .table(TableSpec.of("A 1% filter by the length of its keys")
                        .by(Parameter.KEY_BYTES)
                        .column("Bits per key", Metric.BITS_PER_KEY)
                        .column("Hashes", Metric.HASH_COUNT)
                        .column("FPR", Metric.KEY_LENGTH_FPR));
    }
}
