package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Quantities;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The other way to delete: a filter that can't, with room for some turnover, that is rebuilt from the source of the
 * keys when that room is used up.
 *
 * @param turnover the share of the keys that is replaced between two builds
 * @param cost with the adds of the builds, and the second filter that is on the heap during each
 */
record Rebuilding(Candidate plain, double turnover, double cost) {
    /** The turnovers to choose from, if the rate of adds is known. */
    private static final List<Double> TURNOVERS = List.of(0.02, 0.05, 0.1, 0.25, 0.5, 1.0);

    private static final double USUAL_TURNOVER = 0.1;

    /** Empty unless the workload deletes and needs nothing else. */
    static Optional<Rebuilding> of(Advice advice) {
        Question question = advice.question;
        if (!question.needs().capabilities().equals(List.of(ContenderInfo.DELETE))
                || question.maxBytes() != null
                || 2 * question.allKeys() > Question.MOST_KEYS) {
            return Optional.empty();
        }
        List<Sizer> plain = advice.ranking.field.stream()
                .filter(each -> !each.can(ContenderInfo.DELETE) && !each.can(ContenderInfo.GROW))
                .toList();
        return (advice.ranking.prices.adds() > 0 ? TURNOVERS : List.of(USUAL_TURNOVER))
                .stream()
                        .flatMap(turnover -> at(turnover, advice.ranking, plain).stream())
                        .min(Comparator.comparingDouble(Rebuilding::cost));
    }

    private static Optional<Rebuilding> at(double turnover, Ranking deleting, List<Sizer> plain) {
        Question question = deleting.question;
        Prices prices = deleting.prices;
        Question roomier = question.with(
                (long) Math.ceil((double) question.keys() * (1 + turnover)),
                question.needs().withJob(List.of(), false, 0));
        return new Ranking(roomier, plain, deleting.timings).choice().map(best -> {
            Time add = best.add();
            // Each add brings the next build nearer, in which every key is added again.
            double building = add == null ? 0 : prices.adds() * add.nanos() / 1e9 / turnover;
            return new Rebuilding(
                    best,
                    turnover,
                    best.cost().total()
                            + building
                            + Math.min(1, building) * best.cost().memory());
        });
    }

    String inWords(Ranking deleting, Candidate choice) {
        Prices prices = deleting.prices;
        String when = prices.adds() > 0
                ? "every " + Prose.period(turnover * deleting.question.allKeys() / prices.adds())
                : "whenever " + Quantities.rate(turnover) + " of the keys have been replaced";

        return plain.name() + " (" + Prose.size(plain.mostBits()) + "), rebuilt " + when + ", would cost "
                + Prose.against(cost, choice.cost().total())
                + ". That leaves out " + (prices.adds() > 0 ? "reading all keys again" : "the rebuilds")
                + ", and lookups of removed keys. A rebuild doubles the memory.";
    }
}
