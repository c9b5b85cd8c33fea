package io.tamis.bench.compare.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.tamis.bench.compare.contender.Contender;
import io.tamis.bench.compare.run.Contenders;
import io.tamis.bench.compare.run.Keys;
import io.tamis.bench.compare.run.PlainRuns;
import io.tamis.bench.compare.run.Runner;
import io.tamis.bench.compare.run.Study;
import io.tamis.bench.report.Problems;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.StudyInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Runs one study at a small size and picks rows from it. */
final class Runs {
    static final Contenders INSTALLED = Contenders.installed(List.of());

    private Runs() {}

    static Results run(Study study, Keys keys, double targetFpr, List<Contender> contenders) {
        return PlainRuns.finish(new Runner(PlainRuns.settings(keys, targetFpr), INSTALLED, contenders, List.of(study)));
    }

    static List<Contender> named(String... names) {
        return Arrays.stream(names).map(INSTALLED::named).toList();
    }

    /** A run at 1% in which nothing may go wrong, and each of whose charts must have rows to draw. */
    static Results clean(Study study, long keys, String... variants) {
        Results results = run(study, Keys.generated(keys, 1), 0.01, named(variants));
        assertThat(Problems.of(results)).isEmpty();
        StudyInfo info = results.studies().get(0);
        assertThat(info.howToRead()).isNotBlank();
        assertThat(info.tables()).isNotEmpty();
        assertThat(info.charts()).isNotEmpty();
        for (ChartSpec chart : info.charts()) {
            assertThat(results.rows(study.name()))
                    .as(chart.title())
                    .anyMatch(row -> row.metric().equals(chart.metric()) && row.matches(chart.filter()));
        }
        return results;
    }

    static Measurement row(Results results, String variant, String metric, Map<String, Object> settings) {
        List<Measurement> rows = results.measurements().stream()
                .filter(row -> row.variant().equals(variant) && row.metric().equals(metric) && row.matches(settings))
                .toList();
        assertThat(rows).as("%s of %s at %s", metric, variant, settings).hasSize(1);
        return rows.get(0);
    }

    static double value(Results results, String variant, String metric, Map<String, Object> settings) {
        return row(results, variant, metric, settings).value();
    }
}
