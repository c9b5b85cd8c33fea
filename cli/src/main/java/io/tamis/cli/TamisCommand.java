package io.tamis.cli;

import io.tamis.cli.advice.PlanCommand;
import io.tamis.cli.advice.ReportCommand;
import io.tamis.cli.compare.CompareCommand;
import io.tamis.cli.console.Console;
import io.tamis.cli.filters.AddCommand;
import io.tamis.cli.filters.BuildCommand;
import io.tamis.cli.filters.DedupeCommand;
import io.tamis.cli.filters.DiffCommand;
import io.tamis.cli.filters.InspectCommand;
import io.tamis.cli.filters.MergeCommand;
import io.tamis.cli.filters.PatchCommand;
import io.tamis.cli.filters.QueryCommand;
import io.tamis.cli.filters.RemoveCommand;
import io.tamis.cli.filters.VariantsCommand;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The list of commands. Each inherits {@code --help}. */
@Command(
        name = "tamis",
        description = "Chooses, compares, builds and queries membership filters.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Version.class,
        footer = "%nRun 'tamis COMMAND --help' for a command's options and an example.")
final class TamisCommand implements Callable<Integer>, Console.Owner {
    /** In the order of the help. */
    static final Class<?>[] COMMANDS = {
        // Choosing a filter
        PlanCommand.class,

        // Measuring filters
        CompareCommand.class,
        ReportCommand.class,

        // Filter files
        BuildCommand.class,
        QueryCommand.class,
        AddCommand.class,
        RemoveCommand.class,
        DiffCommand.class,
        PatchCommand.class,
        DedupeCommand.class,
        InspectCommand.class,
        MergeCommand.class,
        VariantsCommand.class,
        CompletionCommand.class,
    };

    private final Console console;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    TamisCommand(Console console) {
        this.console = console;
    }

    @Override
    public Console console() {
        return console;
    }

    @Override
    public Integer call() {
        spec.commandLine().usage(console.err());
        return Main.FAILED;
    }
}
