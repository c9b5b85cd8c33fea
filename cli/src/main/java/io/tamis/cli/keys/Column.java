package io.tamis.cli.keys;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of a table's key columns. */
final class Column extends Layout {
    /**
     * A last row that no file holds. The parser lets a quote that is never closed swallow the rest of the file without
     * a word; then it swallows this too.
     */
    private static final String END_MARK = "(\0)";

    private final Table table;
    private final Rows printed;
    private final Notes notes;
    private final Iterator<CsvRecord> rows;
    private final Slice row = new Slice();
    private final ByteArrayOutputStream rowBytes = new ByteArrayOutputStream();

    /** The first line of the row that is being read, or 0 until the parser has taken one. */
    private long line;

    private boolean ended;

    Column(Lines lines, Table table, Rows printed, Notes notes) {
        super(lines);
        this.table = table;
        this.printed = printed;
        this.notes = notes;
        this.rows = table.dialect().parser().ofCsvRecord(new LineFeed()).iterator();
    }

    @Override
    String @Nullable [] next() throws IOException {
        while (!ended) {
            List<String> fields = nextRow();
            String last = fields.get(fields.size() - 1);
            if (last.endsWith(END_MARK)) {
                if (!last.equals(END_MARK)) {
                    throw badQuotes();
                }
                ended = true;
            } else if (line == table.headerLine() && table.hasHeader()) {
                printed.header(row(), table.dialect().delimiter() + fields.toString(), lines.source);
            } else if (line > table.headerLine()) {
                return hasValueFrom(0, fields) ? keyOf(fields) : new String[0];
            }
        }
        return null;
    }

    private String[] keyOf(List<String> fields) throws IOException {
        if (hasValueFrom(table.width(), fields)) {
            if (table.width() == 1) {
                throw problem(
                        "the row has several fields, but the table has one column. Give --lines if each whole line is"
                                + " a key, or --column 1 for the first field.");
            }
            notes.add(Notes.Kind.LONG_ROW, line, "");
        }
        for (String field : fields) {
            if (field.indexOf('\n') >= 0) {
                if (table.dialect().quotes() == Dialect.Quotes.LOOSE) {
                    throw badQuotes();
                }
                notes.add(Notes.Kind.LINE_BREAK, line, "");
                break;
            }
        }
        String[] key = new String[table.columns().size()];
        for (int i = 0; i < key.length; i++) {
            int column = table.columns().get(i);
            key[i] = column < fields.size() ? fields.get(column) : "";
        }
        return key;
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
        line = 0;
        rowBytes.reset();
        try {
            return rows.next().getFields();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            // The parser also wraps whatever the command throws while it answers earlier rows.
            if (e.getCause() instanceof RuntimeException own && !(own instanceof CsvParseException)) {
                throw own;
            }
            throw badQuotes();
        }
    }

    private IOException badQuotes() {
        String loose = "--loose-quotes if the quotes inside this file's fields are not doubled";
        String none = "--no-quotes if no field of this file is meant to be quoted";
        String cure = table.dialect().quotes() == Dialect.Quotes.LOOSE
                ? ""
                : ", or give " + (table.quotesEveryRow() ? loose : loose + ", or " + none);
        return problem("a quote is not closed at the end of its field. Mend it" + cure + ".");
    }

    @Override
    long line() {
        return line;
    }

    @Override
    Slice row() {
        return row.set(rowBytes.toByteArray());
    }

    /** Hands the checked lines to the parser. It gets one at a time, so those that it has taken make up its row. */
    private final class LineFeed extends Reader {
        private String pending = "";
        private int taken;
        private boolean drained;

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (taken == pending.length()) {
                if (drained) {
                    return -1;
                }
                drained = !lines.next();
                pending = drained ? END_MARK : takeLine() + "\n";
                taken = 0;
            }
            int count = Math.min(length, pending.length() - taken);
            pending.getChars(taken, taken + count, buffer, offset);
            taken += count;
            return count;
        }

        private String takeLine() {
            // A title need not be valid CSV. Where it is printed, that is as a part of the header.
            boolean isTitle = lines.number() < table.headerLine();
            String text = isTitle ? "" : table.dialect().prepare(lines.text());
            if (line == 0 && !text.isEmpty()) {
                line = lines.number();
            }
            if (isTitle ? printed.passesAll() && !lines.isComment() : line != 0 && printed.areWanted()) {
                Slice whole = lines.whole();
                rowBytes.write(whole.bytes, whole.start, whole.length());
            }
            return text;
        }

        @Override
        public void close() {
            // The key reader owns the source.
        }
    }
}
