package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the keys of a file, in constant memory. After {@link #next} a key is a slice of UTF-8 bytes, valid
 * until the next call. ASCII keys on plain lines are never copied.
 */
public final class KeyReader implements Closeable {
    private final Source source;
    private final Lines lines;
    private final @Nullable Column column;
    private final KeyFileOptions options;
    private final Notes notes;

    private boolean beforeHeader;
    private boolean beforeFirstKey = true;
    private byte[] bytes = {};
    private int start;
    private int end;

    private KeyReader(Source source, KeyFileOptions options, Console console) throws IOException {
        this.source = source;
        this.options = options;
        this.notes = new Notes(source.name(), console);
        this.lines = new Lines(source, options.comment);
        Table table = options.lines ? null : Table.detect(lines, source, options, notes);
        this.column = table == null ? null : new Column(lines, source, table, notes);
        this.beforeHeader = table == null && options.header;
    }

    static KeyReader open(Path file, KeyFileOptions options, Console console) throws IOException {
        Source source = Source.open(file, options.encoding, console.in());
        try {
            return new KeyReader(source, options, console);
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** Runs the action whenever the reader is about to wait for input, so that a caller can answer what it has. */
    public void beforeWaiting(Runnable action) {
        lines.beforeWaiting(action);
    }

    /** Moves to the next key. At the end it prints its notes and returns false. */
    public boolean next() throws IOException {
        while (column == null ? nextLine() : nextCell(column)) {
            if (start == end) {
                if (column != null) {
                    notes.add(Notes.Kind.EMPTY_CELL, line());
                }
            } else if (beforeHeader) {
                beforeHeader = false;
            } else {
                noteLookalikes();
                return true;
            }
        }
        notes.printCounted();
        return false;
    }

    private boolean nextLine() throws IOException {
        if (!lines.next()) {
            return false;
        }
        if (!lines.isAscii()) {
            take(lines.text());
            return true;
        }
        bytes = lines.buffer();
        start = lines.start();
        end = lines.end();
        if (!options.exact) {
            while (start < end && isSpace(bytes[start])) {
                start++;
            }
            while (start < end && isSpace(bytes[end - 1])) {
                end--;
            }
        }
        return true;
    }

    private boolean nextCell(Column cells) throws IOException {
        String cell = cells.next();
        if (cell != null) {
            take(cell);
        }
        return cell != null;
    }

    private void take(String text) {
        String key = options.exact ? text : trim(text);
        if (!Normalizer.isNormalized(key, Normalizer.Form.NFC)) {
            if (options.nfc) {
                key = Normalizer.normalize(key, Normalizer.Form.NFC);
            } else {
                notes.add(Notes.Kind.SEPARATE_ACCENTS, line());
            }
        }
        bytes = key.getBytes(UTF_8);
        start = 0;
        end = bytes.length;
    }

    private void noteLookalikes() {
        if (bytes[start] == '#' && !"#".equals(options.comment)) {
            notes.add(Notes.Kind.HASH_SIGN, line());
        }
        if (beforeFirstKey) {
            beforeFirstKey = false;
            if (column == null && !options.lines && bytes[start] == '"' && bytes[end - 1] == '"') {
                notes.print("the quotes in " + Text.quote(text()) + " are part of the key. To drop them, give"
                        + " --column 1.");
            }
        }
    }

    /** Strips every kind of space, the no-break ones of web pages included. */
    static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isSpace(int character) {
        return character < 0x80
                ? character == ' ' || (character >= '\t' && character <= '\r')
                : Character.isSpaceChar(character);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return start;
    }

    public int length() {
        return end - start;
    }

    public String text() {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** The key, in decimal digits, as a signed integer of so many bits. */
    public long number(int bits) throws IOException {
        long least = Long.MIN_VALUE >> (Long.SIZE - bits);
        boolean negative = bytes[start] == '-';
        int at = negative || bytes[start] == '+' ? start + 1 : start;
        boolean valid = at < end;
        // Summed below zero, where a long has room for one value more.
        long sum = 0;
        for (; valid && at < end; at++) {
            int digit = bytes[at] - '0';
            valid = digit >= 0 && digit <= 9 && sum >= Long.MIN_VALUE / 10 && sum * 10 >= least + digit;
            sum = sum * 10 - digit;
        }
        if (!valid || (!negative && sum == least)) {
            throw source.problem(
                    line(),
                    Text.quote(text()) + " is not a " + bits + "-bit integer in plain digits, as the key type asks."
                            + " Give --header if it is a name, or build with --type string.");
        }
        return negative ? sum : -sum;
    }

    /** The line on which the key stands, from 1. */
    public long line() {
        return column == null ? lines.number() : column.line();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
