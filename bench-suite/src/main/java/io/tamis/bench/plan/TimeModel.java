package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Times for any workload: as they were measured if a run timed just that workload, and otherwise from its model. */
final class TimeModel {
    final Profile profile;

    /** The run that has the paired ratios; null for the published profile. */
    private final @Nullable Results run;

    private final Map<Call, List<TimeFormula.Term>> formulas = new ConcurrentHashMap<>();
    private final Map<Query, Double> estimates = new ConcurrentHashMap<>();

    private record Query(Call call, double bytes, double target) {}

    TimeModel(Profile profile, @Nullable Results run) {
        this.profile = profile;
        this.run = run;
    }

    /** Whether the times are from the user's own run. */
    boolean isOwn() {
        return run != null;
    }

    /** The {@link Call#keyBytes()} of keys of no stated length: numbers, or those of the run's file. */
    int plainKeyBytes() {
        return profile.figure(Profile.FILE_KEYS) > 0 ? Call.FILE_KEYS : 0;
    }

    /** The same model, which no single measurement overrides. */
    TimeModel modelOnly() {
        return new TimeModel(new Profile(profile.processor(), profile.effects(), Map.of(), profile.figures()), run);
    }

    boolean knows(String variant) {
        return profile.effects().containsKey(TimeFormula.markOf(variant));
    }

    /** How a workload calls a variant. */
    Call call(Sizer sizer, Call.Kind kind, Needs needs) {
        return new Call(
                sizer.name,
                kind,
                kind == Call.Kind.LOOKUP ? needs.timedPresentShare() : 0,
                mode(sizer, kind, needs.mode()),
                needs.settings(),
                needs.threads(),
                needs.keyBytes() == 0 ? plainKeyBytes() : needs.keyBytes());
    }

    /** Removes have no batch, and a build is nothing else. */
    static Setting mode(Sizer sizer, Call.Kind kind, Setting wanted) {
        return switch (kind) {
            case LOOKUP -> wanted;
            case ADD -> sizer.can(ContenderInfo.ADD) ? wanted : Setting.BATCH;
            case REMOVE -> Setting.SINGLE;
        };
    }

    /** The model's time, with tables of so many bytes in all. */
    double estimate(Call call, double bytes, double target) {
        return estimates.computeIfAbsent(new Query(call, bytes, target), unused -> {
            double nanos = 0;
            for (TimeFormula.Term term : formulas.computeIfAbsent(call, TimeFormula::of)) {
                nanos += term.nanos(profile.effects(), bytes, target);
            }
            return nanos;
        });
    }

    Optional<Time> measured(Call call, long keys, double target) {
        Map<String, Double> timed = profile.timed();
        String name = timed.isEmpty() ? "" : call.on(keys, target);
        return Optional.ofNullable(timed.get(name))
                .map(nanos -> new Time(
                        nanos,
                        timed.getOrDefault(name + " low", nanos),
                        timed.getOrDefault(name + " high", nanos),
                        false));
    }

    /** The first variant's time over the second's, round by round, if the user's run timed these calls side by side. */
    Optional<Measurement> ratio(Call call, Call other, long keys, double target) {
        Results own = run;
        return own == null
                ? Optional.empty()
                : row(own, call, keys, target)
                        .flatMap(time ->
                                row(own, other, keys, target).flatMap(theirs -> Pairs.ratio(own, time, theirs)));
    }

    private static Optional<Measurement> row(Results run, Call call, long keys, double target) {
        return Selection.of(run, StudyName.SPEED, Metric.NANOS_PER_KEY)
                .variant(call.variant())
                .where(Parameter.KEYS, keys)
                .where(Parameter.TARGET_FPR, target)
                .where(Setting.STANDARD)
                .where(row -> Call.of(row).equals(Optional.of(call)))
                .first();
    }

    /** Where the model comes from and how well it fits, in a sentence. */
    String fitInWords() {
        return "The model of time was fitted to " + Prose.count(profile.figure(Profile.TIMINGS), "timing") + " with "
                + (profile.figure(Profile.FEWEST_KEYS) < profile.figure(Profile.MOST_KEYS)
                        ? Quantities.number(profile.figure(Profile.FEWEST_KEYS)) + " to "
                        : "")
                + Prose.count(profile.figure(Profile.MOST_KEYS), "key")
                + (isOwn() ? ", starting from the published model" : "") + ". It is within "
                + percent(Profile.MEDIAN_ERROR) + " of half of them, and within " + percent(Profile.NINTH_DECILE_ERROR)
                + " of nine in ten.";
    }

    private String percent(String figure) {
        return (long) Math.ceil(100 * profile.figure(figure)) + "%";
    }
}
