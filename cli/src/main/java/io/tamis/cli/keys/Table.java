package io.tamis.cli.keys;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Text;
import io.tamis.cli.keys.Sample.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where in a table the keys are, as found from its first lines.
 *
 * @param columns counted from 0
 * @param headerLine rows up to this line give no keys; 0 if all do
 * @param hasHeader whether that line names the columns
 * @param width the number of columns that a row should not exceed
 */
record Table(
        Dialect dialect, boolean quotesEveryRow, List<Integer> columns, long headerLine, boolean hasHeader, int width) {
    /** Of two that fit alike the earlier wins, as the less likely to be part of a value. */
    private static final String DELIMITERS = "\t;,";

    /** Excel's way to name the delimiter, on a line of its own at the top. */
    private static final String SEPARATOR_LINE = "(?i)\"?sep=(.)\"?";

    /** Returns null for a file of plain lines. */
    static @Nullable Table detect(Lines source, KeyFileOptions options, Notes notes) throws IOException {
        Source file = source.source;
        boolean declared = !options.columns.isEmpty() || options.delimiter != null || file.isNamedAsTable();
        List<String> lines = source.sample(line -> declared || hasDelimiter(line));
        if (!declared && lines.stream().noneMatch(Table::hasDelimiter)) {
            return null;
        }
        String delimiters = options.delimiter == null ? DELIMITERS : options.delimiter.toString();
        long separatorLine = 0;
        if (declared && !lines.isEmpty() && lines.get(0).matches(SEPARATOR_LINE)) {
            if (options.delimiter == null) {
                delimiters = lines.get(0).replaceFirst(SEPARATOR_LINE, "$1");
            }
            lines.set(0, "");
            separatorLine = 1;
        }
        if (!declared) {
            lines.replaceAll(KeyReader::trim);
        }
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < delimiters.length(); i++) {
            samples.add(Sample.of(lines, new Dialect(delimiters.charAt(i), options.quotes())));
        }
        samples.sort(Comparator.comparingLong((Sample sample) -> -sample.evenRows())
                .thenComparingLong(sample -> -sample.rows().size())
                .thenComparingLong(sample -> sample.width() == 1 ? sample.splitRows() : 0));
        Sample best = samples.get(0);

        if (options.columns.isEmpty()) {
            if (declared ? best.width() > 1 : best.evenRows() >= 2 && best.evenRows() * 2 > best.rowsWithoutRemarks()) {
                throw misfit(
                        file,
                        lines,
                        "is a table with the columns " + best.listColumns()
                                + ". Pick one with --column NAME or --column NUMBER, or give --lines if each whole line is a key.");
            }
            if (!declared) {
                return null;
            }
        }
        List<String> wanted = options.columns.isEmpty() ? List.of("1") : options.columns;
        int widest =
                best.rows().stream().mapToInt(row -> row.cells().size()).max().orElse(Integer.MAX_VALUE);
        List<String> names = wanted.stream()
                .filter(column -> number(column) < 1 || number(column) > widest)
                .toList();
        if (!names.isEmpty() && !best.rows().isEmpty()) {
            Table table = byName(wanted, names, samples, file, notes);
            if (table != null) {
                return table;
            }
            throw misfit(
                    file,
                    lines,
                    "has no column " + names.stream().map(Text::quote).collect(joining(" beside "))
                            + ". Its columns are " + best.listColumns()
                            + ". Give one's name or number, or --delimiter if they are split wrongly.");
        }
        List<Integer> columns =
                wanted.stream().map(column -> Math.max(0, number(column) - 1)).toList();
        if (options.header && !best.rows().isEmpty()) {
            return below(best.header(columns.get(0)), columns, best, notes);
        }
        best.firstValue(columns.get(0))
                .ifPresent(value -> notes.print("the first row is taken as data, so " + Text.quote(value)
                        + " is a key. If it is a name, give --header."));
        int width = options.columns.isEmpty() || best.rows().isEmpty() ? 1 : Integer.MAX_VALUE;
        return new Table(best.dialect(), best.quotesEveryRow(), columns, separatorLine, false, width);
    }

    private static boolean hasDelimiter(String line) {
        return line.strip().chars().anyMatch(character -> DELIMITERS.indexOf(character) >= 0);
    }

    /** Other formats split into columns too, and are better refused under their own name. */
    private static IOException misfit(Source file, List<String> lines, String what) throws IOException {
        OtherFormats formats = new OtherFormats(file, true, "--lines");
        for (String line : lines) {
            formats.judge(KeyReader.trim(line));
        }
        formats.conclude();
        return new IOException(file.name() + " " + what);
    }

    private static @Nullable Table byName(
            List<String> wanted, List<String> names, List<Sample> samples, Source file, Notes notes)
            throws IOException {
        // A title may spell a name too, so a row as wide as the table comes before any other.
        for (boolean fullWidthOnly : new boolean[] {true, false}) {
            for (Sample sample : samples) {
                for (Row header : sample.headersWith(names)) {
                    if (!fullWidthOnly || header.cells().size() >= sample.width()) {
                        return below(header, indexes(wanted, names, header, file), sample, notes);
                    }
                }
            }
        }
        return null;
    }

    private static List<Integer> indexes(List<String> wanted, List<String> names, Row header, Source file)
            throws IOException {
        List<Integer> indexes = new ArrayList<>();
        for (String column : wanted) {
            List<Integer> found = names.contains(column) ? header.find(column) : List.of(number(column) - 1);
            if (found.size() > 1) {
                throw file.problem(
                        header.line(),
                        "columns " + (found.get(0) + 1) + " and " + (found.get(1) + 1) + " are both named "
                                + Text.quote(column) + ". Give the number, with --header.");
            }
            indexes.add(found.get(0));
        }
        return indexes;
    }

    private static Table below(Row header, List<Integer> columns, Sample sample, Notes notes) {
        int above = sample.rows().indexOf(header);
        if (above > 0) {
            notes.print("the header is taken to be line " + header.line() + ", which starts with "
                    + Text.quote(header.cells().get(0)) + ", so no key comes from " + Text.count(above, "row")
                    + " above it.");
        }
        int width = header.isCount() && sample.splitRows() > 0
                ? Integer.MAX_VALUE
                : header.cells().size();
        return new Table(sample.dialect(), sample.quotesEveryRow(), columns, header.line(), true, width);
    }

    /** Returns 0 for what is no number. */
    static int number(String column) {
        return column.matches("\\d{1,6}") ? Integer.parseInt(column) : 0;
    }
}
