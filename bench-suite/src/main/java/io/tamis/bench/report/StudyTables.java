package io.tamis.bench.report;

import io.tamis.bench.report.Block.Cell;
import io.tamis.bench.report.Block.Table;
import io.tamis.bench.report.Block.Tone;
import io.tamis.bench.results.Measurement;
import io.tamis.bench.results.Quantities;
import io.tamis.bench.results.TableSpec;
import io.tamis.bench.results.TableSpec.Column;
import io.tamis.bench.results.Verdicts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fills a study's table specs with its rows. */
final class StudyTables {
    private StudyTables() {}

    static Optional<Table> draw(TableSpec spec, List<Measurement> studyRows) {
        List<Measurement> rows = studyRows.stream()
                .filter(row -> row.matches(spec.filter()))
                .filter(row -> spec.columns().stream().anyMatch(column -> cell(column, row) != null))
                .toList();
        Map<List<@Nullable Object>, List<Measurement>> lines = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> Arrays.asList(spec.keys().stream()
                                .map(key -> row.field(key.field()))
                                .toArray()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Column> columns = pivoted(spec, rows).stream()
                .filter(column -> rows.stream().anyMatch(row -> cell(column, row) != null))
                .toList();
        if (columns.isEmpty()) {
            return Optional.empty();
        }

        List<String> header = new ArrayList<>();
        spec.keys().forEach(key -> header.add(key.label()));
        columns.forEach(column -> header.add(column.label()));
        List<List<Cell>> body = new ArrayList<>();
        for (List<Measurement> line : lines.values()) {
            List<Cell> cells = new ArrayList<>();
            spec.keys().forEach(key -> cells.add(keyCell(key, line.get(0))));
            for (Column column : columns) {
                cells.add(line.stream()
                        .map(row -> cell(column, row))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(Cell.EMPTY));
            }
            body.add(cells);
        }
        return Optional.of(new Table(spec.title(), header, body));
    }

    /** The measured value with its interval, or else the model, marked as such. */
    static Cell value(Measurement row) {
        Double model = row.model();
        if (row.value() != null) {
            return new Cell(Tone.NUMBER, Quantities.measured(row), Quantities.interval(row));
        }
        return model == null ? Cell.EMPTY : new Cell(Tone.NUMBER, Quantities.format(model, row.unit()), "model");
    }

    private static List<Column> pivoted(TableSpec spec, List<Measurement> rows) {
        if (spec.pivot().isEmpty()) {
            return spec.columns();
        }
        TableSpec.Key pivot = spec.pivot().get(0);
        List<Object> settings = rows.stream()
                .flatMap(row -> Optional.ofNullable(row.field(pivot.field())).stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        if (settings.size() > 1 && settings.stream().allMatch(Number.class::isInstance)) {
            // A variant may lack some settings, so the order of first appearance only gives the direction.
            int direction = Double.compare(number(settings.get(1)), number(settings.get(0)));
            settings.sort((a, b) -> direction * Double.compare(number(a), number(b)));
        }
        List<Column> columns = new ArrayList<>();
        for (Object setting : settings) {
            String name = Quantities.setting(setting, pivot.unit());
            for (Column column : spec.columns()) {
                Map<String, Object> filter = new LinkedHashMap<>(column.filter());
                filter.put(pivot.field(), setting);
                String label = spec.columns().size() == 1 ? name : column.label() + ", " + name;
                columns.add(new Column(label, column.metric(), column.show(), filter));
            }
        }
        return columns;
    }

    private static double number(Object setting) {
        return ((Number) setting).doubleValue();
    }

    private static Cell keyCell(TableSpec.Key key, Measurement row) {
        Object setting = row.field(key.field());
        if (setting == null) {
            return Cell.EMPTY;
        }
        Tone tone = key.field().equals("variant") ? Tone.VARIANT : setting instanceof Number ? Tone.NUMBER : Tone.PLAIN;
        return Cell.of(tone, Quantities.setting(setting, key.unit()));
    }

    /** What the column shows of this row, or null if the row has nothing for it. */
    private static @Nullable Cell cell(Column column, Measurement row) {
        if (!row.metric().equals(column.metric()) || !row.matches(column.filter())) {
            return null;
        }
        Double model = row.model();
        String verdict = row.verdict();
        return switch (column.show()) {
            case VALUE -> row.value() == null && model == null ? null : value(row);
            case MODEL -> model == null ? null : Cell.of(Tone.NUMBER, Quantities.format(model, row.unit()));
            case VERDICT ->
                verdict == null ? null : Cell.of(Verdicts.PROBLEMS.contains(verdict) ? Tone.BAD : Tone.PLAIN, verdict);
        };
    }
}
