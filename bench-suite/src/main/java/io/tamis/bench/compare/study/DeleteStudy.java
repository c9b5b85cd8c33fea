package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Forgetting keys: by removal under churn, by mistake, and by expiry. */
public final class DeleteStudy extends SimpleStudy {
    private static final long USUAL_KEYS = 20_000;
    private static final int TURNOVERS = 4;
    private static final int STEPS_A_TURNOVER = 20;
    private static final double[] WRONG_REMOVE_SHARES = {0.25, 0.5, 1, 2};
    private static final int[] COPY_COUNTS = {1, 4, 16};

    private record Churn(List<Long> falsePositives, long lost) {}

    public DeleteStudy() {
        super(StudyName.DELETE, settings -> settings.full() ? 20 : 5);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Settings settings = context.settings();
        long keys = Budget.trialKeys(settings, USUAL_KEYS);
        FilterSpec spec = context.spec(keys, settings.targetFpr(), 0);
        List<Contender> entrants = context.admit(
                context.contenders(),
                contender -> contender.can(Capability.DELETE) || contender.can(Capability.EXPIRE),
                "it can't remove a key, and none expires");
        context.forEach(entrants, contender -> {
            if (!context.accepts(contender, spec)) {
                return;
            }
            Rows rows = Rows.of(context, contender, spec);
            if (contender.can(Capability.EXPIRE)) {
                Expiry.measure(context, contender);
            } else {
                context.needsKeys((TURNOVERS + 1) * keys);
                churn(rows);
                wrongRemoves(rows);
                leftBehind(rows);
            }
        });
        context.note("Under churn, filters are kept full, at %,d keys.", keys);
        return describe();
    }

    private static int trials(Settings settings) {
        return settings.full() ? 10 : 8;
    }

    /** Replaces the oldest keys by new ones until the whole set has turned over several times. */
    private static void churn(Rows rows) {
        Settings settings = rows.context().settings();
        long keys = rows.spec().keys();
        long probes =
                Budget.probesEach(settings.targetFpr(), settings.full() ? 20_000 : 4_000, 800_000, trials(settings));
        List<Churn> trials = Trial.repeat(rows.contender(), trials(settings), number -> {
            Trial trial = rows.filledTrial(number);
            long[] hits = new long[TURNOVERS + 1];
            hits[0] = trial.falsePositives(probes);
            long lost = 0;
            for (int step = 1; step <= TURNOVERS * STEPS_A_TURNOVER; step++) {
                long from = keys * (step - 1) / STEPS_A_TURNOVER;
                long to = keys * step / STEPS_A_TURNOVER;
                // Each key is counted once: when its remove finds it gone, or at the end.
                lost += to - from - trial.remove(from, to);
                trial.add(keys + from, keys + to);
                if (step % STEPS_A_TURNOVER == 0) {
                    hits[step / STEPS_A_TURNOVER] = trial.falsePositives(probes);
                }
            }
            return new Churn(
                    Arrays.stream(hits).boxed().toList(),
                    lost + trial.missing(TURNOVERS * keys, (TURNOVERS + 1) * keys));
        });
        for (int turnover = 0; turnover <= TURNOVERS; turnover++) {
            Rate rate = Rows.rateAt(turnover, trials, Churn::falsePositives, probes, keys);
            rows.with(Parameter.TURNOVER, turnover).addPromised(Metric.FPR, keys, rate);
        }
        rows.addLost(Rows.sum(trials, Churn::lost));
    }

    /** Breaks the rule on purpose, so the keys that it costs are harm and not a fault of the filter. */
    private static void wrongRemoves(Rows rows) {
        long keys = rows.spec().keys();
        List<double[]> trials =
                Trial.repeat(rows.contender(), trials(rows.context().settings()), number -> {
                    Trial trial = rows.filledTrial(number);
                    double[] harmed = new double[WRONG_REMOVE_SHARES.length];
                    long removed = 0;
                    for (int step = 0; step < harmed.length; step++) {
                        long upTo = Math.round(WRONG_REMOVE_SHARES[step] * keys);
                        trial.withAbsentKeys().remove(removed, upTo);
                        removed = upTo;
                        harmed[step] = (double) trial.missing(0, keys) / keys;
                    }
                    return harmed;
                });
        for (int step = 0; step < WRONG_REMOVE_SHARES.length; step++) {
            int at = step;
            Interval harm = Interval.ofMean(
                    trials.stream().mapToDouble(each -> each[at]).toArray());
            rows.with(Parameter.WRONG_REMOVES, WRONG_REMOVE_SHARES[step]).add(Metric.KEYS_HARMED, harm);
        }
    }

    /**
     * Fills the plan with several copies of each key, removes every copy that went in, and counts the keys that are
     * still found. A counter that overflowed stays set, and a key whose counters all did is left behind.
     */
    private static void leftBehind(Rows rows) {
        for (int copies : COPY_COUNTS) {
            long distinct = Math.max(1, rows.spec().keys() / copies);
            Trial trial = rows.emptyTrial(0);
            long offered = distinct * copies;
            long accepted = 0;
            while (accepted < offered && trial.offer(accepted % distinct)) {
                accepted++;
            }
            for (long left = accepted; left > 0; left -= distinct) {
                trial.remove(0, Math.min(distinct, left));
            }
            Rows withCopies = rows.with(Parameter.COPIES, copies);
            withCopies.add(Metric.LEFT_BEHIND, Rate.ofEvents(trial.found(0, distinct), distinct));
            withCopies.add(Metric.COPIES_ACCEPTED, (double) accepted / offered);
        }
    }

    private StudyInfo describe() {
        return StudyInfo.of(
                        name(),
                        "Delete",
                        "Does a filter that forgets keys keep its false-positive rate, and what does a wrong remove cost?",
                        "Under churn and expiry the false-positive rate should stay flat and no key be lost. Removing a key that was"
                                + " never added is a mistake that no filter can detect: the harm is the share of"
                                + " real keys that it turns into false negatives.")
                .chart(ChartSpec.lines("FPR under churn", Metric.FPR, Parameter.TURNOVER)
                        .withModel())
                .chart(ChartSpec.lines(
                        "Keys lost by removing keys that were never added",
                        Metric.KEYS_HARMED,
                        Parameter.WRONG_REMOVES))
                .chart(ChartSpec.lines("FPR of an expiring filter", Metric.WINDOW_FPR, Parameter.WINDOWS))
                .table(TableSpec.of("Churn and wrong removes")
                        .column("FPR when fresh", Metric.FPR, Map.of(Parameter.TURNOVER, 0))
                        .column("After " + TURNOVERS + " turnovers", Metric.FPR, Map.of(Parameter.TURNOVER, TURNOVERS))
                        .column("Keys lost", Metric.KEYS_LOST)
                        .column(
                                "Keys lost after one wrong remove for each key",
                                Metric.KEYS_HARMED,
                                Map.of(Parameter.WRONG_REMOVES, 1.0)))
                .table(TableSpec.of("Each key is added several times, and then all copies are removed")
                        .column("Adds accepted", Metric.COPIES_ACCEPTED)
                        .column("Still found", Metric.LEFT_BEHIND)
                        .across(Parameter.COPIES))
                .table(TableSpec.of("Expiry over 100 windows")
                        .column("Steady FPR", Metric.STEADY_FPR)
                        .verdict("Verdict", Metric.STEADY_FPR)
                        .column("Still found two windows later", Metric.EXPIRED_FOUND)
                        .column("Bits per key", Metric.BITS_PER_KEY));
    }
}
