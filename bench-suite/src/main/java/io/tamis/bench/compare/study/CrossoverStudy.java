package io.tamis.bench.compare.study;

import com.google.common.collect.Maps;
import com.google.common.math.DoubleMath;
import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Settings;
import io.tamis.bench.compare.run.SimpleStudy;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.plan.Capability;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Which variant is the smallest at each target, on a grid fine enough to show the steps of whole fingerprint bits. */
public final class CrossoverStudy extends SimpleStudy {
    private static final long MOST_KEYS = 1_000_000;

    /** A filter that is built from all its keys is built at one target in this many, and modelled at the others if it can be. */
    private static final int TARGETS_A_BUILD = 6;

    /** 10%, 7%, 5%, 3%, 2%, 1.5%, 1% and so on, to 1e-6; and before them 30% and 20%. */
    private static final double[] TARGETS = DoubleStream.concat(
                    DoubleStream.of(0.3, 0.2, 0.1),
                    IntStream.rangeClosed(2, 6)
                            .boxed()
                            .flatMapToDouble(exponent -> DoubleStream.of(7, 5, 3, 2, 1.5, 1)
                                    .map(digits -> Double.parseDouble(digits + "e-" + exponent))))
            .toArray();

    public CrossoverStudy() {
        super(StudyName.CROSSOVER, settings -> 0.5 + 2 * Math.min(1, Budget.millions(settings)));
    }

    @Override
    public long heapBytes(Settings settings) {
        return 64 * keys(settings);
    }

    @Override
    public StudyInfo run(StudyContext context) {
        Map<Contender, double[]> sizes = new LinkedHashMap<>();
        List<Contender> entrants = context.admit(
                context.contenders(),
                contender -> contender.kind() != Kind.EXACT && contender.followsTarget(),
                "its size does not follow the target");
        context.forEach(entrants, contender -> sizes.put(contender, sweep(context, contender)));
        // Another library may be smaller only because it misses the target.
        sizes.keySet().removeIf(contender -> contender.kind() != Kind.TAMIS);
        rank(context, sizes, "all", contender -> true);
        rank(context, sizes, "add", contender -> contender.can(Capability.ADD));
        rank(context, sizes, "delete", contender -> contender.can(Capability.DELETE));
        context.note(
                "Sizes are for %,d keys, at %d targets. Other libraries are drawn but not ranked, since a library may"
                        + " be smaller by missing its target.",
                keys(context.settings()), TARGETS.length);
        return describe();
    }

    private static long keys(Settings settings) {
        return Math.min(settings.keys().count(), MOST_KEYS);
    }

    /** Bits per key at each target; infinite where the contender refuses it. */
    private static double[] sweep(StudyContext context, Contender contender) {
        long keys = keys(context.settings());
        double[] sizes = new double[TARGETS.length];
        Arrays.fill(sizes, Double.POSITIVE_INFINITY);
        for (int i = 0; i < TARGETS.length; i++) {
            FilterSpec spec = context.spec(keys, TARGETS[i], 0);
            if (!context.accepts(contender, spec)) {
                continue;
            }
            Rows rows = Rows.of(context, contender, spec);
            Measurement row = rows.modelledBits(keys);
            Measurement overhead = rows.row(Metric.OVER_LOWER_BOUND);
            double bound = DoubleMath.log2(1 / TARGETS[i]);
            Double model = row.model();
            if (model != null) {
                sizes[i] = model;
                overhead = overhead.modelled(model / bound);
            }
            if (contender.can(Capability.ADD) || (i - 2) % TARGETS_A_BUILD == 0) {
                sizes[i] = SpaceStudy.bitsPerKey(contender, spec, context.keys(contender, 0));
                row = row.measured(sizes[i]);
                overhead = overhead.measured(sizes[i] / bound);
            }
            if (row.value() != null || model != null) {
                context.add(row);
                context.add(overhead);
            }
        }
        return sizes;
    }

    private static void rank(
            StudyContext context, Map<Contender, double[]> sizes, String among, Predicate<Contender> member) {
        Map<Contender, double[]> field = Maps.filterKeys(sizes, member::test);
        double[] least = new double[TARGETS.length];
        Arrays.fill(least, Double.MAX_VALUE);
        field.values().forEach(bits -> Arrays.setAll(least, i -> Math.min(least[i], bits[i])));
        field.forEach((contender, bits) -> {
            int[] wins = IntStream.range(0, TARGETS.length)
                    .filter(i -> bits[i] <= least[i])
                    .toArray();
            if (wins.length > 0) {
                ObjDoubleConsumer<Metric> add = (metric, value) -> context.add(context.row(contender.name(), metric)
                        .with(Parameter.AMONG, among)
                        .measured(value));
                add.accept(Metric.SMALLEST_FROM, TARGETS[wins[0]]);
                add.accept(Metric.SMALLEST_TO, TARGETS[wins[wins.length - 1]]);
                add.accept(Metric.SMALLEST_SHARE, (double) wins.length / TARGETS.length);
            }
        });
    }

    private static TableSpec winners(String title, String among) {
        return TableSpec.of(title)
                .where(Parameter.AMONG, among)
                .column("Loosest target it wins", Metric.SMALLEST_FROM)
                .column("Strictest", Metric.SMALLEST_TO)
                .column("Share of the targets", Metric.SMALLEST_SHARE);
    }

    private StudyInfo describe() {
        return StudyInfo.of(
                        name(),
                        "Crossover",
                        "At which target does each variant become the smallest?",
                        "The lowest line wins; 1x is the lower bound. Fingerprints have whole bits, so those"
                                + " variants follow a sawtooth, and two of them may trade places more than once.")
                .chart(ChartSpec.lines("Size over the lower bound", Metric.OVER_LOWER_BOUND, Parameter.TARGET_FPR)
                        .logX()
                        .logY()
                        .reverseX()
                        .withModel())
                .table(winners("Smallest of all", "all"))
                .table(winners("Smallest that accepts new keys", "add"))
                .table(winners("Smallest that deletes", "delete"));
    }
}
