package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cheapest choice for one job, by the number of keys and the cost of a fallback.
 *
 * @param rows one for each of {@link #FALLBACK_SECONDS}, with a cell for each of {@link #KEYS}
 */
public record WinnerMap(Job job, List<List<Cell>> rows) {
    /** The name of the winner where no variant qualifies. */
    public static final String NONE = "none fits";

    public static final String NO_FILTER = Alternative.NO_FILTER;
    public static final String EXACT_SET = Alternative.EXACT_SET;

    public static final List<Double> KEYS = halfDecades(4, 10);
    public static final List<Double> FALLBACK_SECONDS = halfDecades(-8, 0);

    public enum Job {
        BUILT_ONCE,
        ADDS,
        DELETES;

        public static Job of(Needs needs) {
            return needs.frozen() ? BUILT_ONCE : needs.needs(ContenderInfo.DELETE) ? DELETES : ADDS;
        }
    }

    /** If it is {@code sharded}, the set is too large for one filter of that variant. */
    public record Cell(String winner, boolean sharded) {}

    /** A way through a row so far, with what its choices cost over the best, as a sum of shares. */
    private record Path(List<Cell> cells, int changes, double regret) {
        Path then(Cell next, double more) {
            boolean same =
                    cells.isEmpty() || cells.get(cells.size() - 1).winner().equals(next.winner());
            return new Path(
                    Stream.concat(cells.stream(), Stream.of(next)).toList(), changes + (same ? 0 : 1), regret + more);
        }
    }

    /** The lookups per second at which a run's maps are drawn. */
    public static double lookups(Needs needs) {
        return Objects.requireNonNullElse(needs.lookupsPerSecond(), Prices.USUAL_LOOKUPS);
    }

    /** One map for each job that some variant can do, with the calls of a workload. Its targets are kept only if they were priced. */
    static List<WinnerMap> all(Needs own, List<Sizer> field, TimeModel timings) {
        List<Double> targets = own.fallbackSeconds() == null ? List.of() : own.targets();
        List<WinnerMap> maps = new ArrayList<>();
        for (Job job : Job.values()) {
            boolean frozen = job == Job.BUILT_ONCE;
            Needs needs = own.withJob(job == Job.DELETES ? List.of(ContenderInfo.DELETE) : List.of(), frozen, 0);
            if (field.stream().anyMatch(each -> needs.objection(each::can).isEmpty())) {
                maps.add(new WinnerMap(
                        job,
                        FALLBACK_SECONDS.stream()
                                .map(fallback -> needs.withLoad(
                                        lookups(own), frozen ? null : own.addsPerSecond(), fallback, targets))
                                .map(priced -> fewestChanges(KEYS.parallelStream()
                                        .map(keys -> ties(new Ranking(
                                                new Question(Math.round(keys), null, priced), field, timings)))
                                        .toList()))
                                .toList()));
            }
        }
        return maps;
    }

    /** The choices that are as good as the best, as far as a model can tell, each with the share by which it costs more. */
    private static Map<Cell, Double> ties(Ranking ranking) {
        Candidate best = ranking.choice().orElse(null);
        List<Alternative> alternatives = Alternative.all(ranking);
        if (best == null || alternatives.stream().anyMatch(Alternative::plain)) {
            return Map.of(
                    new Cell(Alternative.to(ranking).map(Alternative::name).orElse(NONE), false), 0.0);
        }
        Map<Cell, Double> costs = new LinkedHashMap<>();
        ranking.candidates.forEach(each -> costs.put(
                new Cell(each.name(), each.sizing().shards() > 1), each.cost().total()));
        alternatives.forEach(each -> costs.put(new Cell(each.name(), false), each.cost()));
        double least = Collections.min(costs.values());
        costs.values()
                .removeIf(cost -> cost - least
                        > Math.max(
                                Ranking.NEGLIGIBLE * least,
                                Time.LEAST_DIFFERENCE * best.cost().time()));
        costs.replaceAll((cell, cost) -> cost / least - 1);
        return costs;
    }

    /** Takes one choice from each cell of a row, so that a tie goes to the neighbouring choice, and otherwise to the cheapest. */
    static List<Cell> fewestChanges(List<Map<Cell, Double>> row) {
        Comparator<Path> better = Comparator.comparingInt(Path::changes).thenComparingDouble(Path::regret);
        List<Path> paths = List.of(new Path(List.of(), 0, 0));
        for (Map<Cell, Double> choices : row) {
            List<Path> before = paths;
            paths = choices.entrySet().stream()
                    .map(choice -> before.stream()
                            .map(path -> path.then(choice.getKey(), choice.getValue()))
                            .min(better)
                            .orElseThrow())
                    .toList();
        }
        return Collections.min(paths, better).cells();
    }

    private static List<Double> halfDecades(int fromPower, int toPower) {
        return IntStream.rangeClosed(2 * fromPower, 2 * toPower)
                .mapToObj(step -> Math.pow(10, step / 2.0))
                .toList();
    }
}
