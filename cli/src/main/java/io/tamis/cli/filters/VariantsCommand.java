package io.tamis.cli.filters;

import static java.util.stream.Collectors.joining;

import io.tamis.cli.console.Console;
import io.tamis.cli.console.Subcommand;
import io.tamis.cli.console.Text;
import io.tamis.cli.filters.facts.Capabilities;
import io.tamis.cli.filters.facts.Listing;
import io.tamis.cli.options.JsonOption;
import io.tamis.cli.options.PluginOptions;
import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tamis variants}. */
@Command(
        name = "variants",
        description = "List the installed variants, with their capabilities and options.",
        sortOptions = false,
        footer = {"%nExample:", "  tamis variants --plugin my-filter.jar"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class VariantsCommand extends Subcommand {
    @Mixin
    JsonOption json;

    @Mixin
    PluginOptions plugins;

    @Override
    protected int run(Console console) throws IOException {
        FilterRegistry registry = plugins.registry();
        PrintWriter out = console.out();
        if (json.wanted) {
            Map<String, Object> facts = new LinkedHashMap<>();
            facts.put(
                    "variants",
                    registry.providers().stream().map(VariantsCommand::facts).toList());
            facts.put("problems", List.copyOf(registry.problems().values()));
            JsonOption.print(facts, out);
        } else {
            out.print(registry.providers().stream().map(VariantsCommand::text).collect(joining("\n")));
        }
        return 0;
    }

    private static Map<String, Object> facts(FilterProvider variant) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("name", variant.name());
        facts.put("description", variant.description());
        facts.put("dependency", variant.coordinates());
        facts.put("capabilities", Capabilities.of(variant));
        facts.put("options", new TreeMap<>(variant.options()));
        facts.put("presets", new TreeMap<>(variant.presets()));
        return facts;
    }

    private static String text(FilterProvider variant) {
        List<String> capabilities = Capabilities.of(variant);
        Listing listing = new Listing("  ")
                .add("can", capabilities.isEmpty() ? "only be built, once" : String.join(", ", capabilities))
                .add("dependency", variant.coordinates());
        new TreeMap<>(variant.options()).forEach((name, help) -> listing.add("option", name + ": " + help));
        new TreeMap<>(variant.presets())
                .forEach((name, options) -> listing.add("preset", name + ": " + Listing.pairs(options)));
        return Text.oneLine(variant.name() + ": " + variant.description()) + "\n" + listing;
    }
}
