package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.List;
import java.util.Map;

/** The measured rate against the model and the target, by target and by fill; and false negatives, counted. */
public final class AccuracyStudy extends SimpleStudy {
    private static final double[] PARTIAL_FILLS = {0.25, 0.5, 0.75};
    private static final long USUAL_TRIAL_KEYS = 30_000;
    private static final int TRIALS = 24;

    /** How hard one rate is measured. */
    private record Effort(long keys, int trials, long probesEach) {}

    private record Outcome(long falsePositives, long falseNegatives) {}

    /** The keys that one contender was asked for after it had accepted them, and those it did not find. */
    private static final class Tally {
        long checked;
        long missed;
    }

    public AccuracyStudy() {
        super(StudyName.ACCURACY, settings -> (settings.full() ? 70 : 15) + 3 * Budget.millions(settings));
    }

    @Override
    public long heapBytes(Settings settings) {
        return Budget.heapForAllKeys(settings);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        context.forEach(context.contenders(), contender -> measureAll(context, contender));
        Settings settings = context.settings();
        Effort effort = repeated(settings, settings.targetFpr(), settings.full());
        context.note(
                "Each false-positive rate is the mean of %d filters of %,d keys with different hash secrets. Targets under %s would"
                        + " need too many probes, so they are given as a model and a measured upper bound.",
                effort.trials(), effort.keys(), Quantities.rate(strictestMeasured(settings)));
        return describe(settings);
    }

    private static void measureAll(StudyContext context, Contender contender) {
        Settings settings = context.settings();
        double own = settings.targetFpr();
        boolean exact = contender.kind() == Kind.EXACT;
        // The long run has many other libraries, and their rates are compared only roughly.
        boolean thorough = settings.full() && contender.kind() == Kind.TAMIS;
        Tally tally = new Tally();
        double[] targets = contender.followsTarget() && !exact
                ? Rows.targetsWith(own, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6)
                : new double[] {own};
        for (double target : targets) {
            measure(context, contender, target, 1, repeated(settings, target, thorough), tally);
        }
        Effort repeated = repeated(settings, own, thorough);
        if (contender.can(Capability.ADD) && !exact) {
            // An emptier filter has a lower rate and would need more probes, but it only has to show the curve.
            Effort lighter = new Effort(repeated.keys(), repeated.trials(), Math.max(1000, repeated.probesEach() / 3));
            for (double fill : PARTIAL_FILLS) {
                measure(context, contender, own, fill, lighter, tally);
            }
        }
        long all = settings.keys().count();
        if (all > repeated.keys() && (!exact || all <= Budget.MOST_EXACT_KEYS)) {
            long probes = repeated.probesEach() * repeated.trials();
            measure(context, contender, own, 1, new Effort(all, 1, probes), tally);
        }
        if (tally.checked > 0) {
            context.addLost(context.row(contender.name(), Metric.FALSE_NEGATIVES), tally.missed);
            context.add(context.row(contender.name(), Metric.KEYS_CHECKED).measured((double) tally.checked));
        }
    }

    private static void measure(
            StudyContext context, Contender contender, double target, double fill, Effort effort, Tally tally) {
        FilterSpec spec = context.spec(effort.keys(), target, 0);
        if (!context.accepts(contender, spec)) {
            return;
        }
        long held = (long) Math.ceil(fill * effort.keys());
        List<Outcome> outcomes = Trial.repeat(contender, effort.trials(), number -> {
            FilterSpec keyed = spec.withHasher(context.hasher(number));
            Trial trial = Trial.filled(contender, keyed, context.keys(contender, number), held);
            return new Outcome(trial.falsePositives(effort.probesEach()), trial.missing(0, held));
        });
        Rows rows = Rows.of(context, contender, spec).with(Parameter.FILL, fill);
        Rate rate = Rows.rate(outcomes, Outcome::falsePositives, effort.probesEach(), held);
        if (target < strictestMeasured(context.settings())
                && target != context.settings().targetFpr()) {
            context.addBound(rows.modelledRate(Metric.FPR, held), rate, rows.promisedFpr());
            rows.add(Metric.FPR_UPPER_BOUND, rate.interval().high());
        } else {
            rows.addPromised(Metric.FPR, held, rate);
        }
        tally.checked += held * outcomes.size();
        tally.missed += Rows.sum(outcomes, Outcome::falseNegatives);
    }

    private static Effort repeated(Settings settings, double target, boolean full) {
        long keys = Budget.trialKeys(settings, USUAL_TRIAL_KEYS);
        if (target < strictestMeasured(settings) && target != settings.targetFpr()) {
            return new Effort(keys, 2, full ? 1_000_000 : 400_000);
        }

        return new Effort(
                keys, TRIALS, Budget.probesEach(target, full ? 30_000 : 12_000, full ? 5_000_000 : 2_400_000, TRIALS));
    }

    private static double strictestMeasured(Settings settings) {
        return settings.full() ? 1e-5 : 1e-4;
    }

    private StudyInfo describe(Settings settings) {
        long trialKeys = Budget.trialKeys(settings, USUAL_TRIAL_KEYS);
        Map<Parameter, Object> allKeys = Map.of(
                Parameter.KEYS,
                settings.keys().count(),
                Parameter.TARGET_FPR,
                settings.targetFpr(),
                Parameter.FILL,
                1.0);
        return StudyInfo.of(
                        name(),
                        "Accuracy",
                        "Does each filter keep to its target and its model, and find every key it was given?",
                        "Points are measured, with 95% intervals; lines are each variant's own theory. A point on its"
                                + " line agrees with it, and one at or under the target keeps the promise.")
                .chart(ChartSpec.lines("False-positive rate by target", Metric.FPR, Parameter.TARGET_FPR)
                        .where(Parameter.KEYS, trialKeys)
                        .where(Parameter.FILL, 1.0)
                        .logX()
                        .logY()
                        .reverseX()
                        .withModel())
                .chart(ChartSpec.lines("False-positive rate as the filter fills", Metric.FPR, Parameter.FILL)
                        .where(Parameter.KEYS, trialKeys)
                        .where(Parameter.TARGET_FPR, settings.targetFpr())
                        .logY()
                        .withModel())
                .table(TableSpec.of("With all the run's keys, at its target")
                        .column("Measured", Metric.FPR, allKeys)
                        .column("Model", Metric.FPR, TableSpec.Show.MODEL, allKeys)
                        .column("Verdict", Metric.FPR, TableSpec.Show.VERDICT, allKeys)
                        .column("False negatives", Metric.FALSE_NEGATIVES)
                        .column("Keys checked", Metric.KEYS_CHECKED))
                .table(TableSpec.of("FPR by target")
                        .where(Parameter.KEYS, trialKeys)
                        .where(Parameter.FILL, 1.0)
                        .column("FPR", Metric.FPR)
                        .across(Parameter.TARGET_FPR))
                .table(TableSpec.of("Upper bounds at the strictest targets")
                        .column("At most", Metric.FPR_UPPER_BOUND)
                        .across(Parameter.TARGET_FPR));
    }
}
