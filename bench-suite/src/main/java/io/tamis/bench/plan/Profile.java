package io.tamis.bench.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the planner takes from a run, as named numbers. The published run's profile is shipped as a text file, so a plan
 * fits nothing.
 *
 * @param effects the logarithms of the effects of {@link TimeFormula}
 * @param timed the times that were measured with an interval, by {@link Call#on}; the ends follow " low" and " high"
 * @param figures the others, whose names are the constants below
 */
public record Profile(
        String processor, Map<String, Double> effects, Map<String, Double> timed, Map<String, Double> figures) {
    /** Followed by a variant: the pause of its largest doubling for each key that it moved, and those keys. */
    static final String PAUSE_NANOS = "pause per key ";

    static final String PAUSE_KEYS = "pause keys ";
    /** Followed by a variant that is built once: what its largest build allocated for each key. */
    static final String BUILD_BYTES = "build bytes per key ";

    static final String TIMINGS = "timings";
    static final String MEDIAN_ERROR = "median error";
    static final String NINTH_DECILE_ERROR = "ninth decile of the errors";
    static final String FEWEST_KEYS = "fewest keys";
    static final String MOST_KEYS = "most keys";
    static final String FILE_KEYS = "keys of a file";
    /** Tells the run from any other. */
    static final String DIGEST = "digest";

    /** How far the logarithm of a time usually moves between runs, if it comes from several forks or from one. */
    private static final double NOISE_OF_FORKS = 0.08;

    private static final double NOISE_OF_ONE_FORK = 0.16;
    private static final double LEAST_BUILD_KEYS = 1e6;
    private static final String RESOURCE = "profile.tsv";

    static Profile published() {
        try (InputStream in = Objects.requireNonNull(Profile.class.getResourceAsStream(RESOURCE), RESOURCE)) {
            return parse(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Profile parse(String text) {
        Map<String, Map<String, Double>> parts =
                Map.of("effect", new TreeMap<>(), "timed", new TreeMap<>(), "figure", new TreeMap<>());
        Function<String, Map<String, Double>> part = name -> Objects.requireNonNull(parts.get(name));
        text.lines()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .forEach(cells -> part.apply(cells[0]).put(cells[1], Double.valueOf(cells[2])));
        return new Profile(
                text.lines().findFirst().orElse(""), part.apply("effect"), part.apply("timed"), part.apply("figure"));
    }

    /** The text to ship: the processor, and then a line for each number. */
    public String toText() {
        return processor + "\n" + lines("figure", figures) + lines("effect", effects) + lines("timed", timed);
    }

    private static String lines(String part, Map<String, Double> numbers) {
        return new TreeMap<>(numbers)
                .entrySet().stream()
                        .map(each -> part + "\t" + each.getKey() + "\t" + Prose.exact(Prose.rounded(each.getValue(), 5))
                                + "\n")
                        .collect(Collectors.joining());
    }

    /**
     * The profile of a run by itself.
     *
     * @throws IllegalArgumentException if the run has no timings, or was too noisy
     */
    public static Profile of(Results run) {
        if (rows(run).isEmpty()) {
            throw new IllegalArgumentException(Pairs.warning(run).orElse("the run has no speed study."));
        }
        return new Profile("", Map.of(), Map.of(), Map.of()).with(run);
    }

    /** The times of our variants that can be trusted. A run that was too noisy has none. */
    static List<Measurement> rows(Results run) {
        return Pairs.noise(run).isPresent()
                ? List.of()
                : Selection.of(run, StudyName.SPEED, Metric.NANOS_PER_KEY)
                        .where(Setting.STANDARD)
                        .where(row -> run.isOf(ContenderInfo.Kind.TAMIS, row))
                        .where(row ->
                                Call.of(row).isPresent() && Selection.value(row) > 0 && row.number(Parameter.KEYS) >= 1)
                        .where(row -> row.number(Parameter.TARGET_FPR) > 0 && row.number(Parameter.TARGET_FPR) < 1)
                        .rows();
    }

    /** Of five digits, as the text has. */
    static double digest(Results run) {
        return Math.floorMod(rows(run).stream().map(Selection::value).toList().hashCode(), 100_000);
    }

    boolean isOf(Results run) {
        return figure(DIGEST) == digest(run) && figure(TIMINGS) == rows(run).size();
    }

    /** NaN if it is not known. */
    double figure(String name) {
        return figures.getOrDefault(name, Double.NaN);
    }

    /** The profile of a run with timings, for which this one supplies what the run does not show. */
    Profile with(Results run) {
        List<Measurement> rows = rows(run);
        List<TimeFit.Timing> timings = new ArrayList<>();
        Map<String, Double> times = new TreeMap<>();
        double cores = run.environment().get("cores") instanceof Number number
                ? number.doubleValue()
                : Double.POSITIVE_INFINITY;
        for (Measurement row : rows) {
            Call call = Call.of(row).orElseThrow();
            double target = row.number(Parameter.TARGET_FPR);
            // Several threads share the elapsed time, and each keeps a core busy for all of it.
            double busy = Math.min(call.threads(), cores);
            timings.add(new TimeFit.Timing(
                    TimeFormula.of(call),
                    bytes(run, row),
                    target,
                    busy * Selection.value(row),
                    row.low() == null ? NOISE_OF_ONE_FORK : NOISE_OF_FORKS));
            if (row.low() != null) {
                String name = call.on((long) row.number(Parameter.KEYS), target);
                times.put(name, busy * Selection.value(row));
                times.put(name + " low", busy * Selection.low(row));
                times.put(name + " high", busy * Selection.high(row));
            }
        }
        TimeFit fit = new TimeFit(Stream.concat(timings.stream(), hashing(run)).toList(), effects);
        double[] errors = fit.errors(timings);
        DoubleSummaryStatistics keys =
                rows.stream().mapToDouble(row -> row.number(Parameter.KEYS)).summaryStatistics();
        Map<String, Double> others = new TreeMap<>(figures);
        others.put(TIMINGS, (double) rows.size());
        others.put(MEDIAN_ERROR, errors[errors.length / 2]);
        others.put(NINTH_DECILE_ERROR, errors[errors.length * 9 / 10]);
        others.put(FEWEST_KEYS, keys.getMin());
        others.put(MOST_KEYS, keys.getMax());
        others.put(DIGEST, digest(run));
        others.put(FILE_KEYS, rows.stream().anyMatch(row -> row.has(Setting.FILE_KEYS)) ? 1.0 : 0.0);
        rows.stream().map(Measurement::variant).distinct().forEach(variant -> addUpkeep(run, variant, others));
        return new Profile(Objects.toString(run.environment().get("processor"), ""), fit.effects(), times, others);
    }

    /** The size of the table that a row timed. If the run does not say, it is that of a Bloom filter. */
    private static double bytes(Results run, Measurement time) {
        double keys = time.number(Parameter.KEYS);
        double target = time.number(Parameter.TARGET_FPR);
        return keys
                / Byte.SIZE
                * Selection.of(run, StudyName.SPEED, Metric.BITS_PER_KEY)
                        .variant(time.variant())
                        .where(Parameter.KEYS, keys)
                        .where(Parameter.TARGET_FPR, target)
                        .first()
                        .map(Selection::value)
                        .orElse(-Math.log(target) / Math.pow(Math.log(2), 2));
    }

    /** The hash functions by key length, which another study times. */
    private static Stream<TimeFit.Timing> hashing(Results run) {
        return Selection.of(run, StudyName.CHOSEN_KEYS, Metric.HASH_NANOS)
                .where(row -> Selection.value(row) > 0)
                .rows()
                .stream()
                .map(row -> {
                    Setting settings = row.has(Parameter.HASHER, "fast") ? Setting.FAST_HASH : Setting.DEFAULTS;
                    List<TimeFormula.Term> terms = row.has(Parameter.CALLS, "single")
                            ? TimeFormula.hashing(settings, Setting.SINGLE, (int) row.number(Parameter.KEY_BYTES))
                            : TimeFormula.hashing(settings, Setting.BATCH, 0);
                    return new TimeFit.Timing(terms, 1, 0.01, Selection.value(row), NOISE_OF_ONE_FORK);
                });
    }

    private static void addUpkeep(Results run, String variant, Map<String, Double> figures) {
        Selection.of(run, StudyName.RESIZE, Metric.LONGEST_PAUSE_NANOS)
                .variant(variant)
                .where(row -> row.has(Setting.GROWS_TO_MAX_KEYS) || row.has(Setting.ONE_DOUBLING))
                .withLargest(Parameter.KEYS)
                .ifPresent(row -> {
                    // A filter that grew to the row's keys last doubled with half of them.
                    double moved = row.number(Parameter.KEYS) / (row.has(Setting.ONE_DOUBLING) ? 1 : 2);
                    figures.put(PAUSE_NANOS + variant, Selection.value(row) / moved);
                    figures.put(PAUSE_KEYS + variant, moved);
                });
        Selection.of(run, StudyName.SPEED, Metric.BYTES_PER_KEY)
                .variant(variant)
                .where(Setting.ADD, Setting.STANDARD)
                .where(row -> run.contender(variant)
                        .filter(each -> !each.can(ContenderInfo.ADD))
                        .isPresent())
                // A small build allocates more for each key, so it says little about one that strains the heap.
                .where(row -> row.number(Parameter.KEYS) >= LEAST_BUILD_KEYS)
                .withLargest(Parameter.KEYS)
                .ifPresent(row -> figures.put(BUILD_BYTES + variant, Selection.value(row)));
    }
}
