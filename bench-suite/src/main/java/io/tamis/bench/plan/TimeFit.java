package io.tamis.bench.plan;

import io.tamis.bench.plan.TimeFormula.Effect;
import io.tamis.bench.plan.TimeFormula.Term;
import io.tamis.bench.results.Pairs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;

/**
 * Fits the effects of {@link TimeFormula} to timings, by Gauss-Newton steps on the logarithms of the times. Two things
 * keep noise out. An effect stays near its earlier value unless several timings agree against it, and a timing that is
 * far from the model counts for little (Cauchy's weights).
 */
final class TimeFit {
    /** A variant behaves alike on all machines, so its effects that are known already get this share of their spread. */
    private static final double LEEWAY_WHEN_KNOWN = 0.15;

    /** A timing that is this many times its noise from the model has half the weight. */
    private static final double OUTLIER = 2;

    private static final int STEPS = 12;
    private static final double LONGEST_STEP = 0.5;

    /** A measured time, and by how much its logarithm usually differs between runs. */
    record Timing(List<Term> terms, double bytes, double target, double nanos, double noise) {}

    private final List<Timing> timings;
    private final Map<String, Double> earlier;
    private final Map<String, Double> effects;
    private final Map<Effect, Integer> columns = new LinkedHashMap<>();

    TimeFit(List<Timing> timings, Map<String, Double> earlier) {
        this.timings = timings;
        this.earlier = earlier;
        this.effects = new TreeMap<>(earlier);
        timings.stream()
                .flatMap(timing -> timing.terms().stream())
                .flatMap(term -> term.effects().stream())
                .forEach(effect -> columns.putIfAbsent(effect, columns.size()));
        // Until the model is near the timings, all of them look like outliers.
        for (int step = 0; step < STEPS && !timings.isEmpty(); step++) {
            improve(step >= STEPS / 2);
        }
    }

    /** The logarithms of the effects by name: the earlier ones, and those that these timings changed or added. */
    Map<String, Double> effects() {
        return effects;
    }

    /** By what share each timing and the model differ, in rising order. */
    double[] errors(List<Timing> some) {
        return some.stream()
                .mapToDouble(timing -> Pairs.difference(model(timing) / timing.nanos()))
                .sorted()
                .toArray();
    }

    private double model(Timing timing) {
        return timing.terms().stream()
                .mapToDouble(term -> term.nanos(effects, timing.bytes(), timing.target()))
                .sum();
    }

    private void improve(boolean robust) {
        double[][] curvature = new double[columns.size()][columns.size()];
        double[] slope = new double[columns.size()];
        columns.forEach((effect, column) -> {
            double spread =
                    effect.spread() * (effect.own() && earlier.containsKey(effect.name()) ? LEEWAY_WHEN_KNOWN : 1);
            curvature[column][column] = 1 / (spread * spread);
            slope[column] = (earlier.getOrDefault(effect.name(), 0.0) - effects.getOrDefault(effect.name(), 0.0))
                    / (spread * spread);
        });
        for (Timing timing : timings) {
            double model = model(timing);
            double error = Math.log(timing.nanos() / model);
            double weight = 1 / (Math.pow(timing.noise(), 2) + (robust ? Math.pow(error / OUTLIER, 2) : 0));
            Map<Integer, Double> gradient = gradient(timing, model);
            gradient.forEach((row, one) -> {
                slope[row] += weight * one * error;
                gradient.forEach((column, other) -> curvature[row][column] += weight * (one * other));
            });
        }
        double[] change = new CholeskyDecomposition(new Array2DRowRealMatrix(curvature, false))
                .getSolver()
                .solve(new ArrayRealVector(slope, false))
                .toArray();
        double longest = Arrays.stream(change).map(Math::abs).max().orElseThrow();
        columns.forEach((effect, column) ->
                effects.merge(effect.name(), change[column] * Math.min(1, LONGEST_STEP / longest), Double::sum));
    }

    /** How the logarithm of the model's time changes with each effect, by column. */
    private Map<Integer, Double> gradient(Timing timing, double model) {
        Map<Integer, Double> gradient = new HashMap<>();
        for (Term term : timing.terms()) {
            double share = term.nanos(effects, timing.bytes(), timing.target()) / model;
            term.effects()
                    .forEach(effect -> gradient.merge(
                            Objects.requireNonNull(columns.get(effect)),
                            share * effect.shape().at(timing.target()),
                            Double::sum));
        }
        return gradient;
    }
}
