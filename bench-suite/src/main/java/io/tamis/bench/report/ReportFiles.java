package io.tamis.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a report's folder. Each file is replaced in one step, so an interrupted write leaves the earlier one. */
public final class ReportFiles {
    public static final String JSON = "results.json";
    public static final String CSV = "results.csv";
    public static final String MARKDOWN = "README.md";
    public static final String HTML = "report.html";

    /** An exported chart's digest is in its first tag. */
    private static final int HEAD_BYTES = 1024;

    private ReportFiles() {}

    /**
     * Creates the folder and checks that a report can go there. Call it before a long run.
     *
     * @throws IOException with a message that is fit to show to the user
     */
    public static void prepare(Path folder) throws IOException {
        String cure = " Choose another folder with --out.";
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException(folder + " is a file, not a folder." + cure);
        }
        try {
            Files.createDirectories(folder);
        } catch (FileSystemException e) {
            throw new IOException("Cannot create the folder " + folder + "." + cure, e);
        }
        if (!Files.isWritable(folder)) {
            throw new IOException("Cannot write to the folder " + folder + "." + cure);
        }
        Path readme = folder.resolve(MARKDOWN);
        if (Files.exists(readme) && !head(readme).startsWith(MarkdownPage.FIRST_LINE)) {
            throw new IOException(readme + " was not written by tamis, and the report would replace it." + cure);
        }
    }

    /** Writes the results and, after them, the pages. */
    public static void write(Results results, Path folder) throws IOException {
        prepare(folder);
        replace(folder.resolve(JSON), ResultsJson.write(results));
        writePages(results, null, folder);
    }

    /** Draws the pages of saved results. It adds {@code results.json} if the folder has none, and never replaces it. */
    public static void redraw(Results results, @Nullable Results baseline, Path folder) throws IOException {
        prepare(folder);
        if (!Files.exists(folder.resolve(JSON))) {
            replace(folder.resolve(JSON), ResultsJson.write(results));
        }
        writePages(results, baseline, folder);
    }

    private static void writePages(Results results, @Nullable Results baseline, Path folder) throws IOException {
        Palette palette = new Palette(results);
        List<Block> blocks = ReportOutline.of(results, baseline, palette);
        replace(folder.resolve(CSV), CsvFile.of(results));
        replace(folder.resolve(MARKDOWN), MarkdownPage.of(blocks, chart -> isExported(chart, folder)));
        replace(folder.resolve(HTML), HtmlPage.of(blocks, palette));
    }

    static String exportName(ChartData chart) {
        return "charts/" + chart.id() + ".svg";
    }

    private static boolean isExported(ChartData chart, Path folder) {
        try {
            return head(folder.resolve(exportName(chart))).contains(HtmlPage.digest(chart));
        } catch (IOException missing) {
            return false;
        }
    }

    private static String head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD_BYTES), UTF_8);
        }
    }

    private static void replace(Path file, String text) throws IOException {
        // Not Files.createTempFile, whose files only their owner can read.
        Path draft = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
                channel.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
