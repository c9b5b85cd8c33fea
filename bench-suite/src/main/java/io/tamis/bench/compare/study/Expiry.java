package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import java.util.Arrays;
import java.util.List;

/** The part of the delete study for filters that forget by themselves: an endless stream of new keys. */
final class Expiry {

    private static final int WINDOW_COUNT = 100;
    private static final int WINDOWS_A_POINT = 5;
    private static final int TRIALS = 4;

    private record Outcome(List<Long> hitsByPoint, long lost, long expiredFound, double bitsPerKey) {}

    private Expiry() {}

    static void measure(StudyContext context, Contender contender) {
        Settings settings = context.settings();
        long window = Math.min(settings.keys().count(), settings.full() ? 20_000 : 5_000);
        context.needsKeys(WINDOW_COUNT * window);
        Rows rows = Rows.of(context, contender, context.spec(window, settings.targetFpr(), 0));
        long probes = Budget.probesEach(settings.targetFpr(), 40_000, 4_000_000, TRIALS * WINDOW_COUNT);
        List<Outcome> trials =
                Trial.repeat(contender, TRIALS, number -> stream(rows.emptyTrial(number), window, probes));
        for (int point = 0; point < WINDOW_COUNT / WINDOWS_A_POINT; point++) {
            Rate rate = Rows.rateAt(point, trials, Outcome::hitsByPoint, probes * WINDOWS_A_POINT, window);
            rows.with(Parameter.WINDOWS, (point + 1) * WINDOWS_A_POINT).addPromised(Metric.WINDOW_FPR, rate);
        }
        rows.addPromised(
                Metric.STEADY_FPR,
                Rows.rate(
                        trials, each -> Rows.sum(each.hitsByPoint(), Long::longValue), probes * WINDOW_COUNT, window));
        // A key that has expired is found no more often than one that was never added.
        rows.addPromised(
                Metric.EXPIRED_FOUND, Rows.rate(trials, Outcome::expiredFound, window * (WINDOW_COUNT - 2), window));
        rows.add(Metric.BITS_PER_KEY, trials.get(0).bitsPerKey());
        rows.addLost(Rows.sum(trials, Outcome::lost));
    }

    private static Outcome stream(Trial trial, long window, long probes) {
        long[] hits = new long[WINDOW_COUNT / WINDOWS_A_POINT];
        long lost = 0;
        long expiredFound = 0;
        for (int number = 0; number < WINDOW_COUNT; number++) {
            long from = number * window;
            trial.add(from, from + window);
            lost += trial.missing(from, from + window);
            hits[number / WINDOWS_A_POINT] += trial.withAbsentKeys().found(number * probes, (number + 1) * probes);
            if (number >= 2) {
                expiredFound += trial.found(from - 2 * window, from - window);
            }
        }
        return new Outcome(Arrays.stream(hits).boxed().toList(), lost, expiredFound, trial.bitsPerKey(window));
    }
}
