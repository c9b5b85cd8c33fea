package io.tamis.bench.report;

import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.ContenderInfo;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Metric;
import io.tamis.bench.results.Needs;
import io.tamis.bench.results.Parameter;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.StudyName;
import io.tamis.bench.results.TableSpec;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Made-up results with every kind of chart, in which the user's names are hostile to every format. */
final class SampleResults {
    static final String MARKUP = "<b>x";
    static final String FORMULA = "=1+1";
    static final String PUNCTUATION = "a|'\",</script>\u001b[2J{b}";

    private SampleResults() {}

    static Results create() {
        List<ContenderInfo> contenders = new ArrayList<>();
        List<Measurement> rows = new ArrayList<>();
        for (String name : List.of(MARKUP, FORMULA, PUNCTUATION)) {
            int rank = contenders.size();
            contenders.add(new ContenderInfo(name, name, ContenderInfo.Kind.TAMIS, name, List.of(ContenderInfo.ADD)));
            for (double target : new double[] {0.1, 0.01, 1e-4, 1e-6}) {
                Map<String, Object> at = Map.of("keys", 1000, "targetFpr", target, "fill", 1.0, "note", FORMULA);
                Measurement rate = Measurement.of(StudyName.ACCURACY, name, Metric.FPR)
                        .with(at)
                        .modelled(target);
                rows.add((target < 1e-5 ? rate.measured(0, 0, 4e-6) : rate.measured(target, target * 0.9, target * 1.1))
                        .judged(Verdicts.AGREES));
                rows.add(Measurement.of(StudyName.SPACE, name, Metric.BITS_PER_KEY)
                        .with(at)
                        .measured(rank - Math.log(target) * 2));
            }
        }
        StudyInfo space = StudyInfo.of(StudyName.SPACE, "Space", "How large?", "Lower is better.")
                .note("The keys of " + MARKUP + " are too few.")
                .chart(ChartSpec.bars("Bits", Metric.BITS_PER_KEY).seriesBy(Parameter.TARGET_FPR))
                .table(TableSpec.of("Bits a key")
                        .column("Bits", Metric.BITS_PER_KEY)
                        .across(Parameter.TARGET_FPR));
        StudyInfo accuracy = StudyInfo.of(StudyName.ACCURACY, "Accuracy", "How often wrong?", "Symbols lie on lines.")
                .chart(ChartSpec.lines("Rates", Metric.FPR, Parameter.TARGET_FPR)
                        .logX()
                        .logY()
                        .withModel())
                .chart(ChartSpec.lines("Matches no row", Metric.HIT_RATE, Parameter.TARGET_FPR))
                .table(TableSpec.of("Rates")
                        .alsoBy(Parameter.TARGET_FPR)
                        .column("Measured", Metric.FPR)
                        .model("Model", Metric.FPR)
                        .verdict("Verdict", Metric.FPR));
        return new Results(
                Results.SCHEMA,
                "tamis compare --keys '" + MARKUP + "' ```",
                Map.of("kernel", "scalar"),
                Map.of(Results.SOURCE, MARKUP, Results.DISTINCT_KEYS, 1000, Results.TARGET_FPR, 0.01),
                Needs.NONE,
                contenders,
                List.of(space, accuracy),
                rows,
                List.of(Skipped.because("space", MARKUP, "it has no " + MARKUP)));
    }

    static Results with(List<Measurement> rows, List<Skipped> skipped) {
        Results sample = create();
        return new Results(
                sample.schema(),
                sample.command(),
                sample.environment(),
                sample.input(),
                sample.needs(),
                sample.contenders(),
                sample.studies(),
                rows,
                skipped);
    }
}
