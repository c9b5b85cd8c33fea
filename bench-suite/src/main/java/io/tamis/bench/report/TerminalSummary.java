package io.tamis.bench.report;

import io.tamis.bench.plan.Advice;
import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.StudyInfo;
import io.tamis.bench.results.TableSpec;
import io.tamis.bench.results.TextTable;
import java.util.ArrayList;
import java.util.List;

/** The few lines that a run prints: the key figures, then the verdict in words. */
public final class TerminalSummary {
    private TerminalSummary() {}

    public static String of(Report report) {
        Results results = report.results;
        StringBuilder out = new StringBuilder(TextTable.paragraph("", ReportOutline.setting(results))).append('\n');
        Overview overview = new Overview(report);
        out.append(overview.hasSizes() ? table(overview.figuresOnly()) : studyTables(results));
        Pairs.warning(results)
                .ifPresent(warning ->
                        out.append(TextTable.paragraph("! ", warning)).append('\n'));
        out.append(report.advice.map(Advice::verdict).orElse(TextTable.paragraph("", Summary.NO_ADVICE)));
        out.append('\n');
        Problems.of(results).forEach(problem -> out.append(TextTable.paragraph("  ! ", problem)));
        return out.append(TextTable.paragraph("", Problems.verdict(results))).toString();
    }

    /** The measurements that differ from the baseline's by more than their intervals. */
    public static String changes(Results baseline, Results results) {
        Changes changes = new Changes(baseline, results);
        StringBuilder out = new StringBuilder(table(changes.table()));
        Pairs.warning(results).ifPresent(warning -> out.append(TextTable.paragraph("! ", warning)));
        changes.summary().forEach(sentence -> out.append(TextTable.paragraph("", sentence)));
        return out.toString();
    }

    /** What a run shows that has no sizes to rank the variants by, such as one of scenarios alone. */
    private static String studyTables(Results results) {
        StringBuilder out = new StringBuilder();
        for (StudyInfo study : results.studies()) {
            for (TableSpec spec : study.tables()) {
                StudyTables.draw(spec, results.rows(study))
                        .ifPresent(
                                table -> out.append(TextTable.paragraph("", study.title() + ". " + table.title() + ":"))
                                        .append(table(table)));
            }
        }
        return out.toString();
    }

    private static String table(Block.Table table) {
        if (table.rows().isEmpty()) {
            return "";
        }
        List<List<String>> lines = new ArrayList<>(List.of(table.header()));
        table.rows()
                .forEach(
                        row -> lines.add(row.stream().map(TerminalSummary::cell).toList()));
        return TextTable.of(lines) + "\n";
    }

    private static String cell(Cell cell) {
        return cell.detail().isEmpty() ? cell.text() : cell.text() + " (" + cell.detail() + ")";
    }
}
