package io.tamis.bench.plan;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterRegistry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The variants that are installed: each provider, followed by its presets. */
public final class Variants {
    private final List<Variant> all = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    public Variants(FilterRegistry registry) {
        registry.problems().forEach((name, problem) -> problems.add(name + ": " + problem));
        for (FilterProvider provider : registry.providers()) {
            try {
                all.addAll(Variant.withPresets(provider));
            } catch (RuntimeException | LinkageError broken) {
                problems.add(provider.name() + " could not describe itself: " + broken);
            }
        }
    }

    public List<Variant> all() {
        return List.copyOf(all);
    }

    /**
     * The variant or preset of this name, or one with options, as in {@code name:option=value:option=value}. The name
     * of the latter has its options in alphabetical order.
     *
     * @throws IllegalArgumentException in one line, if there is no such variant or option
     */
    public Variant named(String text) {
        List<String> parts = Stream.of(text.split(":", -1)).map(String::strip).toList();
        Variant base = all.stream()
                .filter(each -> each.name().equalsIgnoreCase(parts.get(0)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown variant '" + parts.get(0) + "'. Known: "
                        + all.stream().map(Variant::name).collect(Collectors.joining(", ")) + "."));
        Map<String, String> options = new TreeMap<>();
        for (String part : parts.subList(1, parts.size())) {
            String[] option = part.split("\\s*=\\s*", 2);
            if (option.length < 2 || option[1].isEmpty()) {
                throw new IllegalArgumentException(
                        "'" + text + "' has an option with no value. Write " + base.name() + ":option=value.");
            }
            Set<String> known = new TreeSet<>(base.provider().options().keySet());
            if (!known.contains(option[0])) {
                throw new IllegalArgumentException(base.name() + " has no option '" + option[0] + "'. "
                        + (known.isEmpty() ? "It takes none." : "It takes " + String.join(", ", known) + "."));
            }
            if (options.put(option[0], option[1]) != null) {
                throw new IllegalArgumentException("'" + text + "' sets " + option[0] + " twice.");
            }
        }
        return options.isEmpty() ? base : base.with(options);
    }

    /** The variants of these names, as {@link #named} takes them, each provider with its presets; all if none is given. */
    public List<Variant> select(List<String> names) {
        Map<String, Variant> chosen = new LinkedHashMap<>();
        for (String name : names) {
            Variant variant = named(name);
            chosen.put(variant.name(), variant);
            all.stream()
                    .filter(each -> each.provider().name().equals(variant.name()))
                    .forEach(each -> chosen.put(each.name(), each));
        }
        return names.isEmpty() ? all() : List.copyOf(chosen.values());
    }

    /** Providers that could not be loaded, a line each. */
    public List<String> problems() {
        return List.copyOf(problems);
    }
}
