package io.tamis.cli.keys;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The notes on one file. Odd rows and keys that look like a mistake are counted, and each kind is told once. */
final class Notes {
    enum Kind {
        NO_KEY("row", "nothing in the key column. They give no key"),
        LONG_ROW("row", "more fields than the header. Check for a delimiter that lacks its quotes"),
        LINE_BREAK("row", "a line break between quotes. If quotes mean nothing here, give --no-quotes"),
        LEADING_HASH("key", "a leading '#'. To skip such lines, give --comment '#'"),
        TRAILING_COMMENT("key", "a comment at the end. To cut it off, give --delimiter '#' --column 1"),
        QUOTES("key", "quotes at both ends. To drop them, give --column and leave --no-quotes out"),
        ROUNDED("key", "a spreadsheet's short form of a number. Its digits are lost, so export the column as text"),
        INVISIBLE("key", "an invisible character. Remove it from the file"),
        GARBLED("key", "signs of a wrong encoding. Check --encoding, and the program that wrote the file"),
        SEPARATE_ACCENTS("key", "accents as separate characters. To join them, build with --nfc");

        final String noun;
        final String whatAndCure;

        Kind(String noun, String whatAndCure) {
            this.noun = noun;
            this.whatAndCure = whatAndCure;
        }
    }

    private static final class Finding {
        String first = "";
        long count;
    }

    static final Pattern ROUNDED = Pattern.compile("-?\\d([.,]\\d+)?[Ee]\\+\\d\\d");

    /** What UTF-8's accented letters and punctuation turn into when they are read as windows-1252. */
    private static final Pattern READ_AS_LATIN = Pattern.compile("[\u00c2\u00c3][\u0080-\u00bf\u0178]|\u00e2\u20ac");

    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private final Map<Kind, Finding> findings = new EnumMap<>(Kind.class);
    private final String fileName;
    private final Console console;
    private final boolean joinsAccents;

    Notes(String fileName, Console console, boolean joinsAccents) {
        this.fileName = fileName;
        this.console = console;
        this.joinsAccents = joinsAccents;
    }

    /** The key is empty for a note on a whole row. */
    void add(Kind kind, long line, String key) {
        Finding finding = findings.computeIfAbsent(kind, first -> new Finding());
        if (finding.count++ == 0) {
            finding.first = "line " + line + (key.isEmpty() ? "" : ", " + Text.quote(key));
        }
    }

    /** For a key of printable ASCII without '#', which two or three bytes clear of all suspicion. */
    void checkPlain(Slice key, long line) {
        if (key.bytes[key.start] == '"' || (key.length() > 4 && key.bytes[key.end - 3] == '+')) {
            check(key.toString(), line);
        }
    }

    /** Counts a key that looks like a mistake. It stays a key: only the user can tell. */
    void check(String key, long line) {
        Kind kind = kindOf(key);
        if (kind != null) {
            add(kind, line, key);
        }
    }

    private @Nullable Kind kindOf(String key) {
        Kind kind = null;
        boolean mayHaveAccents = false;
        int length = key.length();
        for (int i = 0; i < length; i++) {
            char c = key.charAt(i);
            if (c == '#' && (i == 0 || Character.isWhitespace(key.charAt(i - 1)))) {
                kind = key.charAt(0) == '#' ? Kind.LEADING_HASH : Kind.TRAILING_COMMENT;
            } else if (c < ' ' || c > '~') {
                mayHaveAccents |= c >= '\u0300';
                if (c == '\uFFFD'
                        || (c >= '\u00c2'
                                && c <= '\u00e2'
                                && READ_AS_LATIN.matcher(key).region(i, length).lookingAt())) {
                    kind = Kind.GARBLED;
                } else if (kind == null && isInvisible(c, i == 0 || i == length - 1)) {
                    kind = Kind.INVISIBLE;
                }
            }
        }
        if (mayHaveAccents && !joinsAccents && !Normalizer.isNormalized(key, Normalizer.Form.NFC)) {
            return Kind.SEPARATE_ACCENTS;
        }
        if (length > 1 && key.charAt(0) == '"' && key.charAt(length - 1) == '"') {
            return Kind.QUOTES;
        }
        return length > 4
                        && key.charAt(length - 3) == '+'
                        && ROUNDED.matcher(key).matches()
                ? Kind.ROUNDED
                : kind;
    }

    /** Joiners belong inside emoji and Persian words, and blanks inside any text. */
    private static boolean isInvisible(char c, boolean atAnEnd) {
        int type = Character.getType(c);
        return (type == Character.FORMAT || type == Character.CONTROL)
                && !Character.isWhitespace(c)
                && (atAnEnd || (c != ZERO_WIDTH_JOINER && c != ZERO_WIDTH_NON_JOINER));
    }

    void print(String note) {
        console.note(fileName + ": " + note);
    }

    void printCounted() {
        findings.forEach((kind, found) -> print(
                Text.count(found.count, kind.noun) + " (first on " + found.first + ") with " + kind.whatAndCure + "."));
        findings.clear();
    }
}
