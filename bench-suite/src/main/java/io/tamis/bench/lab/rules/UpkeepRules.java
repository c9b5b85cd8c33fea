package io.tamis.bench.lab.rules;

import static io.tamis.bench.lab.rules.Evidence.by;
import static io.tamis.bench.lab.rules.Evidence.measured;
import static io.tamis.bench.lab.rules.Evidence.need;
import static io.tamis.bench.results.Quantities.number;
import static io.tamis.bench.results.Selection.isBelow;
import static io.tamis.bench.results.Selection.value;

import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Ruling;
import io.tamis.bench.results.StudyName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Rules about what happens to a filter in use. */
final class UpkeepRules {

    private UpkeepRules() {}

    static Ruling overfilling(Evidence evidence) {
        List<Measurement> rates = by(Parameter.LOAD, evidence.of(StudyName.FAILURE, Metric.FPR, "bloom"));
        if (!rates.get(0).has(Parameter.TARGET_FPR, 0.01)) {
            return Ruling.untested("The rule is about a filter planned for 1%, and this run has another target.");
        }
        String refusing = evidence.any(StudyName.FAILURE, Metric.LOAD_AT_FIRST_REFUSAL).rows().stream()
                .filter(row -> evidence.results().isOf(ContenderInfo.Kind.TAMIS, row))
                .map(Measurement::variant)
                .collect(Collectors.joining(", "));
        String words = "A Bloom filter gives "
                + rates.stream()
                        .map(row -> measured(row) + " at " + number(row.number(Parameter.LOAD)) + "×")
                        .collect(Collectors.joining(", "))
                + " its plan." + (refusing.isEmpty() ? "" : " These refuse adds instead: " + refusing + ".");
        return loadAt(rates, 0.2)
                .map(from -> Ruling.onlyWhen(
                        "a Bloom filter has about " + from
                                + loadAt(rates, 0.5).map(to -> " to " + to).orElse(" or more") + " times its keys",
                        words))
                .orElse(Ruling.holdsIf(false, words));
    }

    /** Interpolates between the measured loads. */
    private static Optional<String> loadAt(List<Measurement> rates, double rate) {
        for (int i = 1; i < rates.size(); i++) {
            Measurement before = rates.get(i - 1);
            Measurement after = rates.get(i);
            if (value(before) < rate && rate <= value(after)) {
                double share = (rate - value(before)) / (value(after) - value(before));
                double load = before.number(Parameter.LOAD)
                        + share * (after.number(Parameter.LOAD) - before.number(Parameter.LOAD));
                return Optional.of(String.format(Locale.ROOT, "%.1f", load));
            }
        }
        return Optional.empty();
    }

    static Ruling drift(Evidence evidence) {
        List<Measurement> rates = by(Parameter.TURNOVER, evidence.of(StudyName.STALENESS, Metric.FPR, "bloom"));
        Measurement fresh = rates.get(0);
        Measurement stale = rates.get(rates.size() - 1);
        String deleting = evidence.any(StudyName.STALENESS, Metric.PEAK_FPR)
                .where(Parameter.UPKEEP, "deletes")
                .highest()
                .map(row -> " Filters that delete need no rebuild: the worst ends at " + measured(row) + ".")
                .orElse("");
        return Ruling.holdsIf(
                isBelow(fresh, stale),
                "A Bloom filter goes from " + measured(fresh) + " to " + measured(stale) + " while the set is replaced "
                        + number(stale.number(Parameter.TURNOVER)) + " times." + deleting);
    }

    static Ruling unsynchronized(Evidence evidence) {
        Measurement lost = need(evidence.of(StudyName.THREADS, Metric.KEYS_LOST, "unsynchronized")
                .first());
        Measurement added = need(evidence.of(StudyName.THREADS, Metric.KEYS_ADDED, "unsynchronized")
                .first());
        String words = number(lost.number(Parameter.THREADS)) + " threads lost " + measured(lost) + " of "
                + measured(added) + " keys.";
        // A race that did not happen proves nothing.
        return value(lost) > 0 ? Ruling.holdsIf(true, words) : Ruling.untested(words + " They never collided.");
    }
}
