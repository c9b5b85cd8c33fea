package io.tamis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Starts the command in a JVM of its own, for what needs real pipes, locks or signals. */
public final class Forked {
    private Forked() {}

    public static Process tamis(Object... args) throws IOException {
        return withHeap("512m", args);
    }

    public static Process withHeap(String heap, Object... args) throws IOException {
        return new ProcessBuilder(command(heap, args)).start();
    }

    public static List<String> command(String heap, Object... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx" + heap,
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", ""),
                Main.class.getName()));
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        return command;
    }

    public static void type(Process process, String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }
}
