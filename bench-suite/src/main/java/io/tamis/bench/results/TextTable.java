package io.tamis.bench.results;

import java.util.List;
import org.apache.commons.text.WordUtils;

/** Text for a terminal: aligned columns and wrapped paragraphs, with nothing in them that a terminal would obey. */
public final class TextTable {
    private static final int LINE_WIDTH = 110;

    private TextTable() {}

    /** Control characters become spaces, and our own few symbols become ASCII, which every console can show. */
    public static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")
                .replace(" µs", " us")
                .replace('×', 'x')
                .replace('–', '-');
    }

    /** Columns that hold figures are aligned to the right. The first line is the header. */
    public static String of(List<List<String>> lines) {
        int columns = lines.get(0).size();
        int[] widths = new int[columns];
        boolean[] figures = new boolean[columns];
        for (int i = 0; i < lines.size(); i++) {
            for (int column = 0; column < columns; column++) {
                String cell = plain(lines.get(i).get(column));
                widths[column] = Math.max(widths[column], cell.length());
                figures[column] |= column > 0 && i > 0 && cell.matches("[-+< ]*[0-9].*");
            }
        }
        StringBuilder out = new StringBuilder();
        for (List<String> line : lines) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < columns; column++) {
                String cell = plain(line.get(column));
                String padding = " ".repeat(widths[column] - cell.length());
                text.append("  ").append(figures[column] ? padding + cell : cell + padding);
            }
            out.append(text.toString().stripTrailing()).append('\n');
        }
        return out.toString();
    }

    /** Wraps at spaces; later lines are indented as far as the first line's lead. */
    public static String paragraph(String lead, String text) {
        String lineBreak = "\n" + " ".repeat(lead.length());
        return lead + WordUtils.wrap(plain(text), LINE_WIDTH - lead.length(), lineBreak, false) + "\n";
    }
}
