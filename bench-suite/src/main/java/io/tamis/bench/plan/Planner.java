package io.tamis.bench.plan;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives advice, from the variants' models of size and accuracy and from a model of time. It is for one thread. */
public final class Planner {
    /** The growth to plan for when it is needed, has no stated limit, and no variant can do without one. */
    static final long ASSUMED_GROWTH = 64;

    private final Variants installed;
    private final Map<String, Sizer> sizers = new LinkedHashMap<>();
    private final TimeModel published;

    /** A report is drawn again after every study, and its model is fitted only when it has new timings. */
    private final Map<List<Measurement>, Profile> fitted = new HashMap<>();

    public Planner(Variants installed) {
        this(installed, Profile.published());
    }

    Planner(Variants installed, Profile published) {
        this.installed = installed;
        this.published = new TimeModel(published, null);
    }

    /**
     * Advice on these variants, with the times of a run or else the published ones.
     *
     * @param names as {@link Variants#named} takes them; none for all that are installed
     */
    public Advice advise(Question question, List<String> names, @Nullable Results measured) {
        List<Sizer> field = installed.select(names).stream().map(this::sizer).toList();
        List<String> notes = new ArrayList<>();
        Optional.ofNullable(measured).flatMap(Pairs::warning).ifPresent(notes::add);
        return advise(question, field, measured == null ? published : timings(measured), notes);
    }

    /** Advice on the variants and the workload of a run. Empty if its file does not say what those were. */
    public Optional<Advice> advise(Results run) {
        return Question.of(run).map(question -> {
            Advice advice = advise(question, field(run), timings(run), new ArrayList<>());
            ours(run)
                    .filter(each -> hasFailed(each, run))
                    .forEach(each -> advice.ranking.excluded.add(
                            new Ranking.Exclusion(each.variant, each.name, "failed a check in this run")));
            return advice;
        });
    }

    /** Which of a run's variants is cheapest for other numbers of keys and costs of a fallback, for each job. */
    public List<WinnerMap> maps(Results run) {
        return WinnerMap.all(run.needs(), installedField(run), timings(run).modelOnly());
    }

    /** The tables from which a page prices any workload, for a run's variants. Empty if none of them is installed. */
    public Optional<CalculatorData> calculator(Results run, String version) {
        List<Sizer> field = installedField(run);
        List<String> names = field.stream().map(each -> each.name).toList();
        // With no names, a plan takes all variants.
        boolean all = Set.copyOf(names)
                .equals(installed.all().stream().map(Variant::name).collect(Collectors.toSet()));
        return Question.of(run)
                .filter(question -> !field.isEmpty())
                .map(question -> CalculatorData.of(question, field, all ? List.of() : names, timings(run), version));
    }

    private Advice advise(Question question, List<Sizer> field, TimeModel timings, List<String> notes) {
        notes.addAll(installed.problems());
        Question bounded = bounded(question, field);
        if (!bounded.equals(question)) {
            notes.add("No variant that qualifies grows without a limit, so this plans for " + ASSUMED_GROWTH
                    + " times the keys. Give your own limit with --max-count.");
        }
        return new Advice(new Ranking(bounded, field, timings), notes);
    }

    /** The question with a limit to its growth, if only that lets a variant qualify. */
    static Question bounded(Question question, List<Sizer> field) {
        List<Sizer> able = field.stream()
                .filter(each -> question.needs().objection(each::can).isEmpty())
                .toList();
        return question.hasLimitlessGrowth() && !able.isEmpty() && able.stream().noneMatch(Sizer::growsByItself)
                ? question.growingTo(question.keys() * ASSUMED_GROWTH)
                : question;
    }

    /** The published times, if the run has none that can be trusted or is the published run itself. */
    private TimeModel timings(Results run) {
        if (Profile.rows(run).isEmpty() || published.profile.isOf(run)) {
            return published;
        }
        List<Measurement> rows = Stream.concat(Profile.rows(run).stream(), run.rows(StudyName.CHOSEN_KEYS).stream())
                .toList();
        return new TimeModel(fitted.computeIfAbsent(rows, unused -> published.profile.with(run)), run);
    }

    /** The run's own variants, less those that failed a check. */
    private List<Sizer> field(Results run) {
        return ours(run).filter(each -> !hasFailed(each, run)).toList();
    }

    private List<Sizer> installedField(Results run) {
        return field(run).stream().filter(each -> each.installed != null).toList();
    }

    private Stream<Sizer> ours(Results run) {
        return run.contenders().stream()
                .filter(contender -> contender.kind() == ContenderInfo.Kind.TAMIS)
                .map(contender -> sizer(contender, run));
    }

    private static boolean hasFailed(Sizer sizer, Results run) {
        return run.skipped().stream()
                        .anyMatch(each -> each.failed() && each.variant().equals(sizer.name))
                || run.measurements().stream()
                        .anyMatch(row -> row.variant().equals(sizer.name)
                                && row.verdict() != null
                                && Verdicts.PROBLEMS.contains(row.verdict()));
    }

    private Sizer sizer(ContenderInfo contender, Results run) {
        try {
            return sizer(installed.named(contender.name()));
        } catch (IllegalArgumentException notInstalled) {
            return Sizer.measured(contender, run);
        }
    }

    private Sizer sizer(Variant variant) {
        return sizers.computeIfAbsent(variant.name(), name -> Sizer.of(variant));
    }
}
