package io.tamis.cli.filters.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tamis.cli.console.Console;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterRegistry;
import io.tamis.spi.FilterView;
import io.tamis.spi.internal.file.FileReplacement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** Where {@code --out} points: a file that is replaced all at once, a pipe, or standard output. */
public record Destination(Path file, Console console) {
    private static final int CLEAN_UP_SECONDS = 10;

    /** What is written, and so may be replaced. The magic is its first bytes in every format version, as Latin-1. */
    public record Kind(String name, String magic) {}

    public static final Kind FILTER = new Kind("a filter file", "\u0089TAMIS\r\n");
    public static final Kind UPDATE = new Kind("an update", "\u0089TAMUP\r\n");

    /** Finds out what it can before any work is done: a pipe of keys can't be read again. */
    public static Destination check(
            Kind kind, String option, Path file, Console console, List<Path> keyFiles, @Nullable Path secretFile)
            throws IOException {
        if (!Console.isStandardStream(file) && !FilterOpener.isSpecial(file)) {
            Path folder = file.toAbsolutePath().getParent();
            if (folder == null || Files.isDirectory(file)) {
                throw new IOException(file + " is a folder. Give " + option + " the name of a file.");
            }
            if (!Files.isDirectory(folder)) {
                throw new IOException(file + ": its folder does not exist. Create it first.");
            }
            if (!Files.isWritable(folder) && !Files.isSymbolicLink(file)) {
                throw new IOException(file + ": its folder is not writable.");
            }
            for (Path input : Stream.concat(keyFiles.stream(), Stream.ofNullable(secretFile))
                    .toList()) {
                if (isSameFile(input, file)) {
                    throw new IOException(
                            option + " would overwrite " + input + ", which is an input. Pick another name.");
                }
            }
            if (Files.exists(file) && !startsAs(kind, file)) {
                throw new IOException(option + " would overwrite " + file + ", which is not " + kind.name
                        + ". Pick another name, or delete it first.");
            }
        }
        return new Destination(file, console);
    }

    /** Refuses what can't be read and then replaced. */
    public static void requireChangeable(Path file) throws IOException {
        if (Console.isStandardStream(file) || FilterOpener.isSpecial(file) || Files.isDirectory(file)) {
            throw new IOException(file + " is not a regular file, so it can't be changed. Name a filter file.");
        }
    }

    /** As {@link #requireChangeable}, for a command that does not create the file. */
    public static void requireExisting(Path file) throws IOException {
        requireChangeable(file);
        if (!Files.exists(file)) {
            throw new NoSuchFileException(file.toString(), null, "no such file. Make it with 'tamis build'.");
        }
    }

    /** Waits for any command that is changing the earlier file, and keeps others from it until closed. */
    public WriteLock lock() throws IOException {
        boolean replaces = !Console.isStandardStream(file) && Files.isRegularFile(file);
        return replaces ? WriteLock.take(file, console) : WriteLock.NONE;
    }

    /** True also for an empty file, and for one that is damaged further on or of a newer format. */
    private static boolean startsAs(Kind kind, Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return kind.magic.startsWith(new String(in.readNBytes(kind.magic.length()), ISO_8859_1));
        }
    }

    public static boolean isSameFile(Path one, Path other) throws IOException {
        return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
    }

    public static FilterFiles.Writer writer(FilterRegistry registry, Map<String, String> labels) {
        FilterFiles.Writer writer = FilterFiles.writer().registry(registry);
        for (Map.Entry<String, String> label : labels.entrySet()) {
            writer = writer.label(label.getKey(), label.getValue());
        }
        return writer;
    }

    public String name() {
        return Console.isStandardStream(file) ? "standard output" : file.toString();
    }

    /** Where the facts go: not into the filter. */
    public PrintWriter factsOut() throws IOException {
        boolean shared = Console.isStandardStream(file) || isSameFile(file, Path.of("/dev/stdout"));
        return shared ? console.err() : console.out();
    }

    public void save(FilterView filter, FilterFiles.Writer writer) throws IOException {
        save(out -> writer.save(filter, out), () -> writer.save(filter, file));
    }

    public void save(byte[] update) throws IOException {
        save(
                out -> out.write(update),
                () -> FileReplacement.replace(
                        file, channel -> Channels.newOutputStream(channel).write(update)));
    }

    private void save(IOConsumer<OutputStream> toStream, IORunnable toFile) throws IOException {
        if (Console.isStandardStream(file)) {
            toStream.accept(console.bytesOut());
        } else if (FilterOpener.isSpecial(file)) {
            try (OutputStream out = Files.newOutputStream(file)) {
                toStream.accept(out);
            }
        } else {
            replace(toFile);
        }
    }

    /** On Ctrl-C the save is interrupted and waited for, so that it deletes its temporary file. */
    private void replace(IORunnable save) throws IOException {
        Thread saver = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> abort(saver, finished)));
        FileStamp earlier = Files.exists(file) ? FileStamp.of(file) : null;
        try {
            save.run();
            console.markDone();
        } catch (IOException e) {
            if (earlier != null && !earlier.matches(FileStamp.of(file))) {
                console.markDone(); // only the sync after the rename has failed
            }
            throw e;
        } finally {
            finished.countDown();
        }
    }

    private static void abort(Thread saver, CountDownLatch finished) {
        if (finished.getCount() > 0) {
            saver.interrupt();
            try {
                finished.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
