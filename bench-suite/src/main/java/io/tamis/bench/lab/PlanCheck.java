package io.tamis.bench.lab;

import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.timing.Entry;
import io.tamis.bench.compare.timing.Forks;
import io.tamis.bench.compare.timing.Heat;
import io.tamis.bench.compare.timing.Operation;
import io.tamis.bench.compare.timing.Setup;
import io.tamis.bench.compare.timing.Timings;
import io.tamis.bench.plan.Planner;
import io.tamis.bench.plan.Question;
import io.tamis.bench.plan.Variants;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.TextTable;
import io.tamis.bench.results.Units;
import io.tamis.spi.FilterSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks the planner against measurement. For each of twelve workloads it times every candidate side by side, at the
 * target that the planner gave it, and prices what it measured. The exit status is 1 if the planner's choice costs over
 * 10% more than the best in more than one. See docs/planning.md.
 */
public final class PlanCheck {
    private static final double MOST_REGRET = 1.10;
    private static final int FORKS = 2;
    private static final double GIB_SECONDS = 0.125;

    private enum Trait {
        FROZEN,
        DELETE,
        MERGE,
        BATCH,
        FAST_HASH,
        TEXT,
        TWO_THREADS
    }

    /** A target of zero is left to the prices, and a fallback of zero has none. */
    private record Case(
            long keys, double lookups, double present, double adds, double fallback, double target, Set<Trait> traits) {
        Case(long keys, double lookups, double present, double adds, double fallback, double target, Trait... traits) {
            this(keys, lookups, present, adds, fallback, target, Set.of(traits));
        }

        Needs needs() {
            return new Needs(
                    traits.contains(Trait.DELETE)
                            ? List.of(ContenderInfo.DELETE)
                            : traits.contains(Trait.MERGE) ? List.of(ContenderInfo.MERGE) : List.of(),
                    traits.contains(Trait.FROZEN),
                    0,
                    lookups,
                    fallback == 0 ? null : fallback,
                    GIB_SECONDS,
                    present,
                    adds == 0 ? null : adds,
                    traits.contains(Trait.TWO_THREADS) ? 2 : 1,
                    traits.contains(Trait.TEXT) ? 40 : 0,
                    traits.contains(Trait.BATCH),
                    traits.contains(Trait.FAST_HASH),
                    target == 0 ? List.of() : List.of(target));
        }

        @Override
        public String toString() {
            return Quantities.number((double) keys) + " keys, " + Quantities.format(lookups, Units.PER_SECOND)
                    + traits.stream()
                            .sorted()
                            .map(trait ->
                                    ", " + trait.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                            .collect(Collectors.joining());
        }
    }

    /** From those where memory decides to those where time does, and none at a size that the profile has. */
    private static final List<Case> CASES = List.of(
            new Case(100_000, 20e6, 0.5, 0, 0, 0.01),
            new Case(300_000, 1e6, 0.9, 0, 5e-6, 0, Trait.FROZEN),
            new Case(300_000, 1e5, 0, 1e5, 0, 0.001, Trait.DELETE),
            new Case(500_000, 5e6, 0.1, 1e6, 0, 0.03, Trait.BATCH, Trait.FAST_HASH),
            new Case(2_000_000, 2e3, 0.1, 0, 2e-3, 0, Trait.TEXT),
            new Case(2_000_000, 1e6, 0.5, 0, 0, 1e-4, Trait.TWO_THREADS),
            new Case(3_000_000, 100, 0, 10, 1e-3, 0, Trait.MERGE),
            new Case(3_000_000, 5e4, 0.1, 0, 0, 1e-6, Trait.FROZEN, Trait.BATCH),
            new Case(5_000_000, 1e4, 0.3, 1e3, 1e-4, 0),
            new Case(5_000_000, 1e3, 0, 0, 1e-4, 0, Trait.FROZEN),
            new Case(10_000_000, 5e3, 0.1, 0, 2e-3, 0, Trait.DELETE, Trait.TEXT),
            new Case(15_000_000, 2e5, 0.5, 2e4, 2e-5, 0, Trait.DELETE, Trait.BATCH));

    private final Contenders installed = Contenders.installed(List.of());
    private final Planner planner = new Planner(new Variants(installed.registry()));

    private final @Nullable Results times;

    private PlanCheck(@Nullable Results times) {
        this.times = times;
    }

    /** With the path of a {@code results.json}, it plans with that run's times in place of the published ones. */
    public static void main(String[] args) throws IOException {
        PlanCheck check = new PlanCheck(args.length == 0 ? null : ResultsJson.read(Path.of(args[0])));
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("Workload", "Candidates", "Planned", "Measured best", "Cost over the best"));
        int good = 0;
        for (Case workload : CASES) {
            Map<String, Double> costs = check.measure(workload);
            Map.Entry<String, Double> planned = costs.entrySet().iterator().next();
            Map.Entry<String, Double> best = Collections.min(costs.entrySet(), Map.Entry.comparingByValue());
            double regret = planned.getValue() / best.getValue();
            good += regret <= MOST_REGRET ? 1 : 0;
            lines.add(List.of(
                    workload.toString(),
                    Integer.toString(costs.size()),
                    planned.getKey(),
                    best.getKey(),
                    Quantities.format(regret, Units.TIMES)));
            System.err.println(workload + ": "
                    + costs.entrySet().stream()
                            .map(cost -> cost.getKey() + " " + Quantities.format(cost.getValue() * 1e9, Units.NANOS))
                            .collect(Collectors.joining(", ")));
        }
        System.out.print(TextTable.of(lines));
        System.out.println("The plan is within 10% of the best in " + good + " of " + CASES.size() + " workloads.");
        System.exit(good >= CASES.size() - 1 ? 0 : 1);
    }

    /** The measured cost of every candidate, in the planner's order. */
    private Map<String, Double> measure(Case workload) {
        Needs needs = workload.needs();
        Heat heat = new Heat(
                Keys.generated(workload.keys(), 1, needs.keyBytes()), workload.present(), Setup.STANDARD, FORKS);
        Map<Operation, Double> perSecond = new LinkedHashMap<>();
        perSecond.put(new Operation(needs.lookups(), needs.batch(), needs.threads()), workload.lookups());
        if (workload.adds() > 0) {
            perSecond.put(new Operation(Setting.ADD, needs.batch(), needs.threads()), workload.adds());
            if (needs.needs(ContenderInfo.DELETE)) {
                perSecond.put(Operation.single(Setting.REMOVE), workload.adds());
            }
        }
        Map<Entry, FilterSpec> specs = new LinkedHashMap<>();
        // The filters are timed full, so they are planned without headroom.
        planner.advise(new Question(workload.keys(), null, needs, 1, 0.0, null), List.of(), times)
                .specs()
                .forEach((name, spec) ->
                        specs.put(Entry.of(installed.named(name), spec.targetFpr(), needs.settings()), spec));
        specs.keySet().forEach(entry -> heat.enter(entry, perSecond.keySet()));
        Timings timings = Forks.of(1, List.of(), printed -> {}).run(heat, done -> {});
        Map<String, Double> costs = new LinkedHashMap<>();
        specs.forEach((entry, spec) -> {
            double cost = timings.bitsPerKey(entry) * (double) workload.keys() / 0x1p33 * GIB_SECONDS
                    + rate(timings, entry, spec) * workload.lookups() * (1 - workload.present()) * workload.fallback();
            for (Map.Entry<Operation, Double> load : perSecond.entrySet()) {
                cost += load.getValue()
                        * timings.time(entry, load.getKey()).value()
                        * load.getKey().threads()
                        / 1e9;
            }
            costs.put(entry.name(), cost);
        });
        return costs;
    }

    /** A strict rate is seen only a few times in a run, so the model stands unless the measurement contradicts it. */
    private double rate(Timings timings, Entry entry, FilterSpec spec) {
        double model = new Variants(installed.registry())
                .named(entry.name())
                .provider()
                .plan(spec)
                .fprAt(spec.keys());
        Rate measured = timings.falsePositives(entry);
        return measured.contradicts(model, Rate.SHOWN_RISK) ? measured.value() : model;
    }
}
