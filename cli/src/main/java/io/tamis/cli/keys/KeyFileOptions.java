package io.tamis.cli.keys;

import io.tamis.cli.console.Console;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec command;

    @Option(
            names = "--keys",
            paramLabel = "FILE",
            order = ORDER,
            description = "A file with one key a line, or a table; '-' is standard input. May be gzipped.")
    @Nullable
    Path file;

    @Option(
            names = "--column",
            paramLabel = "NAME|N",
            order = ORDER + 1,
            description = "The column of a CSV or TSV table that holds the keys: its name, or its number from 1.")
    @Nullable
    String column;

    @Option(names = "--header", order = ORDER + 2, description = "The first row holds names, not keys.")
    boolean header;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            order = ORDER + 3,
            converter = DelimiterConverter.class,
            description = "What separates columns: a character, 'tab' or 'space'. Default: comma, semicolon or tab,"
                    + " whichever fits.")
    @Nullable
    Character delimiter;

    @Option(names = "--no-quotes", order = ORDER + 4, description = "In a table, take '\"' as an ordinary character.")
    boolean noQuotes;

    @Option(
            names = "--lines",
            order = ORDER + 5,
            description = "Take each whole line as a key, even if the file looks like a table.")
    boolean lines;

    @Option(names = "--exact", order = ORDER + 6, description = "Keep the spaces around a key.")
    boolean exact;

    @Option(
            names = "--comment",
            paramLabel = "PREFIX",
            order = ORDER + 7,
            description = "Skip the lines that start with this, such as '#'.")
    @Nullable
    String comment;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            order = ORDER + 8,
            converter = EncodingConverter.class,
            description = "The encoding of a file without a byte-order mark. Default: UTF-8.")
    @Nullable
    Charset encoding;

    @Option(
            names = "--nfc",
            order = ORDER + 9,
            description = "Join letters and their separate accents (Unicode NFC) before hashing.")
    boolean nfc;

    /** Whether {@code --keys} was given. */
    public boolean isGiven() {
        return file != null;
    }

    /** The file as the user named it, or null for none and for standard input. */
    public @Nullable Path path() {
        return file == null || Source.isStandardInput(file) ? null : file;
    }

    /** The file's name without its folders, or "standard input". */
    public String name() {
        Path path = path();
        return path == null ? Source.STANDARD_INPUT : String.valueOf(path.getFileName());
    }

    /** Opens {@code --keys}, or standard input if it was not given. Notes go to standard error. */
    public KeyReader open() throws IOException {
        if (lines && (column != null || delimiter != null)) {
            throw new ParameterException(command.commandLine(), "--lines does not go with --column or --delimiter");
        }
        if (comment != null && comment.isBlank()) {
            throw new ParameterException(command.commandLine(), "--comment needs a prefix, such as '#'");
        }
        return KeyReader.open(file == null ? Path.of("-") : file, this, Console.of(command));
    }

    /** Each key of {@code --keys} once, in the order of the file. */
    public List<String> readDistinct() throws IOException {
        Set<String> distinct = new LinkedHashSet<>();
        try (KeyReader keys = open()) {
            while (keys.next()) {
                distinct.add(keys.text());
            }
        }
        return new ArrayList<>(distinct);
    }

    static final class DelimiterConverter implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            return switch (text) {
                case "tab", "\\t" -> '\t';
                case "space" -> ' ';
                case "comma" -> ',';
                case "semicolon" -> ';';
                default -> {
                    if (text.length() != 1 || "\"\r\n".contains(text)) {
                        throw new TypeConversionException("'" + text + "' is not one character, 'tab' or 'space'");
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
