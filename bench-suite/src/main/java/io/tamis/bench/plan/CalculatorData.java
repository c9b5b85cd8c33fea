package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Setting;
import io.tamis.spi.provider.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that the calculator of a page knows of the variants, as tables. {@code costs.js} reads them.
 *
 * @param form the run's own workload, as the text of the form's fields
 * @param options what {@code tamis plan} needs besides the workload, to give the same answers
 * @param rules the constants of the cost model
 * @param jobs by their needs, which are joined by commas in the order of {@link #NEEDS}
 * @param times by variant and then by mode and operation: a line for each of {@link #TARGETS}, by the bytes of the table
 * @param textNanos by mode: what a string adds to a time, at no length and for each byte
 * @param timed the times that the run measured, as {@link Profile#timed()} has them
 * @param plainKeyBytes the length under which {@code timed} has keys of no stated length
 */
public record CalculatorData(
        Map<String, String> form,
        List<String> options,
        Map<String, Object> rules,
        Map<String, Job> jobs,
        List<SizeTable> sizes,
        Map<String, Map<String, List<List<Float>>>> times,
        Map<String, List<Double>> textNanos,
        Map<String, Double> timed,
        int plainKeyBytes,
        String sharding,
        String source) {
    private static final String FROZEN = "frozen";
    private static final List<String> NEEDS =
            List.of(ContenderInfo.DELETE, ContenderInfo.MERGE, ContenderInfo.GROW, ContenderInfo.EXPIRE, FROZEN);
    private static final List<Double> TARGETS =
            List.of(1e-15, 1e-9, 1e-6, 1e-4, 1e-3, 3e-3, 1e-2, 3e-2, 0.1, 0.25, 0.5);
    private static final Snippets.Blanks BLANKS = new Snippets.Blanks("{size}", "{type}", "{key}", "{sharding}");

    /** The variants that can do a job, for which they plan for {@code growth} times the keys. */
    record Job(long growth, List<Entry> entries) {}

    /**
     * A variant in a job.
     *
     * @param sizes the index of its table
     * @param mostKeys the most that one build may have
     */
    record Entry(
            String name, int sizes, boolean mayRefuse, double headroom, long mostKeys, String maven, String java) {}

    /** What a variant's sizes depend on, apart from the keys and the target. */
    private record Shape(Sizer sizer, long growth, double headroom) {
        Question question(long keys) {
            return new Question(
                    keys,
                    null,
                    Needs.NONE
                            .withJob(List.of(), false, growth > 1 ? growth * keys : 0)
                            .withTarget(SizeTable.USUAL_TARGET),
                    1,
                    headroom,
                    null);
        }

        boolean refusesWhenFull() {
            try {
                return sizer.size(question(1_000), SizeTable.USUAL_TARGET, 1).refusesWhenFull();
            } catch (RuntimeException | LinkageError refused) {
                return false;
            }
        }
    }

    static CalculatorData of(Question own, List<Sizer> field, List<String> names, TimeModel timings, String version) {
        List<Shape> shapes = new ArrayList<>();
        Map<String, Job> jobs = new TreeMap<>();
        for (int chosen = 0; chosen < 1 << NEEDS.size(); chosen++) {
            List<String> needs = BitSet.valueOf(new long[] {chosen}).stream()
                    .mapToObj(NEEDS::get)
                    .toList();
            List<String> capabilities =
                    needs.stream().filter(need -> !need.equals(FROZEN)).toList();
            if (!needs.contains(FROZEN) || Set.of(ContenderInfo.MERGE).containsAll(capabilities)) {
                Needs job = Needs.NONE
                        .withJob(capabilities, needs.contains(FROZEN), 0)
                        .withTarget(SizeTable.USUAL_TARGET);
                jobs.put(
                        String.join(",", needs),
                        job(
                                Planner.bounded(new Question(1, null, job), field),
                                field,
                                shapes,
                                timings.profile,
                                version));
            }
        }
        Map<String, Map<String, List<List<Float>>>> times = new TreeMap<>();
        field.stream()
                .filter(each -> timings.knows(each.name))
                .forEach(each -> times.put(each.name, times(each, timings)));
        List<String> options =
                new ArrayList<>(names.isEmpty() ? List.of() : List.of("--variants", String.join(",", names)));
        if (timings.isOwn()) {
            options.addAll(List.of("--measured", "results.json"));
        }
        String processor = timings.profile.processor();
        return new CalculatorData(
                form(own),
                options,
                constants(),
                jobs,
                shapes.parallelStream()
                        .map(each -> SizeTable.of(each.sizer(), each::question))
                        .toList(),
                times,
                new TreeMap<>(Map.of(
                        Setting.SINGLE.toString(),
                        textNanos(Setting.SINGLE, timings),
                        Setting.BATCH.toString(),
                        textNanos(Setting.BATCH, timings))),
                timings.profile.timed(),
                timings.plainKeyBytes(),
                Snippets.sharding("{shards}"),
                "Times are from " + (timings.isOwn() ? "this run" : "the published run")
                        + (processor.isEmpty() ? "" : " (" + processor + ")") + ", and those with * are estimates. "
                        + timings.fitInWords());
    }

    private static Job job(Question question, List<Sizer> field, List<Shape> shapes, Profile profile, String version) {
        List<Entry> entries = new ArrayList<>();
        for (Sizer sizer : field) {
            if (sizer.objection(question).isEmpty()) {
                boolean mayRefuse = !question.needs().frozen() && new Shape(sizer, 1, 0).refusesWhenFull();
                Shape shape = new Shape(sizer, question.mostKeys(), mayRefuse ? Sizer.USUAL_HEADROOM : 0);
                if (!shapes.contains(shape)) {
                    shapes.add(shape);
                }
                String java = Snippets.java(
                        sizer,
                        question.needs(),
                        Objects.requireNonNull(sizer.installed).options(),
                        BLANKS);
                entries.add(new Entry(
                        sizer.name,
                        shapes.indexOf(shape),
                        mayRefuse,
                        shape.headroom(),
                        (long) Math.min(Question.MOST_KEYS, sizer.mostKeysToBuild(profile)),
                        Snippets.maven(sizer, version),
                        java));
            }
        }
        return new Job(question.mostKeys(), entries);
    }

    private static Map<String, List<List<Float>>> times(Sizer sizer, TimeModel timings) {
        Map<String, List<List<Float>>> times = new TreeMap<>();
        for (Setting mode : List.of(Setting.SINGLE, Setting.BATCH)) {
            for (Call.Kind kind : Call.Kind.values()) {
                for (double share : kind == Call.Kind.LOOKUP ? List.of(0.0, 0.5, 1.0) : List.of(0.0)) {
                    Call call = new Call(
                            sizer.name,
                            kind,
                            share,
                            TimeModel.mode(sizer, kind, mode),
                            Setting.DEFAULTS,
                            1,
                            timings.plainKeyBytes());
                    times.put(
                            mode + " " + kind + " " + Prose.exact(share),
                            TARGETS.stream()
                                    .map(target -> TimeFormula.STEP_BYTES.stream()
                                            .map(bytes ->
                                                    Math.round(100 * timings.estimate(call, bytes, target)) / 100f)
                                            .toList())
                                    .toList());
                }
            }
        }
        return times;
    }

    /** Hashing is the same for all variants, so any name will do. */
    private static List<Double> textNanos(Setting mode, TimeModel timings) {
        IntToDoubleFunction nanos = keyBytes -> timings.estimate(
                new Call("", Call.Kind.LOOKUP, 0, mode, Setting.DEFAULTS, 1, keyBytes), 1, SizeTable.USUAL_TARGET);
        double perByte = nanos.applyAsDouble(2) - nanos.applyAsDouble(1);
        return List.of(nanos.applyAsDouble(1) - perByte - nanos.applyAsDouble(timings.plainKeyBytes()), perByte);
    }

    private static Map<String, Object> constants() {
        Map<String, Object> rules = new TreeMap<>();
        rules.put("ladder", Ranking.LADDER);
        rules.put("negligible", Ranking.NEGLIGIBLE);
        rules.put("nothingLeft", Ranking.NOTHING_LEFT);
        rules.put("leastDifference", Time.LEAST_DIFFERENCE);
        rules.put("usualLookups", Prices.USUAL_LOOKUPS);
        rules.put("gibSeconds", Prices.DEFAULT_GIB_SECONDS);
        rules.put("fewReads", Reasons.FEW_READS);
        rules.put("hashSetBits", Alternative.HASH_SET_BITS);
        rules.put("longTableBits", Alternative.LONG_TABLE_BITS);
        rules.put("trivialBits", Alternative.TRIVIAL_BITS);
        rules.put("usualFpr", Alternative.USUAL_FPR);
        rules.put("mostBits", Words.MAX_BITS);
        rules.put("leastShardKeys", Sizer.LEAST_SHARD_KEYS);
        rules.put("timeTargets", TARGETS);
        rules.put("timeBytes", TimeFormula.STEP_BYTES);
        return rules;
    }

    private static Map<String, String> form(Question own) {
        Needs needs = own.needs();
        Map<String, String> form = new TreeMap<>();
        form.put("count", Quantities.number((double) own.mostKeys()));
        form.put(
                "need",
                needs.capabilities().stream()
                        .filter(need -> needs.maxKeys() == 0 || !need.equals(ContenderInfo.GROW))
                        .collect(Collectors.joining(",")));
        form.put(FROZEN, needs.frozen() ? "on" : "");
        form.put("batch", needs.batch() ? "on" : "");
        form.put("key-bytes", needs.keyBytes() == 0 ? "" : Integer.toString(needs.keyBytes()));
        form.put("fpr", needs.targets().isEmpty() ? "" : typed(needs.targets().get(0), 2, "%"));
        form.put("present", typed(needs.present(), 2, "%"));
        form.put("lookups-per-second", typed(needs.lookupsPerSecond(), 0, ""));
        form.put("adds-per-second", typed(needs.addsPerSecond(), 0, ""));
        form.put("fallback-cost", typed(needs.fallbackSeconds(), 3, "ms"));
        form.put("gib-worth", typed(needs.gibSeconds(), 3, "ms"));
        return form;
    }

    private static String typed(@Nullable Double value, int power, String unit) {
        return value == null
                ? ""
                : BigDecimal.valueOf(value)
                                .movePointRight(power)
                                .stripTrailingZeros()
                                .toPlainString()
                        + unit;
    }
}
