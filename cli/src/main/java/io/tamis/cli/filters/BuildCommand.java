package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.cli.filters.stream.ExceptedKeys;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.cli.keys.KeySyntax;
import io.tamis.cli.options.KeyOptions;
import io.tamis.cli.options.SizingOptions;
import io.tamis.spi.DeletableFilter;
import io.tamis.spi.ExceptingBuilder;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterBuilder;
import io.tamis.spi.FilterFiles;
import io.tamis.spi.FilterFullException;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyForm;
import io.tamis.spi.LiveFilterProvider;
import io.tamis.spi.MergeableFilter;
import io.tamis.spi.internal.table.DistinctHashes;
import io.tamis.spi.internal.table.FillingBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tamis build}. */
@Command(
        name = "build",
        description = "Build a filter file from a file of keys.",
        customSynopsis = "tamis build --keys FILE --out FILE [OPTIONS]",
        footer = {
            "%nExamples:",
            "  tamis build --variant cuckoo --keys words.txt --fpr 0.1%% --out words.tamis",
            "  tamis build --keys list.txt --except popular.txt --out list.tamis",
            "  seq 100000000 | tamis build --keys - --count 100M --type long --out ids.tamis"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class BuildCommand extends ReportingCommand {
    private static final double USELESS_FPR = 0.5;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            order = 1,
            description = "The filter file; '-' is standard output. Only an earlier filter is replaced.")
    Path out;

    @Mixin
    ExceptedKeys excepted;

    @Mixin
    SizingOptions sizing;

    @Option(
            names = "--like",
            paramLabel = "FILE",
            order = 20,
            description = "Make a shard that can be merged with this filter file, with its variant, size, hash, key"
                    + " type, --ignore-case, --nfc and --exact.")
    @Nullable
    Path like;

    @Option(
            names = "--distinct",
            order = 22,
            description = "With --count or --like: declare that no key repeats. A deletable filter of any size can"
                    + " then be built as a stream and still remove keys.")
    boolean distinct;

    @Option(names = "--label", paramLabel = "NAME=VALUE", order = 23, description = "A label to keep in the file.")
    Map<String, String> labels = new TreeMap<>();

    @Option(names = "--force", order = 24, description = "Write the filter even if it has more keys than planned.")
    boolean force;

    @Mixin
    KeyOptions keys;

    /** All that is settled before the first key is read. The spec may depend on the number of distinct keys. */
    private record Recipe(
            FilterProvider variant, KeySyntax syntax, boolean countsAll, LongFunction<FilterSpec> specFor) {}

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(!keys.file.isGiven(), "give --keys FILE, or --keys - for standard input");
        refuseIf(
                labels.keySet().stream().anyMatch(name -> name.startsWith("tamis.")),
                "the labels that start with 'tamis.' are set by --ignore-case, --nfc and --exact");
        refuseIf(like != null && excepted.isGiven(), "a filter with exceptions can't be merged, so leave --like out");
        List<Path> inputs = new ArrayList<>(keys.file.paths());
        inputs.addAll(excepted.files);
        Destination destination =
                Destination.check(Destination.FILTER, "--out", out, console, inputs, files.secretFile);
        Recipe recipe = like == null ? fromOptions() : fromTemplate(like);
        FilterFiles.Writer writer = Destination.writer(files.registry(), labels); // refuses overlong labels now
        keys.file.requireReadable(inputs);

        try (HashStream hashes =
                new HashStream(keys.file, keys.file.paths(), recipe.syntax, recipe.specFor.apply(0), console)) {
            FilterView filter = fill(hashes, recipe, console);
            Facts facts = Facts.of(destination.name(), recipe.variant, filter, labels);
            if (facts.stats().overfilled()
                    && !recipe.countsAll
                    && hashes.count() > filter.spec().maxKeys()
                    && !force) {
                throw new IllegalArgumentException("the filter would be " + facts.trouble() + ". " + howToPlanForMore()
                        + " --force writes it all the same.");
            }
            PrintWriter factsOut = destination.factsOut();
            try (WriteLock lock = destination.lock()) {
                destination.save(filter, writer);
            }
            remark(facts, hashes, console);
            String summary = facts.summary(hashes.distinctCount()) + excepted.summary();
            hashes.report(facts, excepted.counts(), summary, json.wanted, factsOut);
        }
        return 0;
    }

    /**
     * It first counts the distinct hashes, so that too many are refused: all of them where that is needed, and otherwise
     * as many as a builder would hold anyway.
     */
    private FilterView fill(HashStream hashes, Recipe recipe, Console console) throws IOException {
        FilterProvider variant = recipe.variant;
        DistinctHashes first = hashes.collect(recipe.countsAll ? Long.MAX_VALUE : FillingBuilder.EXACT_KEYS);
        FilterSpec spec = recipe.specFor.apply(first.size());
        long planned = variant.plan(spec).maxKeys();
        boolean expires = Capabilities.is(variant, ExpiringFilter.class);
        if (first.size() > planned && (!force || expires)) {
            String forced = variant instanceof LiveFilterProvider ? "overfills it." : "builds it for all of them.";
            throw new IllegalArgumentException("there are " + (hashes.hasEnded() ? "" : "at least ")
                    + Text.count(first.size(), "distinct key") + ", but the filter is planned for "
                    + Text.count(planned) + ". " + howToPlanForMore() + (expires ? "" : " --force " + forced));
        }
        FilterBuilder builder = variant.builder(spec);
        if (hashes.hasEnded() || distinct) {
            builder.assumeDistinct();
        }
        try {
            first.drainTo(builder);
            hashes.drainTo(builder);
            except(builder, recipe, console);
            return builder.build();
        } catch (FilterFullException e) {
            throw new IllegalArgumentException(
                    "the " + variant.name() + " filter, planned for " + Text.count(planned, "key")
                            + ", has no room for the " + Text.count(hashes.count()) + " read so far. "
                            + howToPlanForMore()
                            + (distinct ? " If keys repeat, leave --distinct out." : ""),
                    e);
        }
    }

    private void except(FilterBuilder builder, Recipe recipe, Console console) throws IOException {
        if (!excepted.isGiven()) {
            return;
        }
        excepted.drainTo(
                ((ExceptingBuilder) builder).exceptions(), keys.file, recipe.syntax, recipe.specFor.apply(0), console);
        if (excepted.count() == 0) {
            refuseIf(sizing.takesAnyFpr(), "--except has no keys, and --fpr any needs some");
            console.warn("--except has no keys, so the filter has no exceptions.");
        }
    }

    private Recipe fromOptions() throws IOException {
        FilterProvider variant = sizing.provider(files.registry(), excepted.isGiven());
        KeySyntax syntax = keys.syntax(out.toString(), keys.form());
        return new Recipe(variant, syntax, sizing.count == null, sizing.specs(variant, keys.form(), files.secret()));
    }

    private Recipe fromTemplate(Path file) throws IOException {
        refuseIf(
                sizing.isAnyGiven(),
                "--like takes the variant, size, rate, options and hash from " + file + ", so leave those out");
        refuseIf(
                Console.isStandardStream(file) && keys.file.readsStandardInput(),
                "--like and --keys can't both be standard input");
        SavedFilter template = files.mapUnlessReplaced(file, false, out);
        template.require(MergeableFilter.class, "be merged", files.registry());
        KeySyntax syntax = template.syntax(keys);
        KeyForm form =
                syntax.form().withType(syntax.form().type().orElse(syntax.type().toString()));
        FilterSpec spec = template.filter().spec().withKeyForm(form).singleThreaded();
        // A shard whose keys shared entries would keep the merged filter from removing any.
        boolean countsAll = Capabilities.is(template.variant(), DeletableFilter.class) && !distinct;
        return new Recipe(template.variant(), syntax, countsAll, counted -> spec);
    }

    private String howToPlanForMore() {
        return like == null
                ? "Plan for more with --count, or leave it out to have the keys counted."
                : "Build " + like + " again with a --count for the keys of all shards.";
    }

    private void remark(Facts facts, HashStream hashes, Console console) {
        if (hashes.count() == 0) {
            console.warn("there are no keys, so the filter is empty.");
        }
        facts.warnOfTrouble(console, "");
        if (sizing.memory != null && facts.stats().expectedFpr() > USELESS_FPR) {
            console.warn("in so little memory the filter lets most absent keys through. Give it more with --memory.");
        }
        if (Capabilities.is(facts.variant(), ExpiringFilter.class)) {
            console.note("a " + facts.variant().name() + " filter forgets its keys, as more are added or as its"
                    + " time runs out, also in the file. These went in as a set, in no particular order.");
        }
        if (facts.sharesEntries()) {
            console.note("this filter can't remove keys: beyond " + Text.count(FillingBuilder.EXACT_KEYS)
                    + " keys, a key was skipped whenever the filter already reported it, so two keys may share an"
                    + " entry. To avoid that, leave --count out, or give --distinct if no key repeats.");
        }
        if (keys.type == null && like == null && hashes.tookNumbersAsText()) {
            console.note("every key is a number, and went in as text. For a Java program that asks with a long, give"
                    + " --type long.");
        }
    }
}
