package io.tamis.cli.keys;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.tamis.cli.console.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The first rows of a file as one dialect splits them, without blank ones. {@code width} is the commonest one. */
record Sample(Dialect dialect, List<Row> rows, int width, boolean quotesEveryRow) {
    private static final int MAX_ROWS_ABOVE_HEADER = 30;
    private static final int MAX_LISTED_COLUMNS = 40;

    /** Cells are trimmed. */
    record Row(long line, List<String> cells) {
        boolean isFull(int width) {
            return cells.stream().filter(cell -> !cell.isEmpty()).count() >= width;
        }

        boolean isRemark() {
            return cells.get(0).startsWith("#");
        }

        /** A lone number is no title: word lists start with their length. */
        boolean isCount() {
            return cells.size() == 1 && cells.get(0).matches("\\d+");
        }

        /** The indexes of the cells with this name: spelled exactly, or else in another case or spacing. */
        List<Integer> find(String name) {
            List<Integer> exact = find(name, KeyReader::trim);
            return exact.isEmpty() ? find(name, Row::fold) : exact;
        }

        private List<Integer> find(String name, UnaryOperator<String> form) {
            String wanted = form.apply(name);
            return IntStream.range(0, cells.size())
                    .filter(i -> form.apply(cells.get(i)).equals(wanted))
                    .boxed()
                    .toList();
        }

        private static String fold(String name) {
            return Normalizer.normalize(KeyReader.trim(name), Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("\\s+", " ");
        }
    }

    static Sample of(List<String> lines, Dialect dialect) {
        List<Row> rows = new ArrayList<>();
        try {
            for (CsvRecord row : dialect.parser()
                    .ofCsvRecord(lines.stream().map(dialect::prepare).collect(joining("\n")))) {
                List<String> cells =
                        row.getFields().stream().map(KeyReader::trim).toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows.add(new Row(row.getStartingLineNumber(), cells));
                }
            }
        } catch (CsvParseException notThisDialect) {
            // The rows so far count. If the dialect is chosen all the same, reading reports the line.
        }
        int width = rows.stream()
                .filter(row -> !row.isRemark())
                .collect(groupingBy(row -> row.cells().size(), counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(1);
        return new Sample(dialect, rows, width, lines.stream().allMatch(line -> line.isBlank() || line.contains("\"")));
    }

    /** How many rows have the same number of columns, if that is more than one. */
    long evenRows() {
        return width == 1
                ? 0
                : rows.stream().filter(row -> row.cells().size() == width).count();
    }

    long splitRows() {
        return rows.stream().filter(row -> row.cells().size() > 1).count();
    }

    long rowsWithoutRemarks() {
        return rows.stream().filter(row -> !row.isRemark()).count();
    }

    /** The first row that is no title. In doubt it is an earlier one, since what stands above it gives no keys. */
    Row firstTableRow() {
        return rows.stream()
                .limit(MAX_ROWS_ABOVE_HEADER)
                .filter(row -> row.cells().size() >= width - 1
                        && (width == 1 || row.cells().stream().skip(1).anyMatch(cell -> !cell.isEmpty())))
                .findFirst()
                .orElse(rows.get(0));
    }

    /** The row that {@code --header} means, where no name points at one. */
    Row header(int column) {
        return column == 0 && rows.get(0).isCount() ? rows.get(0) : firstTableRow();
    }

    /** The topmost cell of a column that is not empty. */
    Optional<String> firstValue(int column) {
        return rows.stream()
                .filter(row -> column < row.cells().size())
                .map(row -> row.cells().get(column))
                .filter(cell -> !cell.isEmpty())
                .findFirst();
    }

    /** The rows that could be a header with these names, from the top. */
    List<Row> headersWith(List<String> names) {
        return IntStream.range(0, Math.min(rows.size(), MAX_ROWS_ABOVE_HEADER))
                .filter(i -> !followsData(i))
                .mapToObj(rows::get)
                .filter(row -> names.stream().noneMatch(name -> row.find(name).isEmpty()))
                .toList();
    }

    /** One full row above a header may be a title or group names. Two, with no gap, are data. */
    private boolean followsData(int index) {
        int fullRows = 0;
        for (int i = index - 1;
                i >= 0 && rows.get(i).line() + 1 == rows.get(i + 1).line();
                i--) {
            if (rows.get(i).isFull(width) && !rows.get(i).isRemark()) {
                fullRows++;
            }
        }
        return fullRows >= 2;
    }

    /** As in "1 'Domain', 2 'URL'". */
    String listColumns() {
        List<String> cells = firstTableRow().cells();
        return IntStream.range(0, Math.min(cells.size(), MAX_LISTED_COLUMNS))
                        .mapToObj(i -> (i + 1) + " " + Text.quote(cells.get(i)))
                        .collect(joining(", "))
                + (cells.size() > MAX_LISTED_COLUMNS ? ", ..." : "");
    }
}
