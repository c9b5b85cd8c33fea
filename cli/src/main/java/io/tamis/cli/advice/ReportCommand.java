package io.tamis.cli.advice;

import io.tamis.bench.report.Report;
import io.tamis.bench.report.ReportFiles;
import io.tamis.bench.report.TerminalSummary;
import io.tamis.bench.results.Results;
import io.tamis.bench.results.ResultsJson;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.options.PluginOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Draw the pages of a finished comparison again, or compare two runs.",
        footer = {"%nExample:", "  tamis report tamis-report/results.json --baseline before/results.json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "RESULTS", description = "A results.json, or the folder that holds it.")
    Path source;

    @Option(
            names = "--baseline",
            paramLabel = "OLD",
            description = "An earlier results.json. Lists the changes that exceed their intervals.")
    @Nullable
    Path baselineSource;

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write. Default: beside RESULTS.")
    @Nullable
    Path out;

    @Mixin
    PluginOptions plugins;

    @Override
    protected int run(Console console) throws IOException {
        Path file = fileOf(source);
        Results results = ResultsJson.read(file);
        Results baseline = baselineSource == null ? null : ResultsJson.read(fileOf(baselineSource));
        Path folder = out == null ? file.resolveSibling(".").normalize() : out;
        Report report = new Reports(plugins.registry()).of(results);
        ReportFiles.redraw(report, baseline, folder);

        console.out().print(baseline == null ? TerminalSummary.of(report) : TerminalSummary.changes(baseline, results));
        console.out().flush();
        console.note("wrote " + folder.resolve(ReportFiles.HTML));
        return 0;
    }

    static Path fileOf(Path path) {
        return Files.isDirectory(path) ? path.resolve(ReportFiles.JSON) : path;
    }
}
