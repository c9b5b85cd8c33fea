package io.tamis.bench.report;

import io.tamis.bench.plan.Advice;
import io.tamis.bench.plan.Planner;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Ruling;
import io.tamis.bench.results.StudyName;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A run with the advice that follows from it: everything that the pages and the terminal show. */
public final class Report {
    final Results results;

    /** Empty if the run has no variant of ours, or no study that bears on the choice. */
    final Optional<Advice> advice;

    final Palette palette;
    final Map<String, Ruling> rulings;
    final Planner planner;

    /** The rulings are those on the rules of thumb, by claim. */
    public Report(Results results, Planner planner, Map<String, Ruling> rulings) {
        this.results = results;
        this.planner = planner;
        this.rulings = new LinkedHashMap<>(rulings);
        this.palette = new Palette(results);
        boolean bears = Stream.of(StudyName.SPACE, StudyName.ACCURACY, StudyName.SPEED)
                .anyMatch(study -> !results.rows(study).isEmpty());
        this.advice = bears ? planner.advise(results) : Optional.empty();
    }

    Set<String> ruledOut() {
        return advice.map(Advice::ruledOut).orElse(Set.of());
    }

    /** Whether it has advice and no study to come. The map and the calculator take seconds, so they wait for that. */
    boolean isFinished() {
        return advice.isPresent() && !results.isUnfinished();
    }

    /** The code to paste is for this version of Tamis, whichever made the run. */
    String version() {
        return Objects.requireNonNullElse(Report.class.getPackage().getImplementationVersion(), "VERSION");
    }
}
