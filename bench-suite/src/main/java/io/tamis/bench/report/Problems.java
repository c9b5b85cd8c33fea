package io.tamis.bench.report;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.ContenderInfo.Kind;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What went wrong in a run: variants that threw, lost keys, or missed their rate. */
public final class Problems {
    private Problems() {}

    /** One sentence for each problem of the installed providers; empty after a clean run. */
    public static List<String> of(Results results) {
        return of(results, Set.of(Kind.TAMIS));
    }

    static List<String> ofOtherLibraries(Results results) {
        return of(results, Set.of(Kind.PEER, Kind.EXACT));
    }

    /** The run's health in one sentence, which claims only what was checked. */
    static String verdict(Results results) {
        List<String> sentences = new ArrayList<>();
        int problems = of(results).size();
        if (problems > 0) {
            sentences.add(problems == 1 ? "One problem was found." : problems + " problems were found.");
        } else if (results.measurements().stream().anyMatch(row -> Verdicts.AGREES.equals(row.verdict()))) {
            sentences.add("There was no false negative, and every variant agreed with its model.");
        } else {
            sentences.add("No variant failed; no false-positive rate was checked against its model in this run.");
        }
        if (!ofOtherLibraries(results).isEmpty()) {
            sentences.add("Some other libraries failed a check, and the report lists them.");
        }
        if (results.isUnfinished()) {
            sentences.add("The run did not finish: these are the studies that did.");
        }
        return String.join(" ", sentences);
    }

    private static List<String> of(Results results, Set<Kind> kinds) {
        Set<String> problems = new LinkedHashSet<>();
        Set<List<String>> failed = new HashSet<>();
        for (Skipped skipped : results.skipped()) {
            if (skipped.failed() && kinds.contains(kind(results, skipped.variant()))) {
                failed.add(List.of(skipped.variant(), skipped.study()));
                problems.add(skipped.variant() + " failed in " + skipped.study() + ": " + skipped.reason());
            }
        }
        for (Measurement row : results.measurements()) {
            String verdict = row.verdict();
            if (verdict != null
                    && Verdicts.PROBLEMS.contains(verdict)
                    && !failed.contains(List.of(row.variant(), row.study()))
                    && kinds.contains(kind(results, row.variant()))) {
                problems.add(row.variant() + " in " + row.study() + ": " + verdict);
            }
        }
        return List.copyOf(problems);
    }

    private static Kind kind(Results results, String variant) {
        return results.contender(variant).map(ContenderInfo::kind).orElse(Kind.TAMIS);
    }
}
