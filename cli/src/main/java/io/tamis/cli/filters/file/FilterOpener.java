package io.tamis.cli.filters.file;

import io.tamis.cli.console.Console;
import io.tamis.cli.options.PluginOptions;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterHeader;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterView;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The mixin of the commands that open filter files: the secret and the variants that it takes. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class FilterOpener {
    private static final int MAX_SECRET_BYTES = 1 << 16;
    private static final int MAX_HEADER_BYTES = 1 << 20;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            order = 80,
            description = "The hash secret: a file of 16 or more bytes. The filter file never holds them.")
    @Nullable
    public Path secretFile;

    @Mixin
    PluginOptions plugins;

    private byte @Nullable [] secret;

    /** A pipe or a device: neither mapped nor replaced by a rename. */
    public static boolean isSpecial(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }

    public FilterRegistry registry() throws IOException {
        return plugins.registry();
    }

    /** Every byte of the secret file, a final newline included. It is read once, since it may be a pipe. */
    public byte @Nullable [] secret() throws IOException {
        if (secret == null && secretFile != null) {
            if (Files.isDirectory(secretFile)) {
                throw new IOException(secretFile + " is a folder, not a secret file");
            }
            try (InputStream in = Files.newInputStream(secretFile)) {
                secret = in.readNBytes(MAX_SECRET_BYTES + 1);
            }
            if (secret.length > MAX_SECRET_BYTES) {
                throw new IOException(secretFile + " is over 64 KiB, too long for a secret. Make one with:"
                        + " head -c 16 /dev/urandom > secret");
            }
        }
        return secret;
    }

    /** Maps a file, and verifies its checksum if asked to. A pipe is read into the heap instead. */
    public SavedFilter map(Path file, boolean verify) throws IOException {
        if (Console.isStandardStream(file) || isSpecial(file)) {
            return load(file);
        }
        return open(file, true, verify ? reader() : reader().skipChecksum());
    }

    /** Reads the header and the filter of one file, even if another command replaces it between the two. */
    private SavedFilter open(Path file, boolean mapped, FilterFiles.Reader reader) throws IOException {
        while (true) {
            FileStamp stamp = FileStamp.of(file);
            SavedFilter saved = stamp.guard(() -> {
                FilterHeader header = checked(file.toString(), reader.header(file));
                FilterProvider variant = variant(header);
                FilterView filter = mapped ? reader.map(file) : reader.load(file);
                return new SavedFilter(file.toString(), header, variant, filter, mapped ? stamp : null);
            });
            if (stamp.matches(FileStamp.of(file))) {
                return saved;
            }
        }
    }

    /** Maps the file, unless it is about to be replaced, which Windows refuses while it is mapped. */
    public SavedFilter mapUnlessReplaced(Path file, boolean verify, @Nullable Path replaced) throws IOException {
        return replaced != null && Destination.isSameFile(file, replaced) ? load(file) : map(file, verify);
    }

    /** Reads a file into the heap, as a live filter if it can be one. */
    public SavedFilter load(Path file) throws IOException {
        if (Console.isStandardStream(file)) {
            return load("standard input", Console.of(command).in());
        }
        if (isSpecial(file)) {
            try (InputStream in = new FileInputStream(file.toFile())) {
                return load(file.toString(), in);
            }
        }
        return open(file, false, reader());
    }

    private SavedFilter load(String name, InputStream stream) throws IOException {
        InputStream in = new BufferedInputStream(stream);
        in.mark(MAX_HEADER_BYTES);
        FilterHeader header = checked(name, reader().header(in));
        in.reset();
        return new SavedFilter(name, header, variant(header), reader().load(in), null);
    }

    private FilterFiles.Reader reader() throws IOException {
        FilterFiles.Reader reader = FilterFiles.reader().registry(registry()).singleThreaded();
        byte[] given = secret();
        return given == null ? reader : reader.secret(given);
    }

    private FilterHeader checked(String name, FilterHeader header) throws IOException {
        if (header.needsSecret() && secretFile == null) {
            throw new IOException(name + ": this " + header.variant() + " filter needs its hash secret. Give the"
                    + " --secret-file that it was built with.");
        }
        return header;
    }

    private FilterProvider variant(FilterHeader header) throws IOException {
        try {
            return registry().provider(header.variant());
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "the file's variant, " + header.variant() + ", is not installed. Give --plugin with the jar of "
                            + header.coordinates() + ".",
                    e);
        }
    }
}
