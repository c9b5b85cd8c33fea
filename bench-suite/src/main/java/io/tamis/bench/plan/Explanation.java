package io.tamis.bench.plan;

import io.tamis.bench.results.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The arithmetic behind a plan, step by step, beside the sizing of a Bloom filter that textbooks give. */
final class Explanation {
    private static final double LN_2 = Math.log(2);
    private static final int MOST_DIGITS = 17;

    private Explanation() {}

    static List<String> of(Advice advice) {
        Question question = advice.question;
        double n = (double) question.mostKeys() * (double) question.filters();
        List<String> steps = new ArrayList<>();
        double p = rate(question, n, steps);
        if (p > 0 && p < 1) {
            textbook(n, p, steps);
        }
        for (Candidate candidate : advice.ranking.candidates) {
            steps.add(text(
                    "%s, by its own model: %,.0f bits / %,.0f keys = %.2f bits per key for a false-positive rate of %s, which is %.2f"
                            + " times the bound at that rate.%s",
                    candidate.name(),
                    candidate.sizing().mostBits(),
                    n,
                    candidate.mostBits() / n,
                    Quantities.rate(candidate.fpr()),
                    candidate.mostBits() / n / bound(candidate.fpr()),
                    advice.ranking.byCost ? cost(candidate.cost()) : ""));
        }
        steps.add(advice.fit());
        return steps;
    }

    /** The rate that a textbook Bloom filter would aim for, with the steps that lead to it. */
    private static double rate(Question question, double n, List<String> steps) {
        List<Double> targets = question.needs().targets();
        Long bytes = question.maxBytes();

        if (!targets.isEmpty()) {
            double target = targets.get(0);
            steps.add(text("n = %,.0f keys, and the target is p = %s.", n, Quantities.number(target)));
            return target;
        }
        if (bytes != null) {
            double p = Math.exp(-bytes * 8.0 / n * LN_2 * LN_2);
            steps.add(text(
                    "The budget is m = %,.0f bits for n = %,.0f keys, or %.2f bits per key. In that, a textbook Bloom"
                            + " filter reaches p = e^(-(m/n) (ln 2)^2) = %s.",
                    bytes * 8.0, n, bytes * 8.0 / n, Quantities.number(p)));
            return p;
        }
        Prices prices = question.prices();
        double a = prices.ofMemory(n / (LN_2 * LN_2));
        double b = prices.ofFallbacks(1);
        steps.add(text(
                "Each second, wasted fallbacks cost b p, where b = %s lookups of absent keys x %s = %s.",
                Quantities.number(prices.absentLookups()), Prose.time(prices.fallbackSeconds()), Prose.time(b)));
        steps.add(text(
                "With a GiB worth %s per second, a Bloom filter of n = %,.0f keys costs a ln(1/p), where a is the price"
                        + " of n / (ln 2)^2 bits, or %s.",
                Prose.time(prices.gibSeconds()), n, Prose.time(a)));
        steps.add(text(
                "The sum a ln(1/p) + b p is least at p = a / b = %s. Each variant's own best rate is found by trying"
                        + " rates in turn.",
                Quantities.number(a / b)));
        return a / b;
    }

    private static void textbook(double n, double p, List<String> steps) {
        double m = Math.max(1, Math.floor(-n * Math.log(p) / (LN_2 * LN_2)));
        double bestK = m / n * LN_2;
        long k = Math.max(1, Math.round(bestK));
        double reached = Math.pow(-Math.expm1(-k * n / m), (double) k);
        steps.add(text("No filter can take less than log2(1/p) = %.2f bits per key: that is the bound.", bound(p)));
        steps.add(text(
                "A textbook Bloom filter takes m = -n ln p / (ln 2)^2 = %,.0f bits: %.3f per key, or %s.",
                m, m / n, Quantities.bytes(m / 8)));
        steps.add(text("Its best number of hashes is k = (m/n) ln 2 = %.2f, which rounds to %d.", bestK, k));
        steps.add("Its false-positive rate is then (1 - e^(-kn/m))^k = " + toldApart(reached, p)
                + (reached > p
                        ? ", which is over p because k and m were rounded. A plan adds bits until p holds."
                        : "."));
    }

    /** A rate with four digits, or with as many more as it takes to show that it is not the target. */
    private static String toldApart(double rate, double target) {
        String format = "%.4g";
        for (int digits = 5; digits <= MOST_DIGITS && text(format, rate).equals(text(format, target)); digits++) {
            format = "%." + digits + "g";
        }
        return text(format, rate);
    }

    private static String cost(Prices.Cost cost) {
        return " Memory " + Prose.time(cost.memory()) + " + time in the filter " + Prose.time(cost.time())
                + " + fallbacks " + Prose.time(cost.fallbacks()) + " = " + Prose.time(cost.total()) + " per second.";
    }

    private static double bound(double rate) {
        return -Math.log(rate) / LN_2;
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private static String text(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }
}
