package io.tamis.bench.lab.rules;

import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Selection;
import io.tamis.bench.results.Setting;
import io.tamis.bench.results.StudyName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A run's rows as a rule asks for them. A rule that asks for rows which aren't there is not tested. */
record Evidence(Results results) {
    static final class Missing extends RuntimeException {
        private static final long serialVersionUID = 1;

        Missing(String reason) {
            super(reason, null, false, false);
        }
    }

    /** May be empty. */
    Selection any(StudyName study, Metric metric) {
        return Selection.of(results, study, metric);
    }

    Selection of(StudyName study, Metric metric, String variant) {
        if (results.rows(study).isEmpty()) {
            throw new Missing("The " + study + " study did not run.");
        }
        Selection rows = any(study, metric).variant(variant);
        if (rows.rows().isEmpty()) {
            throw new Missing("The " + study + " study did not measure " + variant + ".");
        }
        return rows;
    }

    /** A variant's size at the run's keys and target. */
    Measurement size(String variant) {
        return need(of(StudyName.SPACE, Metric.BITS_PER_KEY, variant)
                .where(Parameter.SWEEP, Setting.BY_SIZE)
                .withLargest(Parameter.KEYS));
    }

    /** A row's value, to go into a sentence. */
    static String measured(Measurement row) {
        return Quantities.measured(row).replace("< ", "under ");
    }

    static Measurement need(Optional<Measurement> row) {
        return row.orElseThrow(() -> new Missing("This run lacks a measurement that the rule needs."));
    }

    /** In rising order of a numeric parameter; never empty. */
    static List<Measurement> by(Parameter parameter, Selection rows) {
        need(rows.first());
        return rows.rows().stream()
                .sorted(Comparator.comparingDouble(row -> row.number(parameter)))
                .toList();
    }
}
