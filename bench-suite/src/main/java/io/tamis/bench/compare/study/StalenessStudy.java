package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Rate;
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
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** A set of constant size whose keys keep changing, behind a filter that is left alone, rebuilt, or told to delete. */
public final class StalenessStudy extends SimpleStudy {
    private static final String NONE = "none";
    private static final String DELETES = "deletes";
    private static final long USUAL_KEYS = 10_000;
    private static final int STEPS_A_TURNOVER = 10;
    private static final int STEPS = 2 * STEPS_A_TURNOVER;
    private static final int STEPS_A_POINT = 2;
    private static final int[] REBUILD_STEPS = {1, 2, 5, 10};
    private static final int TRIALS = 7;

    /** What keeps the filter in step with the set: removes, a rebuild after every so many steps, or nothing. */
    private record Upkeep(String label, boolean deletes, int rebuildSteps) {}

    /** Hits are counted when the filter is fresh, and then after each step, before any rebuild. */
    private record Outcome(List<Long> hits, long writes, long nanos, long lost, double bitsPerKey) {}

    private final String example;

    /** A study that shows the cost of rebuilds on the variant of this name. */
    public StalenessStudy(String example) {
        super(StudyName.STALENESS, settings -> settings.full() ? 15 : 3);
        this.example = example;
    }

    @Override
    public StudyInfo run(StudyContext context) {
        long keys = Math.max(STEPS_A_TURNOVER, Budget.trialKeys(context.settings(), USUAL_KEYS));
        context.needsKeys(keys + keys * STEPS / STEPS_A_TURNOVER);
        FilterSpec spec = context.spec(keys, context.settings().targetFpr(), 0);
        List<Contender> entrants = context.admit(
                context.contendersThatCan(Capability.ADD, "it takes no adds, so each change would be a rebuild"),
                contender -> !contender.can(Capability.EXPIRE),
                "it forgets by age, and the keys of a set leave in any order");
        entrants = context.admit(
                entrants,
                contender -> contender.can(Capability.DELETE) || !contender.refusesWhenFull(spec),
                "it can neither delete nor take more keys than it was planned for");
        context.forEach(entrants, 0, 0.75, contender -> {
            boolean deletes = contender.can(Capability.DELETE);
            measure(context, contender, spec, new Upkeep(deletes ? DELETES : NONE, deletes, 0));
        });
        context.forEach(context.contender(example).stream().toList(), 0.75, 1, plain -> {
            for (int steps : REBUILD_STEPS) {
                String label = "rebuild every " + 100 * steps / STEPS_A_TURNOVER + "%";
                measure(context, plain, spec, new Upkeep(label, false, steps));
            }
        });
        context.note(
                "The set keeps %,d keys and is replaced twice over, a tenth at a time. \"Every 20%%\" rebuilds once"
                        + " that share has changed. The time of a rebuild leaves out reading the keys from their store.",
                keys);
        context.note(Rows.CLOCK_NOTE);
        return describe();
    }

    private static void measure(StudyContext context, Contender contender, FilterSpec spec, Upkeep upkeep) {
        if (!context.accepts(contender, spec)) {
            return;
        }
        Rows rows = Rows.of(context, contender, spec).with(Parameter.UPKEEP, upkeep.label());
        long keys = spec.keys();
        boolean full = context.settings().full();
        long probes = Budget.probesEach(spec.targetFpr(), full ? 2_000 : 800, full ? 240_000 : 160_000, TRIALS);
        List<Outcome> trials = new ArrayList<>();
        for (int number = 0; number < TRIALS; number++) {
            trials.add(churn(rows, number, upkeep, probes));
        }
        if (upkeep.rebuildSteps() == 0) {
            for (int step = 0; step <= STEPS; step += STEPS_A_POINT) {
                long inFilter = upkeep.deletes() ? keys : keys + changed(keys, step);
                Rate rate = Rows.rateAt(step, trials, Outcome::hits, probes, keys);
                rows.with(Parameter.TURNOVER, (double) step / STEPS_A_TURNOVER).addModelled(Metric.FPR, inFilter, rate);
            }
        }
        ToLongFunction<Outcome> staleHits = each -> Rows.sum(each.hits().subList(1, STEPS + 1), Long::longValue);
        rows.add(Metric.MEAN_FPR, Rows.rate(trials, staleHits, probes * STEPS, keys));
        // Every interval divides the number of steps, so the last step is always the stalest.
        rows.add(Metric.PEAK_FPR, Rows.rateAt(STEPS, trials, Outcome::hits, probes, keys));
        double changes = (double) changed(keys, STEPS);
        rows.add(Metric.WRITES_PER_CHANGE, trials.get(0).writes() / changes);
        double[] nanos = trials.stream()
                .skip(1)
                .mapToDouble(each -> each.nanos() / changes)
                .toArray();
        rows.add(Metric.NANOS_PER_CHANGE, Interval.ofTimings(nanos));
        rows.add(Metric.BITS_PER_KEY, trials.get(0).bitsPerKey());
        rows.addLost(Rows.sum(trials, Outcome::lost));
    }

    private static long changed(long keys, int steps) {
        return keys * steps / STEPS_A_TURNOVER;
    }

    private static Outcome churn(Rows rows, int number, Upkeep upkeep, long probes) {
        long keys = rows.spec().keys();
        Trial trial = rows.filledTrial(number);
        List<Long> hits = new ArrayList<>(List.of(trial.falsePositives(probes)));
        long writes = 0;
        long nanos = 0;
        long lost = 0;
        for (int step = 1; step <= STEPS; step++) {
            long from = changed(keys, step - 1);
            long to = changed(keys, step);
            long start = System.nanoTime();
            if (upkeep.deletes()) {
                lost += to - from - trial.remove(from, to);
                writes += to - from;
            }
            trial.add(keys + from, keys + to);
            writes += to - from;
            nanos += System.nanoTime() - start;
            hits.add(trial.withAbsentKeys().found(step * probes, (step + 1) * probes));
            if (upkeep.rebuildSteps() > 0 && step % upkeep.rebuildSteps() == 0) {
                start = System.nanoTime();
                trial = rows.emptyTrial(number);
                trial.add(to, keys + to);
                nanos += System.nanoTime() - start;
                writes += keys;
            }
        }
        long gone = changed(keys, STEPS);
        return new Outcome(hits, writes, nanos, lost + trial.missing(gone, gone + keys), trial.bitsPerKey(keys));
    }

    private StudyInfo describe() {
        return StudyInfo.of(
                        name(),
                        "Staleness",
                        "How does a plain filter drift as its set churns, and what does it cost to stop that?",
                        "A filter that can't delete keeps every key that has left, so its false-positive rate climbs though the set"
                                + " does not grow. More frequent rebuilds cost more writes and lower the false-positive rate. A filter that deletes holds its"
                                + " rate at two writes per change.")
                .chart(ChartSpec.lines("FPR as the set churns, with no rebuild", Metric.FPR, Parameter.TURNOVER)
                        .logY()
                        .withModel())
                .table(TableSpec.of("What each kind of upkeep costs")
                        .alsoBy(Parameter.UPKEEP)
                        .column("Mean FPR", Metric.MEAN_FPR)
                        .column("Worst FPR", Metric.PEAK_FPR)
                        .column("Writes per change", Metric.WRITES_PER_CHANGE)
                        .column("Time per change", Metric.NANOS_PER_CHANGE)
                        .column("Bits per key", Metric.BITS_PER_KEY));
    }
}
