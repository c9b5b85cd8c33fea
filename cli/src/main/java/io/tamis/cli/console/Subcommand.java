package io.tamis.cli.console;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The base of a command. */
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    protected CommandSpec command;

    /** Does the command's job, and returns its exit status. It reports a problem by throwing. */
    protected abstract int run(Console console) throws IOException;

    @Override
    public final Integer call() throws IOException {
        return run(Console.of(command));
    }

    /** Stops the command if its options don't go together. */
    protected final void refuseIf(boolean misuse, String message) {
        if (misuse) {
            throw new ParameterException(command.commandLine(), message);
        }
    }
}
