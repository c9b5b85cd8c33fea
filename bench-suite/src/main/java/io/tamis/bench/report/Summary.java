package io.tamis.bench.report;

import io.tamis.bench.plan.Advice;
import io.tamis.bench.plan.CandidateTable;
import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.report.Block.Tone;
import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one page that a team decides by: {@code summary.md}, and the first sheet of the report. */
final class Summary {
    static final String TITLE = "Which membership filter to use";
    static final String NO_ADVICE = "There is no recommendation, which needs the space, accuracy or speed study.";

    private static final int MOST_WORDS = 600;
    private static final int MOST_ROWS = 5;
    private static final int FEWEST_ROWS = 2;

    /** The reads, the case against any filter, that for the choice, its cost, its risks and the runner-up. */
    private static final int FEWEST_REASONS = 6;

    private Summary() {}

    /** If the page would be too long, it loses the table's last rows and then the last reasons. */
    static List<Block> of(Report report) {
        List<Block> blocks = new ArrayList<>(warnings(report.results));
        Advice advice = report.advice.orElse(null);
        if (advice == null) {
            blocks.add(new Block.Paragraph(Tone.PLAIN, NO_ADVICE));
            return blocks;
        }
        Map<String, String> reasons = advice.reasons();
        int rows = MOST_ROWS;
        int kept = reasons.size();
        while (true) {
            List<Block> page = new ArrayList<>(blocks);
            page.addAll(page(report, advice, first(reasons, kept), rows));
            if (words(page) <= MOST_WORDS || (rows == FEWEST_ROWS && kept <= FEWEST_REASONS)) {
                return page;
            } else if (rows > FEWEST_ROWS + 1 || kept <= FEWEST_REASONS) {
                rows--;
            } else {
                kept--;
            }
        }
    }

    /** What a reader must know before believing anything else. */
    static List<Block> warnings(Results results) {
        List<Block> blocks = new ArrayList<>();
        Pairs.warning(results).ifPresent(warning -> blocks.add(new Block.Paragraph(Tone.BAD, warning)));
        if (!Problems.of(results).isEmpty() || results.isUnfinished()) {
            blocks.add(new Block.Paragraph(Tone.BAD, Problems.verdict(results)));
        }
        return blocks;
    }

    static Block.Table table(CandidateTable table, boolean ofVariants) {
        List<List<Cell>> rows = new ArrayList<>();
        for (List<CandidateTable.Figure> row : table.rows()) {
            List<Cell> cells = new ArrayList<>();
            for (CandidateTable.Figure figure : row) {
                boolean number = !cells.isEmpty() && figure.text().matches("\\d.*");
                Tone tone = cells.isEmpty() && ofVariants ? Tone.VARIANT : number ? Tone.NUMBER : Tone.PLAIN;
                cells.add(new Cell(tone, figure.text(), figure.interval()));
            }
            rows.add(cells);
        }
        return new Block.Table("", table.header(), rows);
    }

    private static List<Block> page(Report report, Advice advice, Map<String, String> reasons, int rows) {
        CandidateTable table = advice.table(rows);
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Paragraph(Tone.PLAIN, advice.workload()),
                new Block.Paragraph(Tone.LEAD, advice.headline()),
                new Block.Facts(reasons),
                table(table, true),
                new Block.Paragraph(Tone.QUIET, table.footnote()),
                new Block.Bullets(Tone.PLAIN, advice.notes())));
        List<String> code = advice.code(report.version());
        if (!code.isEmpty()) {
            blocks.add(new Block.Code("xml", code.get(0)));
            blocks.add(new Block.Code("java", code.get(1)));
        }
        return blocks;
    }

    private static Map<String, String> first(Map<String, String> reasons, int count) {
        Map<String, String> first = new LinkedHashMap<>();
        reasons.entrySet().stream().limit(count).forEach(reason -> first.put(reason.getKey(), reason.getValue()));
        return first;
    }

    /** As {@code wc -w} counts them, which is the strictest way. */
    private static int words(List<Block> page) {
        return MarkdownPage.of(TITLE, page, "", chart -> false).split("\\s+", 0).length;
    }
}
