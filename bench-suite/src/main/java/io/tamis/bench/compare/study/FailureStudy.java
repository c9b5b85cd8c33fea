package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.BrokenPromise;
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
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What happens past the plan: refusals, or a rising rate; and what an add costs on the way there. */
public final class FailureStudy extends SimpleStudy {
    private static final long USUAL_KEYS = 20_000;
    private static final double[] OVERFILLS = {1, 1.5, 2, 3, 5};
    private static final int MOST_OVERFILL = 5;
    private static final int REFUSAL_TRIALS = 100;
    private static final int ADDS_AFTER_REFUSAL = 200;
    private static final int LOAD_STEPS = 10;

    /** Room for a tiny filter, whose smallest table is many times its plan. */
    private static final long SMALLEST_TABLES = 10_000;

    private record Refusal(long accepted, boolean refused, long lost) {}

    private record Overfill(List<Long> falsePositives, long lost) {}

    private final Function<FilterPlan, Optional<Double>> slotsOfPlan;

    /** A study that also gives the share of slots in use at a refusal, where this function knows their number. */
    public FailureStudy(Function<FilterPlan, Optional<Double>> slotsOfPlan) {
        super(StudyName.FAILURE, settings -> settings.full() ? 25 : 6);
        this.slotsOfPlan = slotsOfPlan;
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Settings settings = context.settings();
        long keys = Budget.trialKeys(settings, USUAL_KEYS);
        FilterSpec spec = context.spec(keys, settings.targetFpr(), 0);
        context.needsKeys(MOST_OVERFILL * keys);
        List<Contender> entrants = context.contendersThatCan(
                Capability.ADD, "it is built once from all its keys, so it can't be overfilled");
        context.forEach(entrants, contender -> {
            if (context.accepts(contender, spec)) {
                Rows rows = Rows.of(context, contender, spec);
                if (contender.refusesWhenFull(spec)) {
                    refusals(rows);
                } else {
                    overfill(rows);
                }
                addCost(rows);
            }
        });
        context.note(
                "Filters are planned for %,d keys, and those that refuse are filled %d times each.",
                keys, REFUSAL_TRIALS);
        context.note("Adds are timed by tenths of the plan. The last tenth ends early at a refusal.");
        context.note(Rows.CLOCK_NOTE);
        return describe();
    }

    private void refusals(Rows rows) {
        StudyContext context = rows.context();
        long planned = rows.spec().keys();
        List<Refusal> trials = Trial.repeat(
                rows.contender(),
                REFUSAL_TRIALS,
                number -> fillUntilRefused(rows.emptyTrial(number), MOST_OVERFILL * planned + SMALLEST_TABLES));
        rows.addLost(Rows.sum(trials, Refusal::lost));
        long[] accepted = trials.stream()
                .filter(Refusal::refused)
                .mapToLong(Refusal::accepted)
                .sorted()
                .toArray();
        if (accepted.length == 0) {
            context.skip(rows.contender().name(), "it refused no key, even at five times its plan");
            return;
        }
        double[] loads = Arrays.stream(accepted)
                .mapToDouble(count -> (double) count / planned)
                .toArray();
        rows.add(Metric.LOAD_AT_FIRST_REFUSAL, Interval.ofMean(loads));
        rows.add(Metric.EARLIEST_REFUSAL, loads[0]);
        rows.contender().plan(rows.spec()).flatMap(slotsOfPlan).ifPresent(slots -> {
            double[] used =
                    Arrays.stream(accepted).mapToDouble(count -> count / slots).toArray();
            rows.add(Metric.SLOTS_USED_AT_FIRST_REFUSAL, Interval.ofMean(used));
        });
        refusalChances(rows, accepted, trials.size());
        if (accepted[0] < planned) {
            throw Trial.refusedWithinPlan(accepted[0]);
        }
    }

    private static Refusal fillUntilRefused(Trial trial, long most) {
        long accepted = trial.offer(0, most);
        if (accepted == most) {
            return new Refusal(accepted, false, trial.missing(0, accepted));
        }
        // Failed adds are where a table gets damaged, so provoke more of them before looking for lost keys.
        boolean[] wentIn = new boolean[ADDS_AFTER_REFUSAL];
        for (int i = 0; i < wentIn.length; i++) {
            wentIn[i] = trial.offer(accepted + 1 + i);
        }
        long lost = trial.missing(0, accepted);
        for (int i = 0; i < wentIn.length; i++) {
            lost += wentIn[i] && !trial.finds(accepted + 1 + i) ? 1 : 0;
        }
        return new Refusal(accepted, true, lost);
    }

    /** The share of trials that had met a refusal, at the plan and in even steps from the earliest to the latest. */
    private static void refusalChances(Rows rows, long[] accepted, int trials) {
        long planned = rows.spec().keys();
        long earliest = accepted[0];
        long span = accepted[accepted.length - 1] + 1 - earliest;
        long[] offered = new long[LOAD_STEPS + 2];
        Arrays.setAll(offered, step -> step > LOAD_STEPS ? planned : earliest + span * step / LOAD_STEPS);
        Arrays.stream(offered).sorted().distinct().forEach(keys -> {
            long refused = Arrays.stream(accepted).filter(count -> count < keys).count();
            rows.with(Parameter.LOAD, (double) keys / planned)
                    .add(Metric.REFUSAL_CHANCE, Rate.ofEvents(refused, trials));
        });
    }

    private static void overfill(Rows rows) {
        Settings settings = rows.context().settings();
        long planned = rows.spec().keys();
        int count = 8;
        long probes = Budget.probesEach(settings.targetFpr(), settings.full() ? 20_000 : 2_000, 800_000, count);
        long[] held = Arrays.stream(OVERFILLS)
                .mapToLong(load -> Math.round(load * planned))
                .toArray();
        List<Overfill> trials = Trial.repeat(rows.contender(), count, number -> {
            Trial trial = rows.emptyTrial(number);
            long[] hits = new long[held.length];
            for (int step = 0; step < held.length; step++) {
                long from = step == 0 ? 0 : held[step - 1];
                if (trial.offer(from, held[step]) < held[step] - from) {
                    throw new BrokenPromise("refused a key, though it says that it never does");
                }
                hits[step] = trial.falsePositives(probes);
            }
            long added = held[held.length - 1];
            long owedFrom = rows.contender().can(Capability.EXPIRE) ? added - planned : 0;
            return new Overfill(Arrays.stream(hits).boxed().toList(), trial.missing(owedFrom, added));
        });
        for (int step = 0; step < held.length; step++) {
            Rate rate = Rows.rateAt(step, trials, Overfill::falsePositives, probes, planned);
            rows.with(Parameter.LOAD, OVERFILLS[step]).addModelled(Metric.FPR, held[step], rate);
        }
        rows.addLost(Rows.sum(trials, Overfill::lost));
    }

    /** Single adds, timed by tenths of the plan and then up to the first refusal. The first fills only warm up. */
    private static void addCost(Rows rows) {
        long planned = rows.spec().keys();
        if (planned < 100 * LOAD_STEPS) {
            rows.context().note("With under 1,000 keys, the cost of an add by load is too brief to time.");
            return;
        }
        int warmUps = 3;
        double[][] nanos = new double[LOAD_STEPS + 1][9];
        for (int number = 0; number < warmUps + nanos[0].length; number++) {
            Trial trial = rows.emptyTrial(number);
            long next = 0;
            for (int step = 0; step <= LOAD_STEPS; step++) {
                long from = next;
                long to = planned * (step + 1) / LOAD_STEPS;
                long start = System.nanoTime();
                while (next < to && trial.offer(next)) {
                    next++;
                }
                double each = (double) (System.nanoTime() - start) / Math.max(1, next - from);
                nanos[step][Math.max(0, number - warmUps)] = each;
            }
        }
        for (int step = 0; step <= LOAD_STEPS; step++) {
            Rows atLoad = rows.with(Parameter.LOAD, (step + 1.0) / LOAD_STEPS);
            atLoad.add(Metric.ADD_NANOS, Interval.ofTimings(nanos[step]));
        }
    }

    private StudyInfo describe() {

        return StudyInfo.of(
                        name(),
                        "Failure",
                        "What happens when a filter gets more keys than it was planned for?",
                        "A filter either refuses adds, which is loud, or takes them at a rising false-positive rate, which is quiet."
                                + " A load of 1 is the plan: no refusal may come before it, and no key may be lost after it.")
                .chart(ChartSpec.lines("FPR when overfilled", Metric.FPR, Parameter.LOAD)
                        .logY()
                        .withModel())
                .chart(ChartSpec.lines("Chance that an add has been refused", Metric.REFUSAL_CHANCE, Parameter.LOAD))
                .chart(ChartSpec.lines("Cost of an add by load", Metric.ADD_NANOS, Parameter.LOAD)
                        .logY())
                .table(TableSpec.of("Refusals and lost keys")
                        .column("Mean load at the first refusal", Metric.LOAD_AT_FIRST_REFUSAL)
                        .column("Earliest", Metric.EARLIEST_REFUSAL)
                        .column("Slots in use", Metric.SLOTS_USED_AT_FIRST_REFUSAL)
                        .column("Keys lost", Metric.KEYS_LOST))
                .table(TableSpec.of("FPR when overfilled, by load")
                        .column("FPR", Metric.FPR)
                        .across(Parameter.LOAD));
    }
}
