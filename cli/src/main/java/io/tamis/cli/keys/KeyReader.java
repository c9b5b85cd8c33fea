package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyForm;
import io.tamis.spi.KeyHasher;
import io.tamis.spi.internal.hash.KeyRules;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the keys of one file after another, in constant memory. After {@link #next} the key and its row are
 * slices, valid until the next call. ASCII keys on plain lines are not copied, unless their case is folded.
 *
 * <p>{@link Source} gives the bytes, {@link Lines} splits them, and a {@link Layout} finds the keys within the lines.
 */
public final class KeyReader implements Closeable {
    /** So many digits fit a long. */
    private static final int SAFE_DIGITS = 18;

    /** Whole numbers as a table of floats has them, as long as a float keeps all their digits. */
    private static final Pattern ZERO_DECIMALS = Pattern.compile("(?<=^[+-]?\\d{1,15})\\.0+$");

    private final KeyFileOptions options;
    private final Iterator<Path> files;
    private final KeySyntax syntax;
    private final KeyRules rules;
    private final Rows rows;
    private final Console console;
    private final boolean raw;
    private final Slice key = new Slice();
    private long rowsOfEarlierFiles;
    private boolean beforeHeader;
    private @Nullable OtherFormats formats;
    private OpenFile file;

    /** There is no layout if each line is a key. */
    private record OpenFile(Lines lines, @Nullable Layout layout, Notes notes) {}

    KeyReader(KeyFileOptions options, List<Path> files, KeySyntax syntax, Rows rows, Console console)
            throws IOException {
        this.options = options;
        this.files = files.iterator();
        this.syntax = syntax;
        this.rules = KeyRules.of(syntax.form());
        this.rows = rows;
        this.console = console;
        this.raw = rows.passesAll() && !options.picksFields() && syntax.type() == KeyType.STRING;
        this.file = openNextFile();
    }

    private OpenFile openNextFile() throws IOException {
        Source source = new Source(files.next(), console.in());
        try {
            source.begin(options.encoding);
            Notes notes = new Notes(source.name(), console, syntax.form().isNfc());
            Lines lines = new Lines(source, options.comment, raw, this::beforeWaiting);
            Layout layout = layoutOf(lines, notes);
            beforeHeader = layout == null && options.header;
            formats = formatsToRefuse(source, layout);
            return new OpenFile(lines, layout, notes);
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
    }

    private @Nullable Layout layoutOf(Lines lines, Notes notes) throws IOException {
        if (options.format != null) {
            return switch (options.format) {
                case HOSTS -> new Hosts(lines);
                case JSONL -> new JsonLines(lines, options.columns);
            };
        }
        boolean wholeLines = options.lines || (rows.passesAll() && !options.picksFields());
        Table table = wholeLines ? null : Table.detect(lines, options, notes);
        return table == null ? null : new Column(lines, table, rows, notes);
    }

    /** A number that is none is refused anyway, and a command that passes rows through builds nothing to be asked. */
    private @Nullable OtherFormats formatsToRefuse(Source source, @Nullable Layout layout) {
        boolean asTheyAre = options.lines || (options.exact && layout != null);
        if (asTheyAre || syntax.type() != KeyType.STRING || rows.passesAll()) {
            return null;
        }
        boolean namesFields = options.delimiter != null
                || options.format != null
                || options.columns.stream().anyMatch(column -> Table.number(column) == 0);
        return new OtherFormats(source, !namesFields, layout == null ? "--lines" : "--exact");
    }

    private void beforeWaiting() {
        if (formats == null || !formats.isInDoubt()) {
            rows.flush();
        }
    }

    /** Moves to the next key, or returns false at the end. Each file's notes are printed as it ends. */
    public boolean next() throws IOException {
        do {
            Layout layout = file.layout;
            if (layout == null ? nextLine() : nextOf(layout)) {
                if (rules.normalizes()) {
                    byte[] normal = rules.normalize(key.bytes, key.start, key.end);
                    if (normal != null) {
                        key.set(normal);
                    }
                }
                return true;
            }
        } while (nextFile());
        return false;
    }

    private boolean nextFile() throws IOException {
        if (formats != null) {
            formats.conclude();
            formats = null;
        }
        file.notes.printCounted();
        if (!files.hasNext()) {
            return false;
        }
        rowsOfEarlierFiles += file.lines.number();
        close();
        beforeWaiting();
        file = openNextFile();
        return true;
    }

    private boolean nextLine() throws IOException {
        Lines lines = file.lines;
        while (lines.next()) {
            if (beforeHeader) {
                String name = clean(lines.text());
                beforeHeader = name.isEmpty();
                if (!beforeHeader) {
                    rows.header(lines.whole(), name, lines.source);
                }
            } else if (raw ? takeRaw(lines) : takeLine(lines)) {
                return true;
            } else if (rows.passesAll() && !lines.isComment()) {
                rows.pass(lines.whole());
            }
        }
        return false;
    }

    private boolean nextOf(Layout layout) throws IOException {
        for (String[] fields = layout.next(); fields != null; fields = layout.next()) {
            if (fields.length == 1 ? take(fields[0]) : takeSeveral(fields)) {
                return true;
            }
            if (fields.length > 0) {
                file.notes.add(Notes.Kind.NO_KEY, line(), "");
            }
            if (rows.passesAll() && !file.lines.isComment()) {
                rows.pass(layout.row());
            }
        }
        return false;
    }

    /** Makes the line the key, even if it is empty or no text. */
    private boolean takeRaw(Lines lines) {
        takeBytes(lines.content());
        if (!syntax.form().keepsSpaces() && !lines.isPlain() && lines.text().indexOf('\uFFFD') < 0) {
            key.set(trim(lines.text()).getBytes(UTF_8));
        }
        if (lines.number() == 1 && lines.text().indexOf('\r') >= 0) {
            file.notes.print(
                    "a CR without an LF ends no line here. If it should, pipe the file through tr '\\r' '\\n'.");
        }
        return !lines.isComment();
    }

    /** As {@link #take}, but printable ASCII needs no string. */
    private boolean takeLine(Lines lines) throws IOException {
        if (!lines.isPlain() || formats != null) {
            return take(lines.text());
        }
        takeBytes(lines.content());
        if (key.length() > 0) {
            file.notes.checkPlain(key, lines.number());
        }
        return key.length() > 0;
    }

    private void takeBytes(Slice line) {
        key.set(line.bytes, line.start, line.end);
        if (!syntax.form().keepsSpaces()) {
            key.trim();
        }
    }

    /** Makes the text the key, unless it is empty. */
    private boolean take(String text) throws IOException {
        return key.set(checked(text).getBytes(UTF_8)).length() > 0;
    }

    /**
     * Joins the fields by tabs, and escapes any tab within them. Where a repeat would be dropped, one empty field is
     * enough to leave the row without a key; elsewhere all must be empty.
     */
    private boolean takeSeveral(String[] fields) throws IOException {
        int empty = 0;
        for (int i = 0; i < fields.length; i++) {
            fields[i] = checked(fields[i]).replace("\0", "\0\0").replace("\t", "\0t");
            empty += fields[i].isEmpty() ? 1 : 0;
        }
        key.set(String.join("\t", fields).getBytes(UTF_8));
        return empty < fields.length && (empty == 0 || !rows.passesAll());
    }

    private String checked(String text) throws IOException {
        String cleaned = clean(text);
        file.notes.check(cleaned, line());
        if (formats != null) {
            formats.judge(cleaned);
            formats = formats.wantsMore() ? formats : null;
        }
        return cleaned;
    }

    private String clean(String text) {
        return syntax.form().keepsSpaces() ? text : trim(text);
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

    private static boolean isSpace(char character) {
        return character < 0x80 ? Slice.isSpace(character) : Character.isSpaceChar(character);
    }

    /** The key in its filter's form. */
    public Slice key() {
        return key;
    }

    /** The key's line or row as it stands in the file, with its line end. Rows must be {@link Rows#areWanted wanted}. */
    public Slice row() {
        return file.layout == null ? file.lines.whole() : file.layout.row();
    }

    /** A positive number that the keys of one row share, and no others. */
    public long rowId() {
        return rowsOfEarlierFiles + line();
    }

    /** The hasher to give to {@link #hash}. The reader has applied the key form already, since keys are shown in it. */
    public static KeyHasher hasherOf(FilterSpec spec) {
        return spec.withKeyForm(KeyForm.NONE).hasher();
    }

    public long hash(KeyHasher hasher) throws IOException {
        return switch (syntax.type()) {
            case STRING -> hasher.hash(key.bytes, key.start, key.length());
            case LONG -> hasher.hash(number(Long.SIZE));
            case INT -> hasher.hashInt((int) number(Integer.SIZE));
        };
    }

    /** The key, in decimal digits, as a signed integer of 32 or 64 bits. */
    long number(int bits) throws IOException {
        try {
            long number = key.length() <= SAFE_DIGITS ? key.digits() : -1;
            if (number < 0) {
                // In Latin-1 only ASCII's digits are digits.
                String text = new String(key.bytes, key.start, key.length(), ISO_8859_1);
                number = Long.parseLong(
                        text.contains(".") ? ZERO_DECIMALS.matcher(text).replaceFirst("") : text);
            }
            return bits == Integer.SIZE ? Math.toIntExact(number) : number;
        } catch (NumberFormatException | ArithmeticException e) {
            throw file.lines.source.problem(
                    line(),
                    Text.quote(key.toString()) + " is not a " + bits + "-bit integer in plain digits, as the key type"
                            + " asks. Give --header if it is a name, or build with --type string.");
        }
    }

    private long line() {
        return file.layout == null ? file.lines.number() : file.layout.line();
    }

    @Override
    public void close() throws IOException {
        file.lines.source.close();
    }
}
