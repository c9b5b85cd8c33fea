package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Interval;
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
import java.util.List;
import java.util.stream.IntStream;

/** Shards that are filled apart and merged into one, for three ways to size them. */
public final class MergeStudy extends SimpleStudy {
    private static final String UNION = "union";
    private static final String OWN = "shard";
    private static final String GROWING = "growth";
    private static final int[] SHARD_COUNTS = {2, 4, 8, 16};
    private static final int MOST_SHARDS = 16;
    private static final long USUAL_KEYS = 48_000;

    private record Outcome(long nanos, int refusals, long held, long lost, long falsePositives, long bits) {}

    public MergeStudy() {
        super(StudyName.MERGE, settings -> settings.full() ? 30 : 5);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        long keys = Math.max(MOST_SHARDS, Budget.trialKeys(context.settings(), USUAL_KEYS));
        double target = context.settings().targetFpr();
        context.needsKeys(keys);
        context.forEach(context.contendersThatCan(Capability.MERGE, "it can't merge"), contender -> {
            for (int shards : SHARD_COUNTS) {
                FilterSpec own = context.spec((keys + shards - 1) / shards, target, 0);
                measure(context, contender, own.withKeys(keys), UNION, keys, shards);
                measure(context, contender, own, OWN, keys, shards);
                if (contender.needsMaxKeys()) {
                    measure(context, contender, own.withMaxKeys(keys), GROWING, keys, shards);
                }
            }
        });
        context.note(
                "%,d keys are shared out evenly. After a refused merge, the false-positive rate and the bits per key are those of the"
                        + " shards that went in.",
                keys);
        context.note(Rows.CLOCK_NOTE);
        return describe();
    }

    private static void measure(
            StudyContext context, Contender contender, FilterSpec spec, String sizing, long keys, int shards) {
        if (!context.accepts(contender, spec)) {
            return;
        }
        Rows rows = Rows.of(context, contender, spec)
                .with(Parameter.KEYS, keys)
                .with(Parameter.SIZED_FOR, sizing)
                .with(Parameter.SHARDS, shards);
        int count = context.settings().full() ? 6 : 3;
        long probes = Budget.probesEach(spec.targetFpr(), 500L * count, 200_000L * count, count);
        List<Outcome> trials = IntStream.range(0, count)
                .mapToObj(number -> merge(rows, number, keys, shards, probes))
                .toList();
        Outcome first = trials.get(0);
        int refusals = trials.stream().mapToInt(Outcome::refusals).max().orElseThrow();
        rows.with(Parameter.ALL_MERGED, refusals == 0)
                .add(Metric.FPR, Rows.rate(trials, Outcome::falsePositives, probes, keys / shards));
        rows.add(Metric.BITS_PER_KEY, (double) first.bits() / first.held());
        rows.add(Metric.REFUSALS, refusals);
        rows.addLost(Rows.sum(trials, Outcome::lost));
        double[] nanos =
                trials.stream().mapToDouble(each -> (double) each.nanos()).toArray();
        rows.add(Metric.MERGE_NANOS, Interval.ofTimings(nanos));
    }

    private static Outcome merge(Rows rows, int number, long keys, int shards, long probes) {
        Trial union = rows.emptyTrial(number);
        union.add(0, keys / shards);
        boolean[] merged = new boolean[shards];
        merged[0] = true;
        long nanos = 0;
        for (int i = 1; i < shards; i++) {
            Trial shard = rows.emptyTrial(number);
            shard.add(keys * i / shards, keys * (i + 1) / shards);
            long start = System.nanoTime();
            merged[i] = union.subject().merge(shard.subject());
            nanos += System.nanoTime() - start;
        }
        int refusals = 0;
        long held = 0;
        long lost = 0;
        for (int i = 0; i < shards; i++) {
            long from = keys * i / shards;
            long to = keys * (i + 1) / shards;
            refusals += merged[i] ? 0 : 1;
            held += merged[i] ? to - from : 0;
            lost += merged[i] ? union.missing(from, to) : 0;
        }
        return new Outcome(
                nanos,
                refusals,
                held,
                lost,
                union.falsePositives(probes),
                union.subject().bits());
    }

    private static TableSpec table(String title, String sizing) {
        return TableSpec.of(title)
                .where(Parameter.SIZED_FOR, sizing)
                .where(Parameter.SHARDS, MOST_SHARDS)
                .column("FPR", Metric.FPR)
                .column("Bits per key", Metric.BITS_PER_KEY)
                .column("Time to merge", Metric.MERGE_NANOS)
                .column("Merges refused", Metric.REFUSALS)
                .column("Keys lost", Metric.KEYS_LOST);
    }

    private static ChartSpec chart(String title, Metric metric, String sizing) {
        return ChartSpec.lines(title, metric, Parameter.SHARDS)
                .where(Parameter.SIZED_FOR, sizing)
                .logY();
    }

    private StudyInfo describe() {
        return StudyInfo.of(
                        name(),
                        "Merge",
                        "What does it cost to fill shards separately and merge them?",
                        "Shards sized for the union merge at the target false-positive rate, but each takes the memory of the whole."
                                + " Sized for their own keys they are small, and the merge is refused or the rate"
                                + " climbs, unless the variant can grow.")
                .chart(chart("FPR after merging shards sized for themselves, if none is refused", Metric.FPR, OWN)
                        .where(Parameter.ALL_MERGED, true))
                .chart(chart("Time to merge shards sized for the union", Metric.MERGE_NANOS, UNION))
                .table(table("16 shards, each sized for the union", UNION))
                .table(table("16 shards, each sized for itself", OWN))
                .table(table("16 shards, each sized for itself, with the union as withMaxKeys", GROWING));
    }
}
