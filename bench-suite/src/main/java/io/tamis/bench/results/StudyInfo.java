package io.tamis.bench.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * How to present a study's rows. The report knows nothing else about a study.
 *
 * <pre>{@code
 * StudyInfo.of(StudyName.SPACE, "Space", "How many bits does a key take?", "Lower is better.")
 *         .chart(ChartSpec.lines("Bits per key by target", BITS_PER_KEY, TARGET_FPR).where(KEYS, n).logX())
 *         .table(TableSpec.of("Bits per key").column("Bits per key", BITS_PER_KEY).across(TARGET_FPR))
 *         .note("The key file has too few keys for the largest size.");
 * }</pre>
 *
 * @param howToRead a sentence or two shown with the charts
 */
public record StudyInfo(
        String name,
        String title,
        String question,
        String howToRead,
        List<String> notes,
        List<ChartSpec> charts,
        List<TableSpec> tables) {

    public StudyInfo {
        Objects.requireNonNull(name, "a study needs a name");
        title = Objects.requireNonNullElse(title, name);
        question = Values.text(question);
        howToRead = Values.text(howToRead);
        notes = Values.copy(notes);
        charts = Values.copy(charts);
        tables = Values.copy(tables);
    }

    public static StudyInfo of(StudyName name, String title, String question, String howToRead) {
        return new StudyInfo(name.toString(), title, question, howToRead, List.of(), List.of(), List.of());
    }

    public StudyInfo note(String note) {
        return new StudyInfo(name, title, question, howToRead, plus(notes, note), charts, tables);
    }

    public StudyInfo chart(ChartSpec chart) {
        return new StudyInfo(name, title, question, howToRead, notes, plus(charts, chart), tables);
    }

    public StudyInfo table(TableSpec table) {
        return new StudyInfo(name, title, question, howToRead, notes, charts, plus(tables, table));
    }

    static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return longer;
    }
}
