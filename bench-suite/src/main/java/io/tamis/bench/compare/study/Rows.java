package io.tamis.bench.compare.study;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Interval;
import io.tamis.bench.compare.run.Rate;
import io.tamis.bench.compare.run.StudyContext;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.spi.FilterPlan;
import io.tamis.spi.FilterSpec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;

/** Starts the rows of one contender under one spec, so that they all name the keys and the target alike. */
public record Rows(StudyContext context, Contender contender, FilterSpec spec, Map<String, Object> parameters) {

    /** Said by each study that reads a clock itself. */
    static final String CLOCK_NOTE = "Times here are read from a clock inside the run, with the making of the keys"
            + " included. They show shapes and large differences; the speed study has the precise ones.";

    public static Rows of(StudyContext context, Contender contender, FilterSpec spec) {
        return new Rows(context, contender, spec, Map.of())
                .with(Parameter.KEYS, spec.keys())
                .with(Parameter.TARGET_FPR, spec.targetFpr());
    }

    /** The given targets and the run's own, loosest first. */
    static double[] targetsWith(double own, double... usual) {
        return DoubleStream.concat(Arrays.stream(usual), DoubleStream.of(own))
                .map(target -> -target)
                .sorted()
                .distinct()
                .map(target -> -target)
                .toArray();
    }

    public static <T> Rate rate(List<T> trials, ToLongFunction<T> hits, long probesEach, long keys) {
        return new Rate(trials.stream().mapToLong(hits).toArray(), probesEach, keys);
    }

    /** The rate at one of the steps at which each trial counted its hits. */
    static <T> Rate rateAt(int step, List<T> trials, Function<T, List<Long>> hits, long probesEach, long keys) {
        return rate(trials, each -> hits.apply(each).get(step), probesEach, keys);
    }

    public static <T> long sum(List<T> trials, ToLongFunction<T> count) {
        return trials.stream().mapToLong(count).sum();
    }

    /** One of the figures that a plan shows to people, if it has a number of that name. */
    public static Optional<Double> figure(FilterPlan plan, String name) {
        return Optional.ofNullable(plan.parameters().get(name))
                .map(text -> text.replace(",", ""))
                .filter(text -> text.matches("[0-9]+"))
                .map(Double::valueOf);
    }

    /** An empty filter for the spec, with the hash secret and the keys of a trial. */
    public Trial emptyTrial(int number) {
        return Trial.empty(contender, spec.withHasher(context.hasher(number)), context.keys(contender, number));
    }

    /** As {@link #emptyTrial}, with the planned keys in it. */
    public Trial filledTrial(int number) {
        FilterSpec keyed = spec.withHasher(context.hasher(number));
        return Trial.filled(contender, keyed, context.keys(contender, number), spec.keys());
    }

    public Rows with(Parameter parameter, Object setting) {
        Map<String, Object> more = new LinkedHashMap<>(parameters);
        more.put(parameter.toString(), setting);
        return new Rows(context, contender, spec, more);
    }

    public Measurement row(Metric metric) {
        return context.row(contender.name(), metric).with(parameters);
    }

    /** A rate's row, with the contender's theory for this many keys if it has one. */
    public Measurement modelledRate(Metric metric, long keys) {
        Measurement row = row(metric);
        return contender.plan(spec).map(plan -> row.modelled(plan.fprAt(keys))).orElse(row);
    }

    /** A row of bits per key, with the contender's theory for this many keys if it has one. */
    Measurement modelledBits(long keys) {
        Measurement row = row(Metric.BITS_PER_KEY);
        return contender
                .plan(spec)
                .map(plan -> row.modelled((double) plan.bitsAt(keys) / keys))
                .orElse(row);
    }

    /** The rate that the contender promises within its plan, or NaN if it is not sized by a target. */
    double promisedFpr() {
        return contender.followsTarget() ? spec.targetFpr() : Double.NaN;
    }

    public void add(Metric metric, double value) {
        context.add(row(metric).measured(value));
    }

    void addLost(long lost) {
        context.addLost(row(Metric.KEYS_LOST), lost);
    }

    public void add(Metric metric, Interval value) {
        context.add(value.into(row(metric)));
    }

    /** Adds a rate that nothing predicts or promises. */
    public void add(Metric metric, Rate rate) {
        context.addRate(row(metric), rate);
    }

    /** Adds a rate that has no model, to be judged against the target. */
    void addPromised(Metric metric, Rate rate) {
        context.addRate(row(metric), rate, promisedFpr());
    }

    /** Adds a rate, to be judged against the contender's theory for this many keys. */
    public void addModelled(Metric metric, long keys, Rate rate) {
        context.addRate(modelledRate(metric, keys), rate);
    }

    /** As {@link #addModelled}, for keys within the plan: the rate is also judged against the target. */
    public void addPromised(Metric metric, long keys, Rate rate) {
        context.addRate(modelledRate(metric, keys), rate, promisedFpr());
    }
}
