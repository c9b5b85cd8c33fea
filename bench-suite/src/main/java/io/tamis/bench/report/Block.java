package io.tamis.bench.report;

import java.util.List;
import java.util.Map;

/** A piece of the report. Every string in it is plain text. */
sealed interface Block {
    /** Level 2 opens a part of the report, level 3 a study. */
    record Heading(int level, String id, String text) implements Block {}

    record Paragraph(Tone tone, String text) implements Block {}

    record Bullets(Tone tone, List<String> items) implements Block {}

    /** Bullets that are shown on request. */
    record Details(String summary, List<String> items) implements Block {}

    /** Short labels, each with its text, in the map's order. */
    record Facts(Map<String, String> facts) implements Block {}

    /** Headline figures: the key is the caption. */
    record Figures(Map<String, String> figures) implements Block {}

    record Code(String text) implements Block {}

    record Chart(ChartData data) implements Block {}

    record Table(String title, List<String> header, List<List<Cell>> rows) implements Block {
        boolean isNumeric(int column) {
            return rows.stream().anyMatch(row -> row.get(column).tone() == Tone.NUMBER);
        }
    }

    /** A table's cell, with an optional second line in small type. */
    record Cell(Tone tone, String text, String detail) {
        static final Cell EMPTY = new Cell(Tone.QUIET, "–", "");

        static Cell of(Tone tone, String text) {
            return new Cell(tone, text, "");
        }
    }

    enum Tone {
        PLAIN,
        LEAD,
        QUIET,
        NUMBER,
        /** A variant's name, shown with its colour. */
        VARIANT,
        GOOD,
        MIXED,
        BAD
    }
}
