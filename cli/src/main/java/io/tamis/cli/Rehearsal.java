package io.tamis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tamis.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Runs the usual commands once, so that the launcher can put the classes that they load into a class-data archive. */
public final class Rehearsal {
    private Rehearsal() {}

    /** Takes a folder for its files. */
    public static void main(String[] args) {
        String filter = Path.of(args[0], "filter").toString();
        run("plan", "--count", "1M", "--fpr", "1%");
        for (String variant : new String[] {"fuse", "cuckoo", "bloom"}) {
            run("build", "--keys", "-", "--variant", variant, "--out", filter);
            run("query", filter);
        }
        run("inspect", filter, "--json");
        run("dedupe", "--column", "key");
    }

    private static void run(String... args) {
        ByteArrayInputStream keys = new ByteArrayInputStream("key\nvalue\n".getBytes(UTF_8));
        if (Main.run(new Console(keys, OutputStream.nullOutputStream(), System.err), args) != 0) {
            throw new IllegalStateException("tamis " + args[0] + " failed");
        }
    }
}
