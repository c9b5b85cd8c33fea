package io.tamis.cli.keys;

import de.siegmar.fastcsv.reader.CsvReader;

/** How a table's rows split into fields. */
record Dialect(char delimiter, boolean quotes) {
    /** Stands in for the quote where there is none: a noncharacter, which text does not hold. */
    private static final char NO_QUOTE = '\uFFFF';

    /** Twice the longest line, in characters. Only a quote that is never closed makes a field that long. */
    private static final int MAX_FIELD_CHARS = 2 * Lines.MAX_LINE_BYTES;

    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quotes ? '"' : NO_QUOTE)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(MAX_FIELD_CHARS);
    }
}
