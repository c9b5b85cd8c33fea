package io.tamis.cli.filters.facts;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Text;
import java.util.Map;
import java.util.TreeMap;

/** Facts for the terminal, one per line, with their values in a column. */
public final class Listing {
    private static final int NAME_WIDTH = 15;

    private final String indent;
    private final StringBuilder lines = new StringBuilder();

    public Listing(String indent) {
        this.indent = indent;
    }

    /** Leaves out a fact without a value. */
    public Listing add(String name, String value) {
        if (!value.isEmpty()) {
            lines.append(indent).append(name).append(" ".repeat(NAME_WIDTH - name.length()));
            lines.append(Text.oneLine(value)).append('\n');
        }
        return this;
    }

    /** As in "bits=9600, hashes=7". */
    public static String pairs(Map<String, ?> pairs) {
        return new TreeMap<>(pairs)
                .entrySet().stream()
                        .map(pair -> pair.getKey() + "=" + pair.getValue())
                        .collect(joining(", "));
    }

    @Override
    public String toString() {
        return lines.toString();
    }
}
