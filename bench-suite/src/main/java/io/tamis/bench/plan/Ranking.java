package io.tamis.bench.plan;

import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Verdicts;
import io.tamis.spi.RefusedSpecException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Orders variants for a question. Plans, reports and every cell of a map of winners come from here. */
final class Ranking {
    /** Nobody would act on a smaller difference in size or cost. */
    static final double NEGLIGIBLE = 0.03;

    /** The targets to choose from, loosest first. The cost is so flat near its minimum that these come within 1%. */
    static final List<Double> LADDER = IntStream.rangeClosed(1, 15)
            .boxed()
            .flatMap(power -> Stream.of("8", "6.4", "5", "4", "3.2", "2.5", "2", "1.6", "1.3", "1")
                    .map(digits -> Double.parseDouble(digits + "e-" + power)))
            .filter(target -> target <= 0.5)
            .toList();

    /** No stricter target is tried once the fallbacks are this share of the cost. */
    static final double NOTHING_LEFT = 1e-3;

    /** A variant that does not qualify. Its name is the variant's, with a preset's label if it has one. */
    record Exclusion(String variant, String name, String reason) {}

    final Question question;
    final Prices prices;
    final List<Sizer> field;
    final TimeModel timings;
    /** Whether the cost decides. If not, it is the false-positive rate within the budget. */
    final boolean byCost;

    /** The choice first, then those that tie with it, then the rest by merit. */
    final List<Candidate> candidates = new ArrayList<>();
    /** The choice, and those whose merit can't be told from the best: the start of {@link #candidates}. */
    final List<Candidate> tied = new ArrayList<>();

    final List<Exclusion> excluded = new ArrayList<>();

    Ranking(Question question, List<Sizer> field, TimeModel timings) {
        this.question = question;
        this.prices = question.prices();
        this.field = field;
        this.timings = timings;
        this.byCost = question.maxBytes() == null || prices.coverFallbacks();
        field.forEach(this::consider);
        if (!candidates.isEmpty()) {
            chargeTheUntimed();
            order();
        }
    }

    Optional<Candidate> choice() {
        return candidates.stream().findFirst();
    }

    /** Whether both were timed, and the first one's lookups are clearly faster. */
    boolean isFaster(Candidate candidate, Candidate other) {
        Time time = candidate.lookup();
        Time theirs = other.lookup();
        return time != null
                && theirs != null
                && ratio(candidate, other, Call.Kind.LOOKUP)
                        .map(ratio -> Verdicts.FASTER.equals(ratio.verdict()))
                        .orElseGet(() -> time.high() < theirs.low()
                                && theirs.nanos() > time.nanos() * (1 + Time.LEAST_DIFFERENCE));
    }

    /** Lower is better. Under a budget it is proportional to the bits that each halving of the rate takes. */
    private double score(Candidate candidate) {
        return byCost ? candidate.cost().total() : -1 / Math.log(Math.min(candidate.fpr(), Math.nextDown(1.0)));
    }

    private void consider(Sizer sizer) {
        try {
            sizer.objection(question)
                    .ifPresentOrElse(
                            why -> exclude(sizer, why),
                            () -> candidates.add(best(sizer).measured(question, timings)));
        } catch (RefusedSpecException refused) {
            exclude(sizer, refused.reason());
        } catch (IllegalArgumentException refused) {
            exclude(sizer, String.valueOf(refused.getMessage()));
        } catch (RuntimeException | LinkageError broken) {
            exclude(sizer, "its provider failed: " + broken);
        }
    }

    private void exclude(Sizer sizer, String reason) {
        excluded.add(new Exclusion(sizer.variant, sizer.name, reason));
    }

    /** Sizes rise in steps, so the cost has many local minima: walk down until memory alone costs more, or nothing is left to save. */
    private Candidate best(Sizer sizer) {
        List<Double> given = question.needs().targets();
        if (question.maxBytes() != null || !prices.coverFallbacks()) {
            return at(sizer, given.isEmpty() ? LADDER.get(0) : given.get(0));
        }
        List<Double> targets = given.isEmpty()
                ? LADDER
                : given.stream().sorted(Comparator.reverseOrder()).toList();
        Candidate best = null;
        IllegalArgumentException refusal = null;
        for (double target : targets) {
            try {
                Candidate next = at(sizer, target);
                if (best == null || score(next) < score(best)) {
                    best = next;
                }
                if (next.cost().memory() >= score(best) || next.cost().fallbacks() < score(best) * NOTHING_LEFT) {
                    break;
                }
            } catch (IllegalArgumentException refused) {
                if (best != null) {
                    break;
                }
                refusal = refusal == null ? refused : refusal;
            }
        }
        if (best == null) {
            throw Objects.requireNonNull(refusal);
        }
        return best;
    }

    private Candidate at(Sizer sizer, double target) {
        return Candidate.of(sizer, sizer.size(question, target, timings.profile), question, timings);
    }

    /** At the median of the others' time, a variant with no timings is neither favoured nor held back. */
    private void chargeTheUntimed() {
        double[] times = candidates.stream()
                .filter(each -> each.lookup() != null)
                .mapToDouble(each -> each.cost().time())
                .sorted()
                .toArray();
        double median = times.length == 0 ? 0 : times[times.length / 2];
        candidates.replaceAll(each -> each.lookup() == null ? each.charged(median) : each);
    }

    /** Of those that are nearly the best, one that needs no shards comes first, and then one that never refuses an add. */
    private void order() {
        candidates.sort(Comparator.comparingDouble(this::score));
        Candidate best = candidates.get(0);
        tied.add(candidates.stream()
                .filter(each -> score(each) <= score(best) * (1 + NEGLIGIBLE))
                .min(Comparator.<Candidate, Boolean>comparing(
                                each -> each.sizing().shards() > 1)
                        .thenComparing(this::mayRefuse)
                        .thenComparingDouble(each -> byCost ? score(each) : each.lookupNanos()))
                .orElseThrow());
        candidates.remove(tied.get(0));
        candidates.stream()
                .filter(each -> score(each) - score(best)
                        <= Math.max(
                                NEGLIGIBLE * score(best), byCost ? prices.ofTime(kind -> doubt(each, best, kind)) : 0))
                .forEach(tied::add);
        candidates.removeAll(tied);
        candidates.addAll(0, tied);
    }

    boolean mayRefuse(Candidate candidate) {
        return candidate.sizing().refusesWhenFull() && !question.needs().frozen();
    }

    /** By how many nanoseconds a candidate's time may be shorter, against the best one's, than it seems. */
    private double doubt(Candidate candidate, Candidate best, Call.Kind kind) {
        Time time = candidate.times().get(kind);
        Time other = best.times().get(kind);
        return time == null || other == null
                ? 0
                : ratio(candidate, best, kind)
                        .map(ratio -> other.nanos() * (Selection.value(ratio) - Selection.low(ratio)))
                        .orElseGet(() -> time.doubt(other));
    }

    private Optional<Measurement> ratio(Candidate candidate, Candidate other, Call.Kind kind) {
        boolean measured = Stream.of(candidate, other)
                .map(each -> each.times().get(kind))
                .allMatch(time -> time != null && !time.isEstimate());
        Needs needs = question.needs();
        double target = candidate.sizing().target();
        return measured && target == other.sizing().target()
                ? timings.ratio(
                        timings.call(candidate.sizer(), kind, needs),
                        timings.call(other.sizer(), kind, needs),
                        question.mostKeys(),
                        target)
                : Optional.empty();
    }
}
