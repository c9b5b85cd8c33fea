package io.tamis.cli.filters;

import io.tamis.cli.console.Subcommand;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.FilterOpener;
import io.tamis.cli.options.JsonOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.OptionalLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The base of the commands whose result is the facts of a filter file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(sortOptions = false)
abstract class ReportingCommand extends Subcommand {
    @Mixin
    FilterOpener files;

    @Mixin
    JsonOption json;

    final void print(Facts facts, OptionalLong countedKeys, PrintWriter out) throws IOException {
        if (json.wanted) {
            JsonOption.print(facts.json(), out);
        } else {
            out.println(facts.summary(countedKeys));
        }
    }
}
