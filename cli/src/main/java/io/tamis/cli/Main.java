package io.tamis.cli;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Failures;
import io.tamis.cli.console.Text;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Starts a command and turns whatever it throws into one line on standard error and exit status 2. So a command
 * reports a problem by throwing an {@code IllegalArgumentException} or an {@code IOException} whose message names the
 * cause and the cure, and prints its results through picocli's {@code getOut()}, which is UTF-8 in every locale.
 */
public final class Main {
    /** As in grep, which keeps 1 for "nothing matched". */
    public static final int FAILED = 2;

    private Main() {}

    public static void main(String[] args) {
        // Picocli would load these classes on every start, and no option has such a type without its own converter.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(run(Console.system(), args));
    }

    /** Runs one command line on the given streams and returns its exit status. */
    public static int run(Console console, String... args) {
        try {
            int status = execute(console, args);
            console.out().flush();
            return status;
        } catch (RuntimeException | Error thrown) {
            return report(thrown, console);
        }
    }

    private static int execute(Console console, String[] args) {
        CommandLine tamis = new CommandLine(new TamisCommand(console));
        for (Class<?> command : commandsFor(args)) {
            tamis.addSubcommand(command);
        }
        tamis.setOut(console.out())
                .setErr(console.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
        // Not CommandLine.execute: it prints a stack trace for whatever fails while the help is written.
        ParseResult parsed = tamis.parseArgs(withHelpAsAnOption(args));
        return new CommandLine.RunLast().execute(parsed);
    }

    /** Reading a command's annotations takes longer than many a query, so only the one that runs is read. */
    private static List<Class<?>> commandsFor(String[] args) {
        List<Class<?>> all = List.of(TamisCommand.COMMANDS);
        for (Class<?> command : all) {
            boolean named = args.length > 0
                    && command.getAnnotation(CommandLine.Command.class).name().equals(args[0]);
            if (named && command != CompletionCommand.class) {
                return List.of(command);
            }
        }
        return all;
    }

    /** Turns {@code help} and {@code help COMMAND} into what they mean. */
    private static String[] withHelpAsAnOption(String[] args) {
        if (args.length == 0 || !args[0].equals("help")) {
            return args;
        }
        return args.length == 1 ? new String[] {"--help"} : new String[] {args[1], "--help"};
    }

    private static int report(Throwable thrown, Console console) {
        Throwable failure = thrown instanceof CommandLine.ExecutionException && thrown.getCause() != null
                ? thrown.getCause()
                : thrown;
        if (Failures.isClosedPipe(failure)) {
            return 0;
        }
        console.flushQuietly();
        if (console.isDone()) {
            console.warn("the file was saved, but then: " + Failures.describe(failure));
            return 0;
        }
        console.error(failure instanceof ParameterException misuse ? describe(misuse) : Failures.describe(failure));
        if (System.getenv("TAMIS_DEBUG") != null) {
            failure.printStackTrace(console.err());
        }
        return FAILED;
    }

    private static String describe(ParameterException misuse) {
        String message = String.valueOf(misuse.getMessage()).replaceFirst("^Error: ", "");
        if (misuse instanceof CommandLine.UnmatchedArgumentException unmatched) {
            if (misuse.getCommandLine().getParent() == null && !unmatched.isUnknownOption()) {
                return "unknown command '" + unmatched.getUnmatched().get(0) + "'. The commands are "
                        + String.join(
                                ", ", misuse.getCommandLine().getSubcommands().keySet()) + ".";
            }
            List<String> suggestions = unmatched.getSuggestions();
            if (unmatched.isUnknownOption() && !suggestions.isEmpty()) {
                return message + ". Did you mean " + String.join(" or ", suggestions) + "?";
            }
            OptionSpec keys = misuse.getCommandLine().getCommandSpec().findOption("--keys");
            if (!unmatched.isUnknownOption()) {
                message = "unexpected argument "
                        + Text.quote(unmatched.getUnmatched().get(0));
                if (keys != null && !keys.hidden()) {
                    return message + ". Keys are not arguments: name a file of them with --keys FILE, or pipe them in,"
                            + " one per line, with --keys -";
                }
            }
        }
        return message.replaceFirst("\\.$", "") + ". See '"
                + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    }
}
