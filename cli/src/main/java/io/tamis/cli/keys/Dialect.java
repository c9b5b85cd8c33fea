package io.tamis.cli.keys;

import de.siegmar.fastcsv.reader.CsvReader;
import java.util.regex.Pattern;

/** How a table's rows split into fields. */
record Dialect(char delimiter, Quotes quotes) {
    enum Quotes {
        /** As in RFC 4180. */
        STRICT,
        /** Fields are quoted, but the quotes inside them are not doubled. */
        LOOSE,
        NONE
    }

    /** The delimiter that stands for any run of blanks. It is a noncharacter, which text does not hold. */
    static final char BLANKS = '\uFFFE';

    /** Another one stands in for the quote where there is none. */
    private static final char NO_QUOTE = '\uFFFF';

    private static final Pattern RUN_OF_BLANKS = Pattern.compile("\\h+");

    /** The line as {@link #parser} must get it. */
    String prepare(String line) {
        return delimiter == BLANKS
                ? RUN_OF_BLANKS.matcher(KeyReader.trim(line)).replaceAll(String.valueOf(BLANKS))
                : line;
    }

    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quotes == Quotes.NONE || delimiter == BLANKS ? NO_QUOTE : '"')
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(quotes != Quotes.LOOSE)
                .allowExtraCharsAfterClosingQuote(quotes == Quotes.LOOSE)
                .maxBufferSize(Lines.MAX_LINE_BYTES + 1);
    }
}
