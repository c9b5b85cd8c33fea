package io.tamis.cli.filters;

import io.tamis.bench.results.Quantities;
import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.stream.ExceptedKeys;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.options.KeyOptions;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.UpdatableProvider;
import io.tamis.spi.UpdateBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tamis diff}. */
@Command(
        name = "diff",
        description = {
            "Make a small update that takes a shipped filter to a new list.",
            "'tamis patch' applies it. The options for key files apply to every list."
        },
        customSynopsis = "tamis diff FILTER --old FILE --keys FILE [--except FILE] --out FILE [OPTIONS]",
        footer = {
            "%nExample:",
            "  tamis diff list.tamis --old monday.txt --keys tuesday.txt --except popular.txt --out 1.update"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DiffCommand extends ReportingCommand {
    @Parameters(paramLabel = "FILTER", description = "The filter file as the clients have it. It is not changed.")
    Path file;

    @Option(
            names = "--old",
            paramLabel = "FILE",
            required = true,
            order = 1,
            description = "The list that the filter holds. --keys is the whole new list.")
    List<Path> old;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            order = 2,
            description = "The update; '-' is standard output. Only an earlier update is replaced.")
    Path out;

    @Mixin
    ExceptedKeys excepted;

    @Mixin
    KeyOptions keys;

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(!keys.file.isGiven(), "give the new list with --keys FILE, or --keys - for standard input");
        List<Path> inputs = Stream.of(List.of(file), old, keys.file.paths(), excepted.files)
                .flatMap(List::stream)
                .toList();
        keys.file.requireReadable(inputs);
        Destination destination =
                Destination.check(Destination.UPDATE, "--out", out, console, inputs, files.secretFile);
        SavedFilter saved = files.load(file);
        UpdatableProvider variant = saved.requireUpdatable(files.registry());
        UpdateBuilder diff = variant.diff(saved.filter());
        boolean needsExceptions = variant.hasExceptions(saved.filter());
        String danger = saved.name() + " has exceptions, and an update that does not know them could report some. ";
        refuseIf(needsExceptions && !excepted.isGiven(), danger + "Give them with --except FILE");

        KeySyntax syntax = saved.syntax(keys);
        FilterSpec spec = saved.filter().spec();
        try (HashStream oldKeys = new HashStream(keys.file, old, syntax, spec, console)) {
            oldKeys.drainTo(diff.oldKeys());
        }
        try (HashStream newKeys = new HashStream(keys.file, keys.file.paths(), syntax, spec, console)) {
            newKeys.drainTo(diff.newKeys());
            if (excepted.isGiven()) {
                excepted.drainTo(diff.exceptions(), keys.file, syntax, spec, console);
            }
            refuseIf(needsExceptions && excepted.count() == 0, danger + "But --except has no keys");
            byte[] update = diff.build();
            FilterView patched = variant.patch(saved.filter(), update);
            PrintWriter factsOut = destination.factsOut();
            destination.save(update);
            if (newKeys.count() == 0) {
                console.warn("the new list has no keys, so the update delists all of them.");
            }
            Facts after =
                    Facts.of(saved.name(), variant, patched, saved.header().labels());
            report(destination.name(), update.length, after, newKeys, factsOut);
        }
        return 0;
    }

    private void report(String name, long bytes, Facts after, HashStream newKeys, PrintWriter to) throws IOException {
        Map<String, Long> counts = new TreeMap<>(excepted.counts());
        counts.put("updateBytes", bytes);
        String summary = Text.oneLine(name) + ": an update of " + Quantities.bytes((double) bytes) + ", which gives\n"
                + after.summary(OptionalLong.of(after.stats().keys())) + excepted.summary();
        newKeys.report(after, counts, summary, json.wanted, to);
    }
}
