package io.tamis.cli.keys;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of a table's key column. */
final class Column {
    /**
     * A last row that no file holds. The parser lets a quote that is never closed swallow the rest of the file without
     * a word; then it swallows this too.
     */
    private static final String END_MARK = "(\0)";

    private final Source source;
    private final Table table;
    private final Notes notes;
    private final Iterator<CsvRecord> rows;
    private long line;
    private boolean ended;

    Column(Lines lines, Source source, Table table, Notes notes) {
        this.source = source;
        this.table = table;
        this.notes = notes;
        this.rows = table.dialect()
                .parser()
                .ofCsvRecord(new LineFeed(lines, table.headerLine()))
                .iterator();
    }

    /** The next cell, which may be empty, or null at the end. */
    @Nullable
    String next() throws IOException {
        while (!ended) {
            List<String> fields = nextRow();
            String last = fields.get(fields.size() - 1);
            if (last.endsWith(END_MARK)) {
                if (!last.equals(END_MARK)) {
                    throw badQuotes(line);
                }
                ended = true;
            } else if (line > table.headerLine() && hasValueFrom(0, fields)) {
                check(fields);
                if (table.column() < fields.size()) {
                    return fields.get(table.column());
                }
                notes.add(Notes.Kind.SHORT_ROW, line);
            }
        }
        return null;
    }

    private void check(List<String> fields) throws IOException {
        if (hasValueFrom(table.width(), fields)) {
            if (table.width() == 1) {
                throw source.problem(
                        line,
                        "the row has several fields, but the table has one column. Give --lines if each whole line is"
                                + " a key, or --column 1 for the first field.");
            }
            notes.add(Notes.Kind.LONG_ROW, line);
        }
        for (String field : fields) {
            if (field.indexOf('\n') >= 0) {
                notes.add(Notes.Kind.LINE_BREAK, line);
                return;
            }
        }
    }

    private static boolean hasValueFrom(int from, List<String> fields) {
        for (int i = from; i < fields.size(); i++) {
            if (!fields.get(i).isBlank()) {
                return true;
            }
        }
        return false;
    }

    private List<String> nextRow() throws IOException {
        try {
            CsvRecord row = rows.next();
            line = row.getStartingLineNumber();
            return row.getFields();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof UncheckedIOException output) {
                throw output;
            }
            String where = String.valueOf(e.getMessage()).replaceFirst("(?s).*?line (\\d+).*", "$1");
            throw badQuotes(where.matches("\\d+") ? Long.parseLong(where) : line + 1);
        }
    }

    private IOException badQuotes(long where) {
        return source.problem(
                where,
                "a quote is not closed at the end of its field. Mend it, or give --no-quotes if quotes are ordinary"
                        + " characters in this file.");
    }

    long line() {
        return line;
    }

    /** Hands the checked lines to the parser, one at a time. */
    private static final class LineFeed extends Reader {
        private final Lines lines;
        private final long headerLine;
        private String pending = "";
        private int taken;
        private boolean ended;

        LineFeed(Lines lines, long headerLine) {
            this.lines = lines;
            this.headerLine = headerLine;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (taken == pending.length()) {
                if (ended) {
                    return -1;
                }
                ended = !lines.next();
                // A title need not be valid CSV.
                pending = ended ? END_MARK : lines.number() < headerLine ? "\n" : lines.text() + "\n";
                taken = 0;
            }
            int count = Math.min(length, pending.length() - taken);
            pending.getChars(taken, taken + count, buffer, offset);
            taken += count;
            return count;
        }

        @Override
        public void close() {
            // The key reader owns the source.
        }
    }
}
