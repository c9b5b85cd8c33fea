package io.tamis.cli.options;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The mixin of the commands that print facts. */
public final class JsonOption {
    @Option(names = "--json", order = 90, description = "Print the result as JSON.")
    public boolean wanted;

    public static void print(Object facts, PrintWriter out) throws IOException {
        String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(facts);
        // JSON allows these control characters as they are, but a terminal obeys them.
        out.println(Pattern.compile("[\\x7F-\\x9F]")
                .matcher(json)
                .replaceAll(control ->
                        "\\\\u00" + Integer.toHexString(control.group().charAt(0))));
    }
}
