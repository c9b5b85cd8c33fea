package io.tamis.cli.keys;

import io.tamis.cli.console.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Stops the command if a file is plainly no list of keys, since a filter of its lines would find none of the wanted
 * ones. That is so if most of its first keys have one of these shapes, or if the very first has an unmistakable one.
 */
final class OtherFormats {
    private static final int JUDGED_KEYS = 200;

    private record Shape(Pattern pattern, boolean unmistakable, String what) {
        Shape(String pattern, boolean unmistakable, String what) {
            this(Pattern.compile(pattern), unmistakable, what);
        }
    }

    /** What may be wrong even with a field that the user has named. */
    private static final List<Shape> OF_FIELDS = List.of(
            new Shape(
                    "-?\\d+\\.0+$",
                    false,
                    "whole numbers with decimals. Export them without, or give --type long to read them as numbers"),
            new Shape(
                    Notes.ROUNDED + "$",
                    false,
                    "a spreadsheet's short forms of numbers, whose digits are lost. Export the column as text"));

    private static final List<Shape> OF_LINES = List.of(
            new Shape(
                    "[\\[{][\\[{\\s]*(\"[^\"]*\"\\s*[:,\\]]|$)",
                    true,
                    "JSON. With one object per line, as jq -c writes them, give --format jsonl --column NAME"),
            new Shape(
                    "(" + Hosts.ADDRESS + ")\\h+\\w",
                    true,
                    "a hosts file. Give --format hosts for its names, or --delimiter whitespace --column N for a field"),
            new Shape(
                    "\\p{XDigit}{32,}[: ]",
                    true,
                    "hashes with a count or a name. Give --column 1, with --delimiter : or --delimiter whitespace"),
            new Shape(
                    "(@@)?\\|\\|\\w|\\[Adblock",
                    true,
                    "an ad blocker's rules, whose wildcards and exceptions no filter can hold. Fetch the list as a hosts"
                            + " file or as plain names"),
            new Shape(
                    "%PDF-\\d|\\{\\\\rtf1|(?i)<(\\?xml|!doctype|html)\\b",
                    true, "a document. Export the keys as plain text"),
            new Shape("\"[^\"]*\"$", false, "keys in quotes. Give --column 1 to drop those"));

    private final Source source;
    private final List<Shape> shapes = new ArrayList<>(OF_FIELDS);
    private final String asTheyAre;
    private final List<Shape> found = new ArrayList<>();
    private String example = "";
    private int judged;

    /** {@code asTheyAre} is the option that turns this check off. */
    OtherFormats(Source source, boolean ofLines, String asTheyAre) {
        this.source = source;
        this.asTheyAre = asTheyAre;
        shapes.addAll(ofLines ? OF_LINES : List.of());
    }

    boolean wantsMore() {
        return judged < JUDGED_KEYS;
    }

    void judge(String key) throws IOException {
        if (!wantsMore() || key.isEmpty() || key.startsWith("#") || key.startsWith("!")) {
            return; // remarks say nothing about the format
        }
        judged++;
        for (Shape shape : shapes) {
            if (shape.pattern.matcher(key).lookingAt()) {
                example = found.isEmpty() ? key : example;
                found.add(shape);
                if (judged == 1 && shape.unmistakable) {
                    throw refusal(shape);
                }
            }
        }
        if (!wantsMore()) {
            conclude();
        }
    }

    /** Whether the keys so far may yet be refused, so that no answer should be given for them. */
    boolean isInDoubt() {
        return wantsMore() && 2 * found.size() > judged;
    }

    /** Follows the last key. */
    void conclude() throws IOException {
        for (Shape shape : shapes) {
            if (judged > 1 && 2 * Collections.frequency(found, shape) > judged) {
                throw refusal(shape);
            }
        }
    }

    private IOException refusal(Shape shape) {
        return new IOException(source.name() + " has " + Text.quote(example) + ", so it looks like " + shape.what + ". "
                + asTheyAre + " takes the keys as they are.");
    }
}
