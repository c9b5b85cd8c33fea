package io.tamis.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.bench.results.Pairs;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.spi.internal.file.FileReplacement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes a report's folder. Each file is replaced in one step, so an interrupted write leaves the earlier one. */
public final class ReportFiles {
    public static final String JSON = "results.json";
    public static final String CSV = "results.csv";
    public static final String MARKDOWN = "README.md";
    public static final String SUMMARY = "summary.md";
    public static final String HTML = "report.html";

    private static final String STUDIES = "studies";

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
        requireOurs(folder.resolve(MARKDOWN));
        requireOurs(folder.resolve(SUMMARY));
        Path studies = folder.resolve(STUDIES);
        if (Files.exists(studies) && !Files.isDirectory(studies)) {
            throw new IOException(studies + " is a file, and the report needs a folder of that name." + cure);
        }
    }

    private static void requireOurs(Path page) throws IOException {
        if (Files.exists(page) && !isOurs(page)) {
            throw new IOException(page
                    + " was not written by tamis, and the report would replace it. Choose another folder with --out.");
        }
    }

    private static boolean isOurs(Path page) throws IOException {
        return Files.isRegularFile(page) && head(page).startsWith(MarkdownPage.FIRST_LINE);
    }

    /** Writes the results and, after them, the pages. */
    public static void write(Report report, Path folder) throws IOException {
        prepare(folder);
        replace(folder.resolve(JSON), ResultsJson.write(report.results));
        writePages(report, null, folder);
    }

    /** Draws the pages of saved results. It adds {@code results.json} if the folder has none, and never replaces it. */
    public static void redraw(Report report, @Nullable Results baseline, Path folder) throws IOException {
        prepare(folder);
        if (!Files.exists(folder.resolve(JSON))) {
            replace(folder.resolve(JSON), ResultsJson.write(report.results));
        }
        writePages(report, baseline, folder);
    }

    private static void writePages(Report report, @Nullable Results baseline, Path folder) throws IOException {
        ReportOutline outline = ReportOutline.of(report, baseline);
        Predicate<Picture> exported = chart -> isExported(chart, folder);
        List<Block> lead = new ArrayList<>();
        Pairs.warning(report.results).ifPresent(warning -> lead.add(new Block.Paragraph(Block.Tone.BAD, warning)));
        report.advice.ifPresent(
                advice -> lead.add(new Block.Paragraph(Block.Tone.PLAIN, advice.workload() + " " + advice.headline())));
        Map<Path, String> pages = new LinkedHashMap<>();
        for (ReportOutline.Section section : outline.sections()) {
            Path page = folder.resolve(pageName(section));
            requireOurs(page);
            pages.put(page, MarkdownPage.section(section, exported));
        }
        replace(folder.resolve(SUMMARY), MarkdownPage.of(Summary.TITLE, outline.summary(), "", exported));
        replace(folder.resolve(HTML), HtmlPage.of(outline, report));
        replace(folder.resolve(CSV), CsvFile.of(report.results));
        replacePages(folder.resolve(STUDIES), pages);
        replace(folder.resolve(MARKDOWN), MarkdownPage.index(outline, lead, exported));
    }

    /** Also deletes the pages of studies that an earlier run had and this one lacks. */
    private static void replacePages(Path studies, Map<Path, String> pages) throws IOException {
        Files.createDirectories(studies);
        for (Map.Entry<Path, String> page : pages.entrySet()) {
            replace(page.getKey(), page.getValue());
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(studies, "*.md")) {
            for (Path file : files) {
                if (!pages.containsKey(file) && isOurs(file)) {
                    Files.delete(file);
                }
            }
        }
    }

    static String pageName(ReportOutline.Section section) {
        return STUDIES + "/" + section.id() + ".md";
    }

    static String exportName(Picture chart) {
        return "charts/" + chart.id() + ".svg";
    }

    private static boolean isExported(Picture chart, Path folder) {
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
        FileReplacement.replace(
                file, channel -> Channels.newOutputStream(channel).write(text.getBytes(UTF_8)));
    }
}
