package io.tamis.cli.keys;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.spi.KeyForm;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The mixin of every command that reads keys: {@code --keys} and the options that say how the file is laid out. */
public final class KeyFileOptions {
    /** After a command's own options in its help. */
    private static final int ORDER = 100;

    enum Format {
        HOSTS,
        JSONL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec command;

    @Option(
            names = "--keys",
            paramLabel = "FILE",
            order = ORDER,
            description = "A file with one key per line, or a table; '-' is standard input. It may be gzipped. Repeat"
                    + " the option for more files.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "NAME",
            order = ORDER + 1,
            description = "'hosts' reads the names of a hosts file, and 'jsonl' the field of JSON Lines that --column"
                    + " names. Default: lines or a table.")
    @Nullable
    Format format;

    @Option(
            names = "--column",
            paramLabel = "NAME|N",
            order = ORDER + 2,
            description = "The column of a table that holds the keys, by name or by number from 1; or the field of JSON"
                    + " Lines, by name or as in /meta/url. Repeat it for a key of several fields.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--header", order = ORDER + 3, description = "The first row holds names, not keys.")
    boolean header;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            order = ORDER + 4,
            converter = DelimiterConverter.class,
            description = "What separates columns: a character, 'tab', 'space', or 'whitespace' for any run of blanks."
                    + " Default: comma, semicolon or tab, whichever fits.")
    @Nullable
    Character delimiter;

    @Option(names = "--no-quotes", order = ORDER + 5, description = "In a table, take '\"' as an ordinary character.")
    boolean noQuotes;

    @Option(
            names = "--loose-quotes",
            order = ORDER + 6,
            description = "In a table, accept quotes that are not doubled inside a quoted field.")
    boolean looseQuotes;

    @Option(
            names = "--lines",
            order = ORDER + 7,
            description = "Take each whole line as a key, even if the file looks like a table or another format.")
    boolean lines;

    @Option(
            names = "--exact",
            order = ORDER + 8,
            description = "Take keys exactly as they stand, with any spaces around them. The filter file records it.")
    public boolean exact;

    @Option(
            names = "--comment",
            paramLabel = "PREFIX",
            order = ORDER + 9,
            description = "Skip the lines that start with this, such as '#'.")
    @Nullable
    String comment;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            order = ORDER + 10,
            converter = EncodingConverter.class,
            description = "The encoding of a file without a byte-order mark. Default: UTF-8.")
    Charset encoding = StandardCharsets.UTF_8;

    @Option(
            names = "--nfc",
            order = ORDER + 11,
            description = "Join letters and their separate accents (Unicode NFC). The filter file records it.")
    boolean nfc;

    @Option(
            names = "--ignore-case",
            order = ORDER + 12,
            description = "Take upper and lower case as the same. The filter file records it.")
    boolean ignoreCase;

    /** Whether {@code --keys} was given. */
    public boolean isGiven() {
        return !files.isEmpty();
    }

    /** The files as the user named them, or "-" for standard input if none was. */
    public List<Path> paths() {
        return files.isEmpty() ? List.of(Path.of("-")) : files;
    }

    public boolean readsStandardInput() {
        return paths().stream().anyMatch(Console::isStandardStream);
    }

    /** The files' names without their folders. */
    public String name() {
        return paths().stream()
                .map(file ->
                        Console.isStandardStream(file) ? Source.STANDARD_INPUT : String.valueOf(file.getFileName()))
                .collect(joining(", "));
    }

    /** The form that the options ask for. */
    public KeyForm form() {
        KeyForm form = ignoreCase ? KeyForm.NONE.ignoringCase() : KeyForm.NONE;
        form = exact ? form.keepingSpaces() : form;
        return nfc ? form.withNfc() : form;
    }

    /** Whether an option says where in a line the key is. */
    public boolean picksFields() {
        return !columns.isEmpty() || delimiter != null || format != null;
    }

    Dialect.Quotes quotes() {
        return noQuotes ? Dialect.Quotes.NONE : looseQuotes ? Dialect.Quotes.LOOSE : Dialect.Quotes.STRICT;
    }

    /** Opens {@code --keys}, or standard input if it was not given. Notes go to standard error. */
    public KeyReader open(KeySyntax syntax, Rows rows) throws IOException {
        return open(paths(), syntax, rows);
    }

    /** Opens {@code --keys} as text that no filter has a say in. */
    public KeyReader openText() throws IOException {
        return open(new KeySyntax(KeyType.STRING, form()), new Rows());
    }

    /** The options for a file of plain lines in the same encoding. */
    public KeyFileOptions forLinesOf(Path file) {
        KeyFileOptions plain = new KeyFileOptions();
        plain.command = command;
        plain.files = List.of(file);
        plain.lines = true;
        plain.encoding = encoding;
        return plain;
    }

    /** Opens any files that are laid out as {@code --keys} is. */
    public KeyReader open(List<Path> list, KeySyntax syntax, Rows rows) throws IOException {
        checkOptions();
        requireReadable(list);
        return new KeyReader(this, list, syntax, rows, Console.of(command));
    }

    private void checkOptions() {
        boolean describesTable = delimiter != null || header || noQuotes || looseQuotes;
        refuseIf(
                lines && (!columns.isEmpty() || delimiter != null), "--lines does not go with --column or --delimiter");
        refuseIf(noQuotes && looseQuotes, "give --no-quotes or --loose-quotes, not both");
        refuseIf(comment != null && comment.isBlank(), "--comment needs a prefix, such as '#'");
        refuseIf(
                format != null && (lines || describesTable),
                "--format does not go with the options for lines and tables");
        refuseIf(
                format == Format.HOSTS && !columns.isEmpty(), "--format hosts reads every name, so leave --column out");
        refuseIf(format == Format.JSONL && columns.isEmpty(), "--format jsonl needs --column NAME, the key's field");
    }

    /** A command with several lists gives all of them, before it reads the first. */
    public void requireReadable(List<Path> inputs) throws IOException {
        refuseIf(inputs.stream().filter(Console::isStandardStream).count() > 1, "standard input can be read only once");
        for (Path file : inputs) {
            if (!Console.isStandardStream(file)) {
                file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
                if (Files.isDirectory(file)) {
                    throw new IOException(file + " is a folder, not a file of keys");
                }
            }
        }
    }

    private void refuseIf(boolean misuse, String message) {
        if (misuse) {
            throw new ParameterException(command.commandLine(), message);
        }
    }

    static final class DelimiterConverter implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            return switch (text) {
                case "tab", "\\t" -> '\t';
                case "space" -> ' ';
                case "whitespace" -> Dialect.BLANKS;
                case "comma" -> ',';
                case "semicolon" -> ';';
                default -> {
                    if (text.length() != 1 || "\"\r\n".contains(text)) {
                        throw new TypeConversionException(
                                "'" + text + "' is not one character, 'tab', 'space' or 'whitespace'");
                    }
                    yield text.charAt(0);
                }
            };
        }
    }

    static final class EncodingConverter implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
            } catch (IllegalArgumentException unknown) {
                throw new TypeConversionException("'" + name
                        + "' is not a known encoding; common ones are UTF-8, UTF-16LE, windows-1252 and GB18030");
            }
        }
    }
}
