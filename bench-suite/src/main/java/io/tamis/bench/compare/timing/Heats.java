package io.tamis.bench.compare.timing;

import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Runs the heats of a study, and reports to its context what could not be timed. */
public final class Heats {
    private Heats() {}

    public static double seconds(List<Heat> heats) {
        return heats.stream().mapToDouble(Heat::seconds).sum();
    }

    /** The timings of each heat, in order. */
    public static List<Timings> run(StudyContext context, List<Heat> heats) {
        for (Heat heat : heats) {
            heat.retain(entry ->
                    context.accepts(entry.contender(), entry.spec(heat.keys().count())));
        }
        Forks forks = Forks.of(context.seed("forks"), context.installed().plugins(), printed -> {});
        List<Timings> all = new ArrayList<>();
        for (Heat heat : heats) {
            double before = seconds(heats.subList(0, all.size()));
            Timings timings = forks.run(
                    heat, done -> context.progress(heat.toString(), (before + done * heat.seconds()) / seconds(heats)));
            timings.failures().forEach((entry, reason) -> context.fail(entry.name(), reason + " (" + heat + ")"));
            timings.tooLarge()
                    .forEach(entry -> context.skip(
                            entry.name(),
                            "the heap is too small to time it on " + heat + ". Give more with JAVA_OPTS=-Xmx"));
            if (timings.groups() > 1) {
                context.note("The filters for " + heat + " did not fit the heap together. They were timed in "
                        + timings.groups() + " groups, which one contender ties together by taking part in all.");
            }
            if (heat.hasIntervalsByRound()) {
                context.note("So many keys get one fork. Its intervals cover the differences between rounds but not"
                        + " those between JVMs, and adds have none.");
            } else if (heat.forks() == 1 && all.isEmpty()) {
                context.note("A run on so few keys gets one fork, which gives no interval and no verdict.");
            }
            all.add(timings);
        }
        return all;
    }

    /**
     * A row for each operation of the contender that was entered twice: its second time over its first. Those of the
     * {@code judged} operations that differ too much say that the machine was too noisy.
     */
    public static List<Measurement> selfChecks(StudyName study, Timings timings, Collection<Operation> judged) {
        List<Measurement> rows = new ArrayList<>();
        for (Entry first : timings.finishers()) {
            Entry second = first.again();
            for (Operation operation : timings.heat().operations(first)) {
                if (!first.twin() && timings.has(second, operation)) {
                    Interval ratio = timings.ratio(second, operation, first, operation);
                    Measurement row = ratio.into(row(study, timings, first, operation, Metric.SELF_RATIO));
                    boolean noisy = Pairs.difference(ratio.value()) > Pairs.MOST_NOISE;
                    // Without an interval there is no verdict that noise could spoil.
                    boolean counts = judged.contains(operation) && row.low() != null;
                    rows.add(counts ? row.judged(noisy ? Verdicts.NOISY : "steady") : row);
                }
            }
        }
        return rows;
    }

    public static boolean isNoisy(List<Measurement> selfChecks) {
        return selfChecks.stream().anyMatch(row -> Verdicts.NOISY.equals(row.verdict()));
    }

    /** The table of {@link #selfChecks}. */
    public static TableSpec selfCheckTable() {
        return TableSpec.of("Noise check: one filter timed twice")
                .alsoBy(Parameter.OPERATION)
                .alsoBy(Parameter.MODE)
                .alsoBy(Parameter.THREADS)
                .column("Second time over first", Metric.SELF_RATIO)
                .verdict("Verdict", Metric.SELF_RATIO);
    }

    /** A row about an entry's filter, still without a value. */
    public static Measurement row(StudyName study, Timings timings, Entry entry, Metric metric) {
        Heat heat = timings.heat();
        Measurement row = Measurement.of(study, entry.name(), metric)
                .with(Parameter.KEYS, heat.keys().count())
                .with(Parameter.TARGET_FPR, entry.targetFpr())
                .with(heat.keys().type())
                .with(entry.settings())
                .with(Parameter.SETUP, heat.setup().label())
                .with(Parameter.KERNEL, timings.usedVectors(entry) ? "vector" : "scalar")
                .with(Parameter.JAVA, heat.setup().jdk().version());
        return heat.keys().keyBytes() > 0
                ? row.with(Parameter.KEY_BYTES, heat.keys().keyBytes())
                : row;
    }

    /** A row about one of an entry's operations. */
    public static Measurement row(StudyName study, Timings timings, Entry entry, Operation operation, Metric metric) {
        Measurement row = row(study, timings, entry, metric)
                .with(operation.action())
                .with(operation.mode())
                .with(Parameter.THREADS, operation.threads());
        return operation.action() == Setting.MIXED
                ? row.with(Parameter.PRESENT_SHARE, timings.heat().presentShare())
                : row;
    }
}
