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

    /** The usual error of a difference of two estimates, and one that the model makes in about one timing in ten. */
    private static final List<Double> TIME_ERRORS = List.of(Time.LEAST_DIFFERENCE, 0.25);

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
                List<List<Cell>> rows = new ArrayList<>();
                for (double fallback : FALLBACK_SECONDS) {
                    Needs priced = needs.withLoad(lookups(own), frozen ? null : own.addsPerSecond(), fallback, targets);
                    List<Ranking> row = KEYS.parallelStream()
                            .map(keys -> new Ranking(new Question(Math.round(keys), null, priced), field, timings))
                            .toList();
                    rows.add(choices(row, rows.isEmpty() ? List.of() : rows.get(rows.size() - 1)));
                }
                maps.add(new WinnerMap(job, rows));
            }
        }
        return maps;
    }

    /**
     * A tie goes to the neighbours in the row, and then to the cell below. A choice ends and comes back only if no likely
     * error of the model explains that.
     */
    private static List<Cell> choices(List<Ranking> row, List<Cell> below) {
        List<Cell> cells = List.of();
        for (double error : TIME_ERRORS) {
            List<Map<Cell, Double>> ties =
                    row.stream().map(each -> ties(each, error)).toList();
            for (int i = 0; i < below.size(); i++) {
                ties.get(i).computeIfPresent(below.get(i), (cell, more) -> more - Ranking.NEGLIGIBLE);
            }
            cells = fewestChanges(ties);
            if (isUnbroken(cells)) {
                break;
            }
        }
        return cells;
    }

    private static boolean isUnbroken(List<Cell> row) {
        List<String> winners = row.stream().map(Cell::winner).toList();
        return winners.stream()
                .allMatch(each ->
                        winners.lastIndexOf(each) - winners.indexOf(each) + 1 == Collections.frequency(winners, each));
    }

    /** The choices that are as good as the best, if its time may be wrong by this share, each with the share by which it costs more. */
    private static Map<Cell, Double> ties(Ranking ranking, double error) {
        Candidate best = ranking.choice().orElse(null);
        List<Alternative> alternatives = Alternative.all(ranking);
        Map<Cell, Double> costs = new LinkedHashMap<>();
        if (best == null || alternatives.stream().anyMatch(Alternative::plain)) {
            costs.put(new Cell(Alternative.to(ranking).map(Alternative::name).orElse(NONE), false), 0.0);
            return costs;
        }
        ranking.candidates.forEach(each -> costs.put(
                new Cell(each.name(), each.sizing().shards() > 1), each.cost().total()));
        alternatives.forEach(each -> costs.put(new Cell(each.name(), false), each.cost()));
        double least = Collections.min(costs.values());
        costs.values()
                .removeIf(cost -> cost - least
                        > Math.max(
                                Ranking.NEGLIGIBLE * least, error * best.cost().time()));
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
