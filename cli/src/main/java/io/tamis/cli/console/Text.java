package io.tamis.cli.console;

import java.util.Locale;

/** Counts and users' text as the terminal shows them, the same in every locale. */
public final class Text {
    private static final int QUOTED_LENGTH = 60;

    private Text() {}

    /** As in "1,000,000". */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** As in "1 key" and "2 keys". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** The start of a text from a user's file, in quotes. */
    public static String quote(String text) {
        return text.codePointCount(0, text.length()) <= QUOTED_LENGTH
                ? "'" + text + "'"
                : "'" + text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "...'";
    }

    /** The text on one line, without the control characters that a terminal would obey. */
    public static String oneLine(String text) {
        return text.replaceAll("\\R\\s*|\\t", " ").replaceAll("\\p{Cc}", "?");
    }
}
