package io.tamis.bench.report;

import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.report.Block.Tone;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report as GitHub-flavoured Markdown. */
final class MarkdownPage {
    /** Tells our README.md, which may be replaced, from anyone else's. */
    static final String FIRST_LINE = "<!-- Drawn by tamis from results.json. Edits will be overwritten. -->";

    private MarkdownPage() {}

    /** Shows those charts that {@code exported} accepts, from the folder of exported charts. */
    static String of(List<Block> blocks, Predicate<ChartData> exported) {
        StringBuilder out = new StringBuilder(FIRST_LINE + "\n\n# " + ReportOutline.TITLE + "\n\n");
        out.append("[report.html](report.html) is this page with interactive charts. Every row is in")
                .append(" [results.csv](results.csv) and [results.json](results.json).\n");
        for (Block block : blocks) {
            if (!(block instanceof Block.Chart chart) || exported.test(chart.data())) {
                out.append('\n').append(markdown(block)).append('\n');
            }
        }
        return out.toString();
    }

    private static String markdown(Block block) {
        if (block instanceof Block.Heading heading) {
            return "#".repeat(heading.level()) + " " + text(heading.text());
        } else if (block instanceof Block.Paragraph paragraph) {
            return toned(paragraph.tone(), lineStart(paragraph.text()));
        } else if (block instanceof Block.Bullets bullets) {
            return bullets(bullets.items());
        } else if (block instanceof Block.Details details) {
            return text(details.summary()) + ":\n\n" + bullets(details.items());
        } else if (block instanceof Block.Facts facts) {
            return facts(facts.facts());
        } else if (block instanceof Block.Figures figures) {
            return row(figures.figures().keySet().stream().map(MarkdownPage::text))
                    + "\n|" + "---|".repeat(figures.figures().size()) + "\n"
                    + row(figures.figures().values().stream().map(MarkdownPage::text));
        } else if (block instanceof Block.Code code) {
            String fence = "```";
            while (code.text().contains(fence)) {
                fence += "`";
            }
            return fence + "\n" + code.text() + "\n" + fence;
        } else if (block instanceof Block.Chart chart) {
            return "![" + text(chart.data().title()) + "](" + ReportFiles.exportName(chart.data()) + ")";
        }
        return table((Block.Table) block);
    }

    private static String bullets(List<String> items) {
        return items.stream().map(item -> "- " + lineStart(item)).collect(Collectors.joining("\n"));
    }

    private static String facts(Map<String, String> facts) {
        return facts.entrySet().stream()
                .map(fact -> "- **" + text(fact.getKey()) + ":** " + text(fact.getValue()))
                .collect(Collectors.joining("\n"));
    }

    private static String table(Block.Table table) {
        StringBuilder out = new StringBuilder(table.title().isEmpty() ? "" : "**" + text(table.title()) + "**\n\n");
        out.append(row(table.header().stream().map(MarkdownPage::text))).append('\n');
        out.append(row(IntStream.range(0, table.header().size()).mapToObj(i -> table.isNumeric(i) ? "--:" : "---")));
        table.rows().forEach(cells -> out.append('\n').append(row(cells.stream().map(MarkdownPage::cell))));
        return out.toString();
    }

    private static String cell(Cell cell) {
        return toned(cell.tone(), text(cell.text()))
                + (cell.detail().isEmpty() ? "" : " (" + text(cell.detail()) + ")");
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static String toned(Tone tone, String markdown) {
        return tone == Tone.LEAD || tone == Tone.BAD ? "**" + markdown + "**" : markdown;
    }

    /** At the start of a line, more characters have a meaning. */
    private static String lineStart(String plain) {
        return text(plain).replaceFirst("^[-+=]", "\\\\$0").replaceFirst("^(\\d+)([.)] )", "$1\\\\$2");
    }

    private static String text(String plain) {
        return plain.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")
                .strip()
                .replaceAll("[\\\\`*_\\[\\]|#~$]", "\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
