package io.tamis.bench.plan;

import io.tamis.bench.results.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Advice for the terminal: the answer first, then the reasons, the ranking and the code. */
final class AdviceText {
    private AdviceText() {}

    static String of(Advice advice, String version, boolean explain) {
        StringBuilder out = new StringBuilder(TextTable.paragraph("", advice.workload()));

        out.append('\n').append(verdict(advice));
        if (explain) {
            out.append("\nThe arithmetic:\n");
            List<String> steps = Explanation.of(advice);
            for (int i = 0; i < steps.size(); i++) {
                out.append(TextTable.paragraph((i < 9 ? "  " : " ") + (i + 1) + ". ", steps.get(i)));
            }
        }
        if (advice.recommendsAFilter()) {
            out.append("\nTo use it:\n");
            advice.code(version).forEach(code -> out.append('\n').append(indented(code)));
        }
        return out.toString();
    }

    static String verdict(Advice advice) {
        StringBuilder out = new StringBuilder(TextTable.paragraph("", advice.headline()));
        advice.reasons().forEach((label, text) -> out.append(TextTable.paragraph("  " + label + ": ", text)));
        CandidateTable table = advice.table(Integer.MAX_VALUE);
        if (!table.rows().isEmpty()) {
            List<List<String>> lines = new ArrayList<>(List.of(table.header()));
            table.rows()
                    .forEach(row -> lines.add(row.stream().map(AdviceText::cell).toList()));
            out.append('\n').append(TextTable.of(lines)).append('\n').append(TextTable.paragraph("", table.footnote()));
        }
        advice.notes().forEach(note -> out.append('\n').append(TextTable.paragraph("Note: ", note)));
        return out.toString();
    }

    private static String cell(CandidateTable.Figure figure) {
        return figure.interval().isEmpty() ? figure.text() : figure.text() + " (" + figure.interval() + ")";
    }

    private static String indented(String text) {
        return text.lines()
                .map(line -> (line.isEmpty() ? "" : "  ") + TextTable.plain(line) + "\n")
                .collect(Collectors.joining());
    }
}
