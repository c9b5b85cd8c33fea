package io.tamis.cli.filters;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.cli.filters.facts.Facts;
import io.tamis.cli.filters.file.Destination;
import io.tamis.cli.filters.file.FilterOpener;
import io.tamis.cli.filters.file.FormLabels;
import io.tamis.cli.filters.file.SavedFilter;
import io.tamis.cli.filters.file.WriteLock;
import io.tamis.cli.filters.stream.Filling;
import io.tamis.cli.filters.stream.HashStream;
import io.tamis.cli.keys.KeyFileOptions;
import io.tamis.cli.keys.KeyForm;
import io.tamis.cli.keys.KeyReader;
import io.tamis.cli.keys.KeyType;
import io.tamis.cli.options.JsonOption;
import io.tamis.cli.options.SizingOptions;
import io.tamis.spi.ExpiringFilter;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.FilterView;
import io.tamis.spi.KeyHasher;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tamis build}. */
@Command(
        name = "build",
        description = "Build a filter file from a file of keys.",
        customSynopsis = "tamis build --keys FILE --out FILE [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  tamis build --variant cuckoo --keys words.txt --fpr 0.1%% --out words.tamis",
            "  seq 100000000 | tamis build --keys - --count 100M --type long --out ids.tamis"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class BuildCommand extends Subcommand {
    private static final double USELESS_FPR = 0.5;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            order = 1,
            description = "The filter file; '-' is standard output. Only an earlier filter is replaced.")
    Path out;

    @Mixin
    SizingOptions sizing;

    @Option(
            names = "--like",
            paramLabel = "FILE",
            order = 20,
            description = "Make a shard that can be merged with this filter file, with its variant, size, hash, key"
                    + " type, --ignore-case and --nfc.")
    @Nullable
    Path like;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            order = 21,
            description = "What the keys are: string (the default), long or int. The file records it.")
    @Nullable
    KeyType type;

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
    FilterOpener files;

    @Mixin
    JsonOption json;

    @Mixin
    KeyFileOptions keyFile;

    /** All that is settled before the first key is read. There is no spec yet if the keys must be counted. */
    private record Recipe(
            FilterProvider variant,
            KeyHasher hasher,
            KeyType type,
            KeyForm form,
            Map<String, String> labels,
            @Nullable FilterSpec spec) {}

    @Override
    protected int run(Console console) throws IOException {
        refuseIf(!keyFile.isGiven(), "give --keys FILE, or --keys - for standard input");
        Destination destination = Destination.check("--out", out, console, keyFile.paths(), files.secretFile);
        Recipe recipe = like == null ? fromOptions() : fromTemplate(like);
        Destination.writer(files.registry(), recipe.type.toString(), recipe.labels); // refuses overlong labels now

        HashStream hashes;
        FilterView filter;
        Map<String, String> allLabels;
        try (KeyReader keys = keyFile.open(recipe.form)) {
            hashes = new HashStream(keys, recipe.type, recipe.hasher, console);
            filter = fill(recipe, hashes);
            allLabels = FormLabels.withSeparateAccents(keys.sawSeparateAccents(), recipe.labels);
        }
        Facts facts = Facts.of(destination.name(), recipe.variant, filter, recipe.type.toString(), allLabels);
        if (facts.stats().overfilled() && recipe.spec != null && hashes.count() > recipe.spec.maxKeys() && !force) {
            throw new IllegalArgumentException("the filter would be " + facts.trouble() + ". " + howToPlanForMore()
                    + " --force writes it all the same.");
        }
        PrintWriter factsOut = destination.factsOut();
        try (WriteLock lock = destination.lock()) {
            destination.save(filter, Destination.writer(files.registry(), facts.keyType(), allLabels));
        }
        remark(facts, hashes.count(), console);
        remarkOnKeyType(hashes, console);

        if (json.wanted) {
            Map<String, @Nullable Object> fields = facts.json();
            hashes.describe(fields);
            JsonOption.print(fields, factsOut);
        } else {
            factsOut.println(facts.summary(hashes.distinctCount()));
            hashes.printFirstKeys(factsOut);
        }
        return 0;
    }

    private Recipe fromOptions() throws IOException {
        FilterProvider variant = sizing.provider(files.registry());
        KeyHasher hasher = sizing.hasher(files.secret());
        sizing.requirePlannable(variant, hasher);
        return new Recipe(
                variant,
                hasher,
                type == null ? KeyType.STRING : type,
                keyFile.form(),
                FormLabels.with(keyFile.form(), labels),
                sizing.count == null ? null : sizing.spec(sizing.count, hasher));
    }

    private Recipe fromTemplate(Path file) throws IOException {
        refuseIf(
                sizing.isAnyGiven(),
                "--like takes the variant, size, rate, options and hash from " + file + ", so leave those out");
        refuseIf(
                FilterOpener.isStandardStream(file) && keyFile.readsStandardInput(),
                "--like and --keys can't both be standard input");
        SavedFilter template = files.mapUnlessReplaced(file, false, out);
        template.requireMergeableVariant();
        FilterSpec spec = template.filter().spec().singleThreaded();
        KeyForm form = template.form(keyFile.form());
        Map<String, String> shardLabels =
                FormLabels.with(FormLabels.read(template.header().labels()), labels);
        return new Recipe(template.variant(), spec.hasher(), template.keyType(type), form, shardLabels, spec);
    }

    private FilterView fill(Recipe recipe, HashStream hashes) throws IOException {
        Filling filling = new Filling(recipe.variant, hashes, distinct, force, howToPlanForMore());
        if (recipe.spec == null) {
            return filling.sizedByKeys(keys -> sizing.spec(keys, recipe.hasher));
        }
        return like == null ? filling.sizedBy(recipe.spec) : filling.shardOf(recipe.spec);
    }

    private String howToPlanForMore() {
        return like == null
                ? "Plan for more with --count, or leave it out to have the keys counted."
                : "Build " + like + " again with a --count for the keys of all shards.";
    }

    private void remark(Facts facts, long keysRead, Console console) {
        if (keysRead == 0) {
            console.warn("there are no keys, so the filter is empty.");
        }
        if (facts.trouble() != null) {
            console.warn("the filter is " + facts.trouble() + ".");
        }
        if (sizing.memory != null && facts.stats().expectedFpr() > USELESS_FPR) {
            console.warn("in so little memory the filter lets most absent keys through. Give it more with --memory.");
        }
        if (Capabilities.is(facts.variant(), ExpiringFilter.class)) {
            console.note("a " + facts.variant().name() + " filter forgets its keys, as more are added or as its"
                    + " time runs out, also in the file. These went in as a set, in no particular order.");
        }
        if (facts.sharesEntries()) {
            console.note(
                    "this filter can be queried, but not changed or merged: beyond "
                            + Text.count(Filling.EXACT_KEYS)
                            + " keys, a key was skipped whenever the filter already reported"
                            + " it, so two keys may share an entry. To avoid that, leave --count out, or give --distinct if no key repeats.");
        }
    }

    /** A Java program that asks in another type than the file's finds nothing, and gets no error. */
    private void remarkOnKeyType(HashStream hashes, Console console) {
        if (type == KeyType.INT) {
            console.note("in Java, ask this filter with mightContain(key, KeyEncoder.ints()): a bare int is taken as a"
                    + " long, which is another key.");
        } else if (type == null && like == null && hashes.tookNumbersAsText()) {
            console.note("every key is a number, and went in as text. For a Java program that asks with a long, give"
                    + " --type long.");
        }
    }
}
