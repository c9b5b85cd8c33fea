package io.tamis.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;

/** A command's three streams. Results go to {@link #out}, all else to {@link #err}; both are UTF-8. */
public final class Console {
    /** The top command, through which every other finds its console. */
    public interface Owner {
        Console console();
    }

    private final InputStream in;
    private final OutputStream bytesOut;
    private final PrintWriter out;
    private final PrintWriter err;
    private boolean done;

    public Console(InputStream in, OutputStream out, OutputStream err) {
        this.in = in;
        this.bytesOut = new StrictOutput(out);
        this.out = new PrintWriter(new OutputStreamWriter(bytesOut, UTF_8), true);
        this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
    }

    /** Not through {@code System.out}, which swallows a closed pipe and a full disk alike. */
    public static Console system() {
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err));
    }

    /** The console of a running command or mixin. */
    public static Console of(CommandSpec command) {
        CommandSpec top = command.commandLine().getCommandSpec().root();
        return ((Owner) top.userObject()).console();
    }

    /** Whether a file's name stands for standard input or output. */
    public static boolean isStandardStream(Path file) {
        return file.toString().equals("-");
    }

    public InputStream in() {
        return in;
    }

    /** Unlike other print writers, this one throws when it cannot write. */
    public PrintWriter out() {
        return out;
    }

    /** Standard output without encoding or buffering. */
    public OutputStream bytesOut() {
        return bytesOut;
    }

    public PrintWriter err() {
        return err;
    }

    /** Declares that the command has changed its file. Whatever fails from here on, such as its report, it succeeded. */
    public void markDone() {
        done = true;
    }

    public boolean isDone() {
        return done;
    }

    public void note(String message) {
        err.println("note: " + Text.oneLine(message));
    }

    public void warn(String message) {
        err.println("warning: " + Text.oneLine(message));
    }

    public void error(String message) {
        err.println("tamis: " + Text.oneLine(message));
    }

    /** Writes what is pending ahead of an error message. */
    public void flushQuietly() {
        try {
            out.flush();
        } catch (UncheckedIOException ignored) {
            // The failure that is about to be reported came first.
        }
    }
}
