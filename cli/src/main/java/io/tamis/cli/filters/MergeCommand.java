package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.facts.Listing;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.FileStamp;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.MergeableFilter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tamis merge}. */
@Command(
        name = "merge",
        description = "Merge filter files into one that has the keys of all.",
        customSynopsis = "tamis merge FILTER... (--out FILE | --dry-run) [OPTIONS]",
        footer = {
            "%nExample (the first shard is planned for the keys of all):",
            "  tamis build --keys monday.txt --count 2M --out monday.tamis",
            "  tamis build --keys tuesday.txt --like monday.tamis --out tuesday.tamis",
            "  tamis merge monday.tamis tuesday.tamis --out week.tamis"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class MergeCommand extends ReportingCommand {
    private static final String PLAN_FOR_ALL = "Build the first shard with a --count for the keys of all";

    @Parameters(
            paramLabel = "FILTER",
            arity = "1..*",
            description = "The files to merge. The first is read into memory, and the others are mapped.")
    List<Path> inputs;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 1,
            description = "The merged file, which may be one of the inputs; '-' is standard output.")
    @Nullable
    Path out;

    @Option(names = "--dry-run", order = 2, description = "Print what the result would be, and write nothing.")
    boolean dryRun;

    @Option(
            names = "--force",
            order = 3,
            description = "Write the result even if its false-positive rate is over the target.")
    boolean force;

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(out == null && !dryRun, "give --out FILE, or --dry-run");
        Destination destination = out == null || dryRun
                ? null
                : Destination.check(Destination.FILTER, "--out", out, console, List.of(), files.secretFile);
        PrintWriter factsOut = destination == null ? console.out() : destination.factsOut();
        Facts facts;
        try (WriteLock lock = destination == null ? WriteLock.NONE : destination.lock()) {
            facts = mergeAll(withoutRepeats(console), destination);
        }
        print(facts, OptionalLong.empty(), factsOut);
        facts.warnOfTrouble(console, dryRun && facts.overTarget() && !force ? " Writing it takes --force." : "");
        return 0;
    }

    private Facts mergeAll(List<Path> shards, @Nullable Destination destination) throws IOException {
        SavedFilter first = files.load(shards.get(0));
        first.require(MergeableFilter.class, "be merged", files.registry());
        MergeableFilter union = (MergeableFilter) first.filter();
        KeyForm form = union.spec().keyForm();
        Map<String, String> labels = new TreeMap<>(first.header().labels());
        for (Path file : shards.subList(1, shards.size())) {
            SavedFilter shard = files.mapUnlessReplaced(file, true, out);
            form = commonForm(form, shard, first.name());
            labels.entrySet().retainAll(shard.header().labels().entrySet());
            shard.read(() -> merge(shard, union, first.name()));
        }

        String name = destination == null ? "dry run" : destination.name();
        Facts facts = new Facts(
                name, first.variant(), union.spec().withKeyForm(form), union.stats(), union.sharesEntries(), labels);
        if (destination != null) {
            if (facts.overTarget() && !force) {
                throw new IllegalArgumentException("the result would be " + facts.trouble() + ". " + PLAN_FOR_ALL
                        + ", or give --force to write it all the same.");
            }
            FilterFiles.Writer writer = Destination.writer(files.registry(), labels);
            destination.save(union, form.type().map(writer::keyType).orElse(writer));
        }
        return facts;
    }

    /** A filter that counts copies would take every key of a file that is named twice as two. */
    private List<Path> withoutRepeats(Console console) throws IOException {
        List<Path> shards = new ArrayList<>();
        Set<Object> seen = new HashSet<>();
        for (Path input : inputs) {
            if (!seen.add(identity(input))) {
                console.note(input + " is named more than once, and merged once.");
            } else {
                shards.add(input);
            }
        }
        return shards;
    }

    private static Object identity(Path file) throws IOException {
        if (Console.isStandardStream(file)) {
            return file;
        }
        Object identity = FileStamp.of(file).identity();
        return identity == null ? file.toRealPath() : identity;
    }

    /** A shard with no key type fits any, and the result has that of the others. */
    private static KeyForm commonForm(KeyForm soFar, SavedFilter shard, String firstName) {
        KeyForm own = shard.filter().spec().keyForm();
        if (!own.fits(soFar) || own.keepsSpaces() != soFar.keepsSpaces()) {
            throw new IllegalArgumentException(shard.name() + " (" + Text.quote(own.toString())
                    + ") and the files before it ("
                    + Text.quote(soFar.toString()) + ") differ in --ignore-case, --nfc, --exact or --type, so keys"
                    + " would be missed. Build it with --like " + firstName + ".");
        }
        return own.type().isPresent() ? own : soFar;
    }

    private static MergeableFilter merge(SavedFilter shard, MergeableFilter union, String firstName) {
        try {
            union.merge(shard.filter());
            return union;
        } catch (FilterFullException e) {
            throw new IllegalArgumentException(
                    shard.name() + ": cannot merge: its keys don't fit. " + PLAN_FOR_ALL
                            + ", and the others --like it.",
                    e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    shard.name() + ": cannot merge: " + difference(shard.filter(), union) + ". Build it with --like "
                            + firstName + ".",
                    e);
        }
    }

    /** In place of the library's own words, whose cure is meant for Java code. */
    private static String difference(FilterView shard, FilterView union) {
        if (!shard.variant().equals(union.variant())) {
            return "it is a " + shard.variant() + " filter, and the first is a " + union.variant() + " filter";
        }
        if (!shard.hasher().equals(union.hasher())) {
            return "the filters were hashed with different hash functions or secrets";
        }
        return "its shape (" + layout(shard) + ") does not fit that of the first (" + layout(union) + ")";
    }

    private static String layout(FilterView filter) {
        return Listing.pairs(filter.spec().layout(filter.variant()));
    }
}
