package io.tamis.cli.filters;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Option;

/** The mixin of the commands that print facts. */
final class JsonOption {
    @Option(names = "--json", order = 90, description = "Print the facts as JSON.")
    boolean wanted;

    static void print(Object facts, PrintWriter out) throws IOException {
        out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(facts));
    }
}
