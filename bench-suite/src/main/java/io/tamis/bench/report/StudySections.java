package io.tamis.bench.report;

import io.tamis.bench.report.Block.Tone;
import io.tamis.bench.results.ChartSpec;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.Skipped;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.TableSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** One section for each study: its question, charts, tables, and who could not take part. */
final class StudySections {
    private static final int LONGEST_ID = 70;

    private final Results results;
    private final StudyCharts charts;
    /** Taken, to begin with by the other parts of the report. */
    private final Set<String> ids = new HashSet<>(Set.of(
            "",
            "side-by-side",
            "other-libraries",
            "rules",
            "run",
            "findings",
            "rivals",
            "changes",
            "summary",
            "calculator",
            "studies"));

    StudySections(Results results, Palette palette) {
        this.results = results;
        this.charts = new StudyCharts(results, palette);
    }

    List<ReportOutline.Section> sections() {
        List<ReportOutline.Section> sections = new ArrayList<>();
        for (StudyInfo study : results.studies()) {
            List<Block> blocks = new ArrayList<>();
            blocks.add(new Block.Paragraph(Tone.PLAIN, study.howToRead()));
            for (ChartSpec spec : study.charts()) {
                String id = id(study.name() + " " + (study.charts().indexOf(spec) + 1));
                charts.draw(id, study, spec).forEach(chart -> blocks.add(new Block.Chart(chart)));
            }
            List<Measurement> rows = results.rows(study);
            for (TableSpec spec : study.tables()) {
                StudyTables.draw(spec, rows).ifPresent(blocks::add);
            }
            blocks.add(new Block.Bullets(Tone.QUIET, study.notes()));
            blocks.add(new Block.Bullets(Tone.BAD, absences(study.name(), true)));
            blocks.add(new Block.Details("Left out, and why", absences(study.name(), false)));
            sections.add(new ReportOutline.Section(id(study.name()), study.title(), study.question(), false, blocks));
        }
        return sections;
    }

    /** Variants that share a reason share a line. */
    private List<String> absences(String study, boolean failed) {
        Map<String, Set<String>> byReason = new LinkedHashMap<>();
        for (Skipped skipped : results.skipped()) {
            if (skipped.study().equals(study) && skipped.failed() == failed) {
                byReason.computeIfAbsent(skipped.reason(), reason -> new LinkedHashSet<>())
                        .add(skipped.variant());
            }
        }
        return byReason.entrySet().stream()
                .map(entry -> String.join(", ", entry.getValue()) + (failed ? " failed: " : ": ") + entry.getKey())
                .toList();
    }

    /** Unique, and safe as a file name and in a link. */
    private String id(String words) {
        String slug = words.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String id = slug.substring(0, Math.min(slug.length(), LONGEST_ID));
        while (!ids.add(id)) {
            id += "x";
        }
        return id;
    }
}
